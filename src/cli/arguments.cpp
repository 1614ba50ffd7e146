#include "cli/arguments.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/help.hpp"

#include <CLI/CLI.hpp>

namespace flapscope {
namespace {

class CommandLine {
public:
    CommandLine() {
        app_.set_version_flag("--version", "flapscope " FLAPSCOPE_VERSION);
        app_.require_subcommand(1);
        app_.allow_windows_style_options(false); // Or /logs/walk.log would be an option there.
        app_.footer(referenceHelp);
        addView();
        addReports();
        addTools();
    }

    std::optional<Arguments> parse(std::vector<std::string> words) {
        assumeView(words);
        std::ranges::reverse(words); // CLI11 takes them from the back.
        try {
            app_.parse(words);
        } catch (const CLI::Success& request) {
            app_.exit(request);
            return std::nullopt;
        } catch (const CLI::ParseError& error) {
            refuse("{}; see flapscope --help", printable(error.what()));
        }
        arguments_.format = format_.empty()
                                ? formatOfFile(arguments_.output)
                                : static_cast<Format>(std::ranges::find(formatNames, format_) - formatNames.begin());
        for (const std::string& setting : arguments_.versus.settings) NamedPort::of("rust", {setting});
        for (const std::string& port : {arguments_.study.port, arguments_.versus.port.value_or("auto")}) {
            NamedPort::of(equalsIgnoringCase(port, "auto") ? "rust" : port,
                          arguments_.study.settings); // Fails before a long read.
        }
        return arguments_;
    }

private:
    /// `flapscope CAPTURE` is `flapscope view CAPTURE`.
    void assumeView(std::vector<std::string>& words) const {
        const std::string first = words.empty() ? "" : words.front();
        if (std::ranges::count(commands_, first) > 0 || first == "-h" || first == "--help" || first == "--version")
            return;
        std::error_code ignored;
        if (!first.empty() && first.find_first_of("-./\\") == std::string::npos &&
            !exists(pathFromUtf8(first), ignored)) {
            refuse("'{}' is neither a command nor a file; the nearest command is '{}'", excerpt(first),
                   nearestName(first, commands_));
        }
        const auto command = std::ranges::find_first_of(words, commands_);
        if (first.starts_with("--") && command != words.end()) {
            std::rotate(words.begin(), command, command + 1);
        } else {
            words.insert(words.begin(), "view");
        }
    }

    static CLI::Option* addPath(CLI::App& command, const std::string& name, std::filesystem::path& path,
                                const std::string& help) {
        const auto store = [&path](const std::string& text) { path = pathFromUtf8(text); };
        return command.add_option_function<std::string>(name, store, help)->type_name("FILE");
    }
    static CLI::Option* addPaths(CLI::App& command, const std::string& name, std::vector<std::filesystem::path>& paths,
                                 const std::string& help) {
        const auto store = [&paths](const std::vector<std::string>& texts) {
            for (const std::string& text : texts) paths.push_back(pathFromUtf8(text));
        };
        return command.add_option_function<std::vector<std::string>>(name, store, help)->type_name("PATH");
    }
    /// May be given many times, with one value each time.
    static void repeatable(CLI::Option* option) { option->allow_extra_args(false); }

    CLI::App& addCommand(const std::string& name, Command which, const std::string& help, int fewestCaptures,
                         int mostCaptures) {
        commands_.push_back(name);
        CLI::App& command = *app_.add_subcommand(name, help);
        command.callback([this, which] { arguments_.command = which; });
        if (mostCaptures > 0) {
            addPaths(command, "capture", arguments_.captures, "A log, a .zst of one, a .flapz, or - for standard input")
                ->expected(std::max(fewestCaptures, 1), mostCaptures)
                ->required(fewestCaptures > 0);
            repeatable(command.add_option("--map", arguments_.scene.keyMap, "Read a key of the log as one of ours")
                           ->type_name("THEIRS=OURS"));
        }
        repeatable(addPaths(command, "--world", arguments_.scene.worlds,
                            "The game's folder, a folder of dumps or a scene file (default: the capture's own, else "
                            "$FLAPSCOPE_WORLD)"));
        command.add_option("--port", arguments_.study.port, "A preset, or auto for the best fit")->type_name("NAME");
        repeatable(command.add_option("--set", arguments_.study.settings, "Change one switch of the port")
                       ->type_name("SWITCH=VALUE"));
        command.add_option("--where", arguments_.where, "Only the frames for which this is true")->type_name("EXPR");
        command.add_option("--threads", arguments_.threads, "Default: one for each core")
            ->check(CLI::Range(1, 1024).description(""));
        addPath(command, "-o,--output", arguments_.output, "Write here, not to standard output");
        command.add_flag("--timings", arguments_.timings, "Print the seconds that each stage took");
        return command;
    }

