#include "ui/stage/stage.hpp"

namespace flapscope::ui {

Stage::Stage(const std::function<void()>& wake, const Worker::Failure& fail)
    : explainer_(wake, fail), mapper_(wake, fail) {}

void Stage::update(const Navigator& navigator) {
    const bool moved = side_ != navigator.sideIndex() || row_ != navigator.cursor();
    const bool otherFiles = !document_ || document_->recipe.captures != navigator.document().recipe.captures;
    if (moved || document_ != navigator.sharedDocument()) {
        explainer_.cancel();
        explanation_ = nullptr;
        source_.clear();
        explained_ = false;
        document_ = navigator.sharedDocument();
        side_ = navigator.sideIndex();
        row_ = navigator.cursor();
        shot_ = Shot::of(*document_, side_, row_);
        const bool keepsWhatIf = whatIf_ && !moved && !otherFiles && study().world() != nullptr;
        setWhatIf(keepsWhatIf ? std::optional(whatIf_->run->input) : std::nullopt);
        const Vec3 focus = shot().focus().value_or(focus_);
        if (followPlayer && !whatIf_) camera.target += focus - focus_;
        if (!whatIf_) focus_ = focus;
    }
    if (std::exchange(visits_, navigator.visits()) != navigator.visits() || otherFiles) aim();
    if (!explained_ && !navigator.playback.playing) explainFrame();
    updateHeat();
    explainer_.poll();
    mapper_.poll();
}

void Stage::enterHome() {
    const LandblockId home = shot().home;
    if (sceneryWorld_ == study().scene().world && scenery_.home == home) return;
    const Vec3 shift = blockOffset(scenery_.home, home);
    camera.target += shift;
    focus_ += shift;
    sceneryWorld_ = study().scene().world;
    scenery_ = sceneryWorld_ ? Scenery::of(*sceneryWorld_, home) : Scenery{home, {}};
    meshStale_ = true;
}

void Stage::explainFrame() {
    explained_ = true;
    explainer_.start([this, study = document_->sides[side_].study, row = row_](const Progress&) -> Worker::Finish {
        auto lines = sourceLines(study->scene().capture, row);
        return [this, lines, result = std::make_shared<Explanation>(explain(*study, row))] {
            explanation_ = result;
            source_ = lines;
        };
    });
}

void Stage::updateHeat() {
    if (heat.measure == HeatMeasure::Difference && !document_->compares()) heat.measure.reset();
    if (study().world() == nullptr) heat.scan = false;
    HeatKey key{document_->sides[side_].figures, heat, CellId::None};
    const CellId cell = shot_.place;
    if (heat.scan) {
        // One scan serves all the rooms of a landblock.
        const bool sameRooms =
            isIndoor(cell) && isIndoor(heatKey_.around) && landblockOf(heatKey_.around) == shot_.home;
        key.around = sameRooms || cell == CellId::None ? heatKey_.around : cell;
    }
    if (std::exchange(heatKey_, key) == key) return;
    heatMap_ = nullptr;
    meshStale_ = true;
    if (!heat.measure || (heat.scan && key.around == CellId::None)) return mapper_.cancel();
    mapper_.start([this, key, document = document_, side = side_](const Progress& progress) -> Worker::Finish {
        progress("heat map", 0);
        const HeatMeasure measure = *key.choice.measure;
        const auto map =
            std::make_shared<HeatMap>(key.choice.scan ? heatOfScan(*document, side, measure, key.around, progress)
                                                      : heatOfCapture(*document, side, measure));
        return [this, map] {
            heatMap_ = map;
            meshStale_ = true;
        };
    });
}

std::optional<Worker::Status> Stage::progress() const {
    return mapper_.busy() ? std::optional(mapper_.status()) : std::nullopt;
}

void Stage::aim() {
    const auto pivot = shot().focus();
    if (!pivot) return;
    const Vec3 end = shot().sought.value_or(shot().eyes.empty() ? *pivot : shot().eyes.front().at);
    const Cell* room = sceneryWorld_ ? sceneryWorld_->find(shot().place) : nullptr;
    camera.aimAt(*pivot, end, room != nullptr ? room->bounds.centre() : *pivot);
}

void Stage::pan(Pixel drag) {
    camera.target = lens_.pointUnder(lens_.size() / 2.0F - drag, camera.target);
}

void Stage::showStep(std::optional<std::size_t> step) {
    step_ = step && shot().run && *step < shot().run->trace.steps.size() ? step : std::nullopt;
}

void Stage::stepSweep(Direction direction) {
    if (!shot().run) return;
    // One past either end is the whole sweep again.
    if (direction == Direction::Forward) return showStep(step_ ? *step_ + 1 : 0);
    showStep(step_.value_or(shot().run->trace.steps.size()) - 1);
}

void Stage::setWhatIf(const std::optional<ViewerInput>& input) {
    whatIf_ = input ? std::optional(shot_.whatIf(study(), *input)) : std::nullopt;
    step_.reset();
    enterHome();
}

Cutaway Stage::wantedCutaway() const {
    const bool fromEye = mode == ViewMode::Eye && !shot().eyes.empty();
    Cutaway wanted;
    wanted.camera = lens_.position();
    wanted.target = fromEye ? lens_.position() : camera.target;
    wanted.reach = fromEye ? 60 : 16 + camera.distance * 2;
    wanted.pivot = shot().focus().value_or(focus_);
    for (std::size_t role = 0; role < wanted.roles.size(); ++role) {
        wanted.roles[role] = shot().cells[role].value_or(CellId::None);
    }
    const CellId place = shot().place;
    const Cell* cell = sceneryWorld_ ? sceneryWorld_->find(place) : nullptr;
    wanted.indoors = isIndoor(place);
    wanted.inDungeon = cell != nullptr && cell->indoor != nullptr && !cell->indoor->seenOutside;
    wanted.layers = layers;
    wanted.layers.cutAway = layers.cutAway && !fromEye;
    return wanted;
}

void Stage::compose(Pixel size) {
    if (mode == ViewMode::Eye && !shot().eyes.empty()) {
        lens_ = Lens(shot().eyes.front().at, shot().pivot.value_or(camera.target), 60, size);
    } else {
        lens_ = mode == ViewMode::Top ? camera.topLens(size) : camera.lens(size);
    }
    const Cutaway wanted = wantedCutaway();
    if (!std::exchange(meshStale_, false) && wanted == cutaway_) return;
    cutaway_ = wanted;
    mesh_.clear();
    mesh_.addScenery(scenery_, cutaway_);
    if (heatMap_) mesh_.addHeat(*heatMap_, scenery_.home, cutaway_);
    const Cell* cell = sceneryWorld_ ? sceneryWorld_->find(shot().place) : nullptr;
    if (cell != nullptr && cell->indoor != nullptr) return;
    const bool onGround = cell != nullptr && !cell->land->standIn;
    mesh_.addGrid(cutaway_.pivot - pivotLift, onGround ? &cell->land->terrain : nullptr);
}

} // namespace flapscope::ui
