#pragma once

#include "ui/model/navigator.hpp"
#include "ui/model/worker.hpp"
#include "ui/stage/mesh.hpp"
#include "ui/stage/shot.hpp"

namespace flapscope::ui {

enum class ViewMode : std::uint8_t { Orbit, Top, Eye };

struct HeatChoice {
    std::optional<HeatMeasure> measure; ///< Empty for no heat map.
    bool scan = false;

    bool operator==(const HeatChoice&) const = default;
};

/// The state of the 3D view: the frame on show, the camera, the step of the sweep, the what-if and the heat map.
class Stage {
public:
    Stage(const std::function<void()>& wake, const Worker::Failure& fail);

    /// Catches up with the cursor, at once. The causes and the heat map follow from the background.
    void update(const Navigator& navigator);
    /// Sets the lens and the mesh for a view of this size.
    void compose(Pixel size);

    void aim();
    void pan(Pixel drag);
    /// Empty shows the whole sweep.
    void showStep(std::optional<std::size_t> step);
    /// From the whole sweep, forward goes to the first step and back to the last.
    void stepSweep(Direction direction);
    /// Lasts until the cursor moves. Empty ends it.
    void setWhatIf(const std::optional<ViewerInput>& input);

    [[nodiscard]] const Shot& shot() const { return whatIf_ ? *whatIf_ : shot_; }
    [[nodiscard]] std::optional<std::size_t> step() const { return step_; }
    /// Null until it is worked out, while playing, and during a what-if.
    [[nodiscard]] const Explanation* explanation() const { return whatIf_ ? nullptr : explanation_.get(); }
    /// The frame's lines in the log, which arrive with the explanation.
    [[nodiscard]] const std::vector<std::string>& source() const { return source_; }
    [[nodiscard]] const HeatMap* heatMap() const { return heatMap_.get(); }
    [[nodiscard]] const Scenery& scenery() const { return scenery_; }
    [[nodiscard]] const Lens& lens() const { return lens_; }
    [[nodiscard]] const Cutaway& cutaway() const { return cutaway_; }
    [[nodiscard]] const Mesh& mesh() const { return mesh_; }
    [[nodiscard]] bool isBusy() const { return explainer_.busy() || mapper_.busy(); }
    [[nodiscard]] std::optional<Worker::Status> progress() const;

    OrbitCamera camera;
    ViewMode mode = ViewMode::Orbit;
    bool followPlayer = true;
    Layers layers;
    HeatChoice heat;

private:
    struct HeatKey {
        std::shared_ptr<const Figures> figures; ///< Stand for the side and its filter.
        HeatChoice choice;
        CellId around = CellId::None;

        bool operator==(const HeatKey&) const = default;
    };

    [[nodiscard]] const Study& study() const { return *document_->sides[side_].study; }
    void enterHome();
    void explainFrame();
    void updateHeat();
    [[nodiscard]] Cutaway wantedCutaway() const;

    std::shared_ptr<const Document> document_;
    std::size_t side_ = 0;
    std::size_t row_ = 0;
    std::size_t visits_ = 0;
    Shot shot_;
    std::optional<Shot> whatIf_;
    std::optional<std::size_t> step_;
    bool explained_ = false;
    std::shared_ptr<const Explanation> explanation_;
    std::vector<std::string> source_;

    std::shared_ptr<const World> sceneryWorld_;
    Scenery scenery_;
    Vec3 focus_{0};
    HeatKey heatKey_;
    std::shared_ptr<const HeatMap> heatMap_;
    Lens lens_;
    Cutaway cutaway_;
    Mesh mesh_;
    bool meshStale_ = true;

    Worker explainer_;
    Worker mapper_;
};

} // namespace flapscope::ui