    void addFormats(CLI::App& command,
                    const std::vector<std::string>& names = {formatNames.begin(), formatNames.end()}) {
        command.add_option("--format", format_, "Default: by the extension of -o, else text")
            ->type_name(joined(names, "|"))
            ->check(CLI::IsMember(names).description(""));
    }
    void addClosedLoop(CLI::App& command) {
        auto* closedLoop = command.add_flag("--closed-loop", arguments_.study.closedLoop,
                                            "Simulate: feed the port's own eye back each frame");
        command
            .add_option("--fps", arguments_.study.framesPerSecond, "Frame rate for --closed-loop, if the log has no t=")
            ->type_name("N")
            ->check(CLI::Range(0.1, 100000.0).description(""))
            ->needs(closedLoop);
    }
    void addVersus(CLI::App& command) {
        command.add_option("--vs-port", arguments_.versus.port, "The port to compare with")->type_name("NAME");
        repeatable(command.add_option("--vs-set", arguments_.versus.settings, "A switch of the port to compare with")
                       ->type_name("SWITCH=VALUE"));
    }
    CLI::Option* addFrame(CLI::App& command, const std::string& help) {
        return command.add_option("--frame", arguments_.frame, help)
            ->type_name("N")
            ->check(CLI::Range(0.0, 1e19).description(""));
    }

    void addView() {
        for (CLI::App* command :
             {&addCommand("view", Command::View, "Open the window; two captures are compared", 0, 2),
              &addCommand("demo", Command::Demo, "Open the synthetic demo, or print its report", 0, 0)}) {
            addFrame(*command, "Start at this frame");
            addVersus(*command);
            addClosedLoop(*command);
            command->add_flag("--follow", arguments_.follow, "Keep reading as the log grows");
            addPath(*command, "--screenshot", arguments_.screenshot, "Save the window as a PNG, and exit");
            const auto storeSize = [this](const std::vector<int>& size) {
                arguments_.size = glm::ivec2(size[0], size[1]);
            };
            command->add_option_function<std::vector<int>>("--size", storeSize, "Of the window, in pixels")
                ->type_name("WxH")
                ->delimiter('x')
                ->expected(2)
                ->allow_extra_args(false)
                ->check(CLI::Range(200, 8192).description(""));
        }
    }

    void addReports() {
        CLI::App& report = addCommand("report", Command::Report, "Is the camera at fault? Metrics and findings", 1, 1);
        addFormats(report);
        addClosedLoop(report);
        repeatable(
            report.add_option("--assert", arguments_.assertions, "Exit with 1 unless this holds")->type_name("EXPR"));

        CLI::App& replay = addCommand("replay", Command::Replay, "One CSV row for each frame", 1, 1);
        addClosedLoop(replay);
        repeatable(
            replay.add_option("--columns", arguments_.columns, "More columns")->type_name("NAME,NAME")->delimiter(','));

        CLI::App& diff = addCommand("diff", Command::Diff,
                                    "What changed between two captures, two ports, or a capture and its replay", 1, 2);
        addFormats(diff);
        addVersus(diff);
        addClosedLoop(diff);
        diff.add_option("--tolerance", arguments_.tolerance,
                        "How far an eye may move (default: 0.006 by frames, 0.05 by places)")
            ->type_name("METRES")
            ->check(CLI::Range(0.0, 1e6).description(""));

        CLI::App& explain = addCommand("explain", Command::Explain, "One sweep, step by step", 1, 1);
        addFrame(explain, "The frame's number")->required();
        addFormats(explain, {"text", "json"});
        addClosedLoop(explain);
    }

    void addTools() {
        addFormats(addCommand("inspect", Command::Inspect, "What a log holds, and how it was understood", 1, 1),
                   {"text", "json"});

        CLI::App& convert =
            addCommand("convert", Command::Convert, "Write a .flapz, or a .log in the full dialect", 1, 1);
        convert.get_option("--output")->required()->description("A .flapz or .log");
        convert.add_flag("--replayed", arguments_.storeReplay,
                         "Store the replay's results in place of the client's, as a baseline");
        addClosedLoop(convert);

        CLI::App& scan = addCommand("scan", Command::Scan, "Sweep from every standing place, with no capture", 0, 0);
        addFormats(scan);
        addVersus(scan);
        addPath(scan, "--save", arguments_.save, "Also write the sweeps as a .flapz or .log");
        scan.add_option("--spacing", arguments_.scan.spacing, "Between standing places (default: 0.9)")
            ->type_name("METRES")
            ->check(CLI::Range(0.05, 100.0).description(""));
        addIds(scan, "--landblock", "Scan all of it, such as A9B4", arguments_.scan.landblocks);
        addIds(scan, "--cells", "Scan these, such as A9B40174,A9B40171", arguments_.scan.cells);
    }

    template <class Id>
    static void addIds(CLI::App& command, const std::string& name, const std::string& help, std::vector<Id>& ids) {
        const auto store = [&ids, name](const std::vector<std::string>& texts) {
            for (const std::string& text : texts) {
                const auto id = parseHex(text);
                if (!id || *id != raw(static_cast<Id>(*id)))
                    refuse("{}: '{}' is not an id of {} hex digits", name, excerpt(text), 2 * sizeof(Id));
                ids.push_back(static_cast<Id>(*id));
            }
        };
        repeatable(command.add_option_function<std::vector<std::string>>(name, store, help)
                       ->type_name("ID,ID")
                       ->delimiter(','));
    }

    CLI::App app_{"Replays acdream/OpenAC camera logs through a port of update_viewer.", "flapscope"};
    std::vector<std::string> commands_;
    std::string format_;
    Arguments arguments_;
};

} // namespace

std::optional<Arguments> parseArguments(std::vector<std::string> words) {
    return CommandLine().parse(std::move(words));
}

} // namespace flapscope
