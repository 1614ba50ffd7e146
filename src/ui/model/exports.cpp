#include "ui/model/exports.hpp"

#include "app/export.hpp"
#include "report/frames_csv.hpp"
#include "report/render.hpp"
#include "system/files.hpp"

namespace flapscope::ui {

void writeExport(Export what, const Document& document, std::size_t side, RowRange range,
                 const std::filesystem::path& path) {
    for (const auto& each : document.sides) refuseToOverwrite(path, each.study->scene().inputFiles);
    const Study& study = *document.sides[side].study;
    const Selection selection = document.sides[side].filter().within(range.begin, range.end);
    if (what == Export::Report) {
        writeWholeFile(path, renderReport(summarize(study, selection), formatOfFile(path)));
    } else if (what == Export::Comparison) {
        writeWholeFile(path, renderDiff(*document.diff, formatOfFile(path)));
    } else if (formatOfFile(path) == Format::Csv) {
        Output output(path);
        writeFramesCsv(study, selection, {}, [&](std::string_view text) { output.write(text); });
        output.commit();
    } else {
        exportCapture(study, selection, Results::AsRecorded, path);
    }
}

} // namespace flapscope::ui
