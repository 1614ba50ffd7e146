#pragma once

#include "ui/model/cell_table.hpp"
#include "ui/model/session.hpp"

// The figures of the selected range, or of the whole capture.

namespace flapscope::ui {

void drawStatisticsTab(Session& session);

class CellsTab {
public:
    void draw(Session& session);

private:
    void sortIfNeeded(const std::shared_ptr<const Figures>& figures);

    std::weak_ptr<const Figures> sorted_;
    std::vector<CellRow> rows_;
};

} // namespace flapscope::ui
