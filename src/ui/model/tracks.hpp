#pragma once

#include "ui/model/document.hpp"

namespace flapscope::ui {

/// Fills in the tracks and the overview of a document that has its sides. Pyramids that `previous` has are shared.
void addTracks(Document& document, const Document* previous, const Progress& progress);

/// Whether a column is the recorded or the replayed half of another, which shows both.
bool isHalfOfPair(const ColumnInfo& column);

} // namespace flapscope::ui
