#include "physics/sweep.hpp"

#include <algorithm>

namespace flapscope {
namespace {

template <class Observer> class Sweep {
public:
    Sweep(const World& world, const SweepRules& rules, const SweepRequest& request, Observer& observer,
          SweepResult& result)
        : world_(world), rules_(rules), request_(request), observer_(observer), result_(result),
          list_(world, request.home, viewerRadius, result.gaps), primary_(request.start), accepted_(request.pivot) {}

    // CTransition::find_transitional_position (pc:273613). The pivot itself is never tested, and nothing slides.
    void run() {
        const Vec3 boom = request_.sought - request_.pivot;
        const float length = glm::length(boom);
        result_.ending = length > epsilon ? Ending::Clear : Ending::ZeroLength;
        if (length > epsilon) {
            const int wholeSteps = static_cast<int>(length / viewerRadius);
            const float rest = length - static_cast<float>(wholeSteps) * viewerRadius;
            wholeStep_ = boom * (viewerRadius / length);
            takeSteps(wholeStep_, 1, wholeSteps);
            takeSteps(boom * (rest / length), rest / viewerRadius, 1);
        }
        result_.eye = accepted_;
        result_.cell = primaryId();
    }

private:
    [[nodiscard]] CellId primaryId() const { return primary_ != nullptr ? primary_->id : request_.startId; }

    /// `share` is the length of each, as a part of a whole step.
    void takeSteps(WideVec step, float share, int count) {
        for (; count > 0 && !result_.normal; --count) {
            if constexpr (!Observer::watching) count -= passClearSteps(step, share, count);
            if (count == 0) return;
            const Cell* const cellBefore = primary_;
            const WideVec aim = accepted_ + step;
            advance(aim);
            stepsIntoStretch_ += share;
            if (primary_ != cellBefore || accepted_ != aim) stretch_ = {{}, -1};
        }
    }

    /// Accepts the steps that end within the primary cell's clearance, and returns how many that were.
    int passClearSteps(WideVec step, float share, int count) {
        if (stepsIntoStretch_ > stretch_.knownUntil) {
            if (primary_ == nullptr || primary_->indoor == nullptr) return 0;
            const WideVec start = relativeTo(landblockOf(primary_->id), request_.home, accepted_);
            stretch_ = primary_->clearance.along(start, wholeStep_, clearanceMargin(*primary_, start));
            stepsIntoStretch_ = 0;
        }
        int passed = 0;
        WideVec centre = accepted_;
        float steps = stepsIntoStretch_;
        for (; passed < count && stretch_.clear.contains(steps + share); ++passed) {
            if (!rules_.shellInLandCell && !passesShells(centre, step)) break;
            centre = centre + step;
            steps += share;
        }
        accepted_ = centre;
        stepsIntoStretch_ = steps;
        return passed;
    }

    bool passesShells(WideVec from, WideVec step) {
        accepted_ = from;
        trial_ = from + step;
        const Answer answer = testLandblockShells();
        result_.normal.reset();
        return answer == Answer::Clear;
    }

    void advance(WideVec aim) {
        trial_ = aim;
        if constexpr (Observer::watching) observer_.beginStep(accepted_, trial_, primaryId());
        const bool clear = resolveStep();
        if (!clear) {
            if (!result_.normal) result_.normal = Vec3{0, 0, 1};
            result_.ending = Ending::Refused;
        } else {
            if (result_.normal) result_.ending = Ending::Clipped;
            if (trial_ != accepted_) primary_ = picked_;
            accepted_ = trial_;
        }
        if constexpr (Observer::watching) observer_.endStep(!clear, accepted_, primaryId());
    }

    // CTransition::transitional_insert
    bool resolveStep() {
        for (int round = 0; round < 3; ++round) {
            if constexpr (Observer::watching) observer_.beginRound();
            Answer answer = Answer::Adjusted;
            for (int attempt = 0; attempt < 3 && answer == Answer::Adjusted; ++attempt) answer = testPrimary();
            if (answer == Answer::Clear) answer = testOtherCells();
            if (answer != Answer::Adjusted) return answer == Answer::Clear;
        }
        return false;
    }

    Answer testPrimary() {
        const Answer answer = primary_ != nullptr
                                  ? testCell(*primary_)
                                  : testObjects(world_.objectsInUnloaded(request_.startId), request_.startId, true);
        return answer != Answer::Clear || rules_.shellInLandCell ? answer : testLandblockShells();
    }

    // Before shells belonged to land cells. Retail's find_obj_collisions (pc:308918) has no such gate.
    Answer testLandblockShells() {
        if (rules_.indoorGate && isIndoor(primaryId())) return Answer::Clear;
        for (const Object* shell : world_.shellsOf(landblockOf(primaryId()))) {
            const Answer shellAnswer = testObject(*shell, primaryId(), Contact::With::Shell, false);
            if (shellAnswer != Answer::Clear) return shellAnswer;
        }
        return Answer::Clear;
    }

    // CTransition::check_other_cells
    Answer testOtherCells() {
        picked_ = primary_;
        if (primary_ == nullptr) return Answer::Clear;
        picked_ = list_.rebuild(*primary_, trial_, rules_.recovery);
        if constexpr (Observer::watching) observer_.list(list_.cells());
        list_.sortById();
        for (const Cell* cell : list_.cells()) {
            const Answer answer = cell == primary_ ? Answer::Clear : testCell(*cell);
            if (answer != Answer::Clear) return answer;
        }
        return Answer::Clear;
    }

    Answer testCell(const Cell& cell) {
        if (cell.indoor != nullptr) {
            const Answer answer = testPolygons(cell.indoor->shape->collision, cell.indoor->pose, landblockOf(cell.id),
                                               {Contact::With::CellPolygon, cell.id});
            return answer != Answer::Clear ? answer : testObjects(cell.objects, cell.id, true);
        }
        const bool outdoors = &cell == primary_ || list_.isOutdoors();
        Answer answer = testTerrain(cell);
        if (answer == Answer::Clear && cell.building != nullptr && rules_.shellInLandCell) {
            answer = testObject(cell.building->shell, cell.id, Contact::With::Shell, outdoors);
        }
        return answer != Answer::Clear ? answer : testObjects(cell.objects, cell.id, outdoors);
    }

    Answer testTerrain(const Cell& cell) {
        const Step step = stepIn(landblockOf(cell.id));
        const Box& square = cell.bounds;
        const bool over = step.trial.x >= square.low.x && step.trial.x < square.high.x &&
                          step.trial.y >= square.low.y && step.trial.y < square.high.y;
        if (!over) return Answer::Clear;
        const Response response = rules_.terrainPullsBack
                                      ? pullBackFromTerrain(cell.land->terrain, step, !isIndoor(request_.startId))
                                      : pushUpFromTerrain(cell.land->terrain, step);
        result_.metTerrain = result_.metTerrain || response.normal.has_value();
        return apply(response, {Contact::With::Terrain, cell.id});
    }

    // CObjCell::find_obj_collisions (pc:308918)
    Answer testObjects(const std::vector<const Object*>& objects, CellId cell, bool inCell) {
        for (const Object* object : objects) {
            const Answer answer = testObject(*object, cell, Contact::With::Mesh, inCell);
            if (answer != Answer::Clear) return answer;
        }
        return Answer::Clear;
    }

    Answer testObject(const Object& object, CellId cell, Contact::With meshKind, bool inCell) {
        // A user who gives ground and no shell has chosen to do without it.
        if (object.missing) result_.gaps.note(object.missing, inCell && object.missing.kind != Missing::Kind::Shell);
        const Step step = stepIn(object.landblock);
        if (!object.bounds.overlaps(Box::around(step.trial, viewerRadius)) || object.ignoredByViewer()) {
            return Answer::Clear;
        }
        if ((object.state & object_state::ethereal) != 0) return testEthereal(object, cell, step);

        for (const Model::Mesh& mesh : object.shapes.meshes) {
            const Answer answer =
                testPolygons(*mesh.polygons, mesh.pose, object.landblock, {meshKind, cell, object.model});
            if (answer != Answer::Clear) return answer;
        }
        for (const Cylinder& cylinder : object.shapes.cylinders) {
            const Answer answer = apply(collideCylinder(cylinder, step), {Contact::With::Cylinder, cell, object.model});
            if (answer != Answer::Clear) return answer;
        }
        for (const Sphere& sphere : object.shapes.spheres) {
            const Answer answer =
                apply(collideSphere(sphere, step, rules_.sphereContact), {Contact::With::Sphere, cell, object.model});
            if (answer != Answer::Clear) return answer;
        }
        return Answer::Clear;
    }

    /// A plain overlap test. An object that is not static lets the sphere through, and erases any normal set so far.
    Answer testEthereal(const Object& object, CellId cell, const Step& step) {
        const bool meshOverlaps = std::ranges::any_of(object.shapes.meshes, [&](const Model::Mesh& mesh) {
            return collidePolygons(*mesh.polygons, mesh.pose, step.accepted, step.trial, false).answer != Answer::Clear;
        });
        const bool cylinderOverlaps = std::ranges::any_of(object.shapes.cylinders, [&](const Cylinder& cylinder) {
            return collideCylinder(cylinder, step).answer != Answer::Clear;
        });
        if (!meshOverlaps && !cylinderOverlaps) return Answer::Clear;
        if ((object.state & object_state::fixed) != 0) {
            return apply({Answer::Collided},
                         {meshOverlaps ? Contact::With::Mesh : Contact::With::Cylinder, cell, object.model});
        }
        result_.normal.reset();
        return Answer::Clear;
    }

    struct Subject {
        Contact::With with;
        CellId cell;
        ModelId model = ModelId::None;
    };

    Answer testPolygons(const PolygonSet& set, const Pose& pose, LandblockId block, const Subject& subject) {
        const WideVec trial = relativeTo(block, request_.home, trial_);
        if (!set.isNear(pose.toLocal(trial), viewerRadiusIn(pose))) return Answer::Clear;
        const WideVec accepted = relativeTo(block, request_.home, accepted_);
        const Response response = collidePolygons(set, pose, accepted, trial, rules_.clipToContact);
        const Answer answer = apply(response, subject);
        if constexpr (Observer::watching) {
            if (response.polygon != nullptr) {
                observer_.identifyPolygon(*response.polygon, pose, blockOffset(block, request_.home));
            }
        }
        return answer;
    }

    Answer apply(const Response& response, [[maybe_unused]] const Subject& subject) {
        if (response.answer == Answer::Clear && !response.normal) return Answer::Clear;
        [[maybe_unused]] const Vec3 before = trial_;
        trial_ = trial_ + response.shift;
        if (response.normal) result_.normal = response.normal;
        if constexpr (Observer::watching) {
            observer_.contact(
                {subject.with, subject.cell, subject.model, response.answer, before, trial_, response.normal});
        }
        return response.answer;
    }

    [[nodiscard]] Step stepIn(LandblockId block) const {
        return {relativeTo(block, request_.home, accepted_), relativeTo(block, request_.home, trial_)};
    }

    const World& world_;
    const SweepRules& rules_;
    const SweepRequest& request_;
    Observer& observer_;
    SweepResult& result_;
    CellList list_;
    const Cell* primary_; ///< The cell accepted with accepted_; null if it is not loaded.
    const Cell* picked_ = nullptr;
    WideVec accepted_;
    WideVec trial_;
    WideVec wholeStep_;
    Clearance::Stretch stretch_{{}, -1}; ///< Of the primary cell, along the boom.
    float stepsIntoStretch_ = 0;
};

} // namespace

template <class Observer>
SweepResult sweepViewer(const World& world, const SweepRules& rules, const SweepRequest& request, Observer& observer) {
    SweepResult result;
    if (request.start == nullptr || (request.start->land != nullptr && request.start->land->standIn)) {
        result.gaps.note(Missing::cell(request.startId), true);
    }
    result.succeeded = request.startId != CellId::None && (request.start != nullptr || !rules.unloadedStartFails);
    if (result.succeeded) Sweep<Observer>(world, rules, request, observer, result).run();
    return result;
}

template SweepResult sweepViewer(const World&, const SweepRules&, const SweepRequest&, Unwatched&);
template SweepResult sweepViewer(const World&, const SweepRules&, const SweepRequest&, SweepTrace&);

} // namespace flapscope
