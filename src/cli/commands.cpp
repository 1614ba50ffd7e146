#include "cli/commands.hpp"

#include "app/export.hpp"
#include "app/worlds.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/stage_meter.hpp"
#include "report/frames_csv.hpp"
#include "system/files.hpp"
#ifdef FLAPSCOPE_WINDOW
#include "ui/window.hpp"
#endif

namespace flapscope {
namespace {

class Runner {
public:
    explicit Runner(Arguments arguments) : args_(std::move(arguments)), progress_(meter_.progress()) {}

    ExitCode run() {
        refuseToOverwrite(args_.screenshot, args_.captures);
        if (std::ranges::count(args_.captures, "-") > 1) refuse("only one capture can come from standard input");

        switch (args_.command) {
        case Command::View: view(); break;
        case Command::Demo: demo(); break;
        case Command::Report: report(); break;
        case Command::Replay: replay(); break;
        case Command::Diff: diff(); break;
        case Command::Explain: explainFrame(); break;
        case Command::Inspect: write(renderInspection(inspect(*open(0), args_.study.settings), args_.format)); break;
        case Command::Convert: convert(); break;
        case Command::Scan: scan(); break;
        }
        meter_.stop();
        if (args_.timings) std::fputs(meter_.timings().c_str(), stderr);
        return exitCode_;
    }

private:
    void vet(const Scene& scene) {
        meter_.stop();
        refuseToOverwrite(args_.output, scene.inputFiles);
        for (const std::string& warning : warningsOf(scene)) tellUser("warning: " + warning);
    }
    std::shared_ptr<const Scene> open(std::size_t capture) {
        auto scene = openScene(args_.captures[capture], args_.scene, progress_);
        vet(*scene);
        return scene;
    }
    void write(std::string_view text) {
        meter_.stop();
        writeWholeFile(args_.output, text);
    }

    void report() {
        const Study study(open(0), args_.study, progress_);
        const Summary summary = summarize(study, Selection(study, args_.where));
        std::vector<AssertionResult> results;
        for (const std::string& assertion : args_.assertions) results.push_back(checkAssertion(summary, assertion));
        write(renderReport(summary, args_.format, results));
        for (const AssertionResult& result : results) {
            if (result.passed) continue;
            tellUser(fmt::format("assertion failed: {} ({})", result.text, result.detail));
            exitCode_ = ExitCode::Failed;
        }
    }

    void replay() {
        const Study study(open(0), args_.study, progress_);
        const Selection selection(study, args_.where);
        meter_.stop();
        if (study.world() == nullptr) tellUser("warning: no world is loaded, so no frame was run; give --world");
        Output output(args_.output);
        writeFramesCsv(study, selection, args_.columns, [&output](std::string_view text) { output.write(text); });
        output.commit();
    }

    void diff() {
        const auto before = open(0);
        const auto after = args_.captures.size() > 1 ? open(1) : nullptr;
        const StudyPair pair = studyPair(before, after, args_.study, args_.versus, progress_);
        const Diff difference = diffStudies(*pair.before, *pair.after, {args_.where, args_.tolerance});
        write(renderDiff(difference, args_.format));
        if (difference.differs()) exitCode_ = ExitCode::Failed;
        if (difference.compared > 0) return;
        // Two walks may simply not meet. The same frames with nothing to compare must not pass a check.
        if (difference.mode == Diff::Mode::Frames)
            refuse("nothing could be compared: no frame has a result on both sides");
        tellUser("warning: nothing could be compared: the two walks have no place in common");
    }

    void explainFrame() {
        const Study study(open(0), args_.study, progress_);
        const Selection selection(study, args_.where);
        const std::size_t row = rowOfFrame(study, selection, *args_.frame);
        write(renderExplanation(explain(study, row), args_.format));
        if (study.scene().sequence.runCount() > 1 && args_.where.empty()) {
            tellUser("this log holds several runs; --where 'run == 2' chooses another");
        }
    }

    void convert() {
        const Study study(open(0), args_.study, progress_);
        const bool replayed = args_.storeReplay || args_.study.closedLoop;
        exportCapture(study, Selection(study, args_.where), replayed ? Results::Replayed : Results::AsRecorded,
                      args_.output);
    }

    void scan() {
        StudyOptions options = args_.study;
        options.subject = Subject::Replayed;
        if (equalsIgnoringCase(options.port, "auto")) options.port = portPresets().back().name;
        const ScanScene planned =
            openScan(args_.scene.worlds, args_.scan, NamedPort::of(options.port, options.settings).port, progress_);
        vet(*planned.scene);

        const StudyPair pair = args_.versus.isGiven()
                                   ? studyPair(planned.scene, nullptr, options, args_.versus, progress_)
                                   : StudyPair{std::make_shared<Study>(planned.scene, options, progress_), nullptr};
        ScanReport report{summarize(*pair.before, Selection(*pair.before, args_.where)),
                          planned.cells,
                          planned.places,
                          planned.spacing,
                          {}};
        if (pair.after) report.diff = diffStudies(*pair.before, *pair.after, {args_.where, {}});
        if (!args_.save.empty()) exportCapture(*pair.before, report.summary.selection, Results::Replayed, args_.save);
        write(renderScan(report, args_.format));
    }

    /// Returns why not, if it cannot.
    [[nodiscard]] std::string openWindow() const {
#ifdef FLAPSCOPE_WINDOW
        if (std::string obstacle = whyNoWindow(); !obstacle.empty()) return obstacle;
        runWindow({args_.captures, args_.scene, args_.study, args_.versus, args_.where, args_.frame, args_.follow,
                   args_.screenshot, args_.size, args_.command == Command::Demo});
        return {};
#else
        return "this flapscope was built without one";
#endif
    }

    void view() const {
        if (const std::string obstacle = openWindow(); !obstacle.empty()) {
            refuse("cannot open a window: {}. The other commands need none; see flapscope --help", obstacle);
        }
    }

    void demo() {
        const DemoFiles files = findDemo();
        args_.captures = {files.before, files.after};
        args_.scene.worlds = {files.world};
        if (!args_.screenshot.empty()) return view();
        const std::string obstacle = openWindow();
        if (obstacle.empty()) return;
        tellUser(fmt::format("cannot open a window: {}. Here is the report on the synthetic demo instead.", obstacle));
        report();
    }

    Arguments args_;
    StageMeter meter_;
    Progress progress_;
    ExitCode exitCode_ = ExitCode::Fine;
};

} // namespace

void tellUser(std::string_view message) {
    std::fputs(fmt::format("flapscope: {}\n", message).c_str(), stderr);
}

ExitCode runCommand(const Arguments& arguments) {
    setThreadCount(arguments.threads);
    return Runner(arguments).run();
}

} // namespace flapscope
