#include "analysis/causes.hpp"

#include "analysis/frame_checks.hpp"

#include <fmt/format.h>

namespace flapscope {
namespace {

Port withSettings(Port port, const std::vector<std::string>& settings) {
    for (const std::string& setting : settings) applySetting(port, setting);
    return port;
}

template <class Test>
std::vector<std::string> settingsWhere(const Study& study, const ViewerInput& input,
                                       const std::vector<std::string>& settings, Test test) {
    std::vector<std::string> passing;
    for (const std::string& setting : settings) {
        if (test(updateViewer(*study.world(), withSettings(study.port().port, {setting}), input)))
            passing.push_back(setting);
    }
    return passing;
}

} // namespace

std::vector<std::string> otherSettings(const Port& port) {
    std::vector<std::string> settings;
    for (const PortSwitch& entry : portSwitches()) {
        for (std::size_t value = 0; value < entry.values.size(); ++value) {
            if (value != entry.get(port)) settings.push_back(fmt::format("{}={}", entry.name, entry.values[value]));
        }
    }
    return settings;
}

std::vector<std::string> settingsThatChange(const Study& study, std::size_t row,
                                            const std::vector<std::string>& settings) {
    const ViewerInput input = *study.input(row);
    const ViewerResult usual = updateViewer(*study.world(), study.port().port, input);
    return settingsWhere(study, input, settings, [&](const ViewerResult& result) {
        return result.viewerCell != usual.viewerCell || glm::distance(result.eye, usual.eye) > portTolerance;
    });
}

std::vector<std::string> commonestCauses(const Study& study, const std::vector<Row>& rows, const Port& other) {
    const auto settings = settingsBetween(study.port().port, other);
    std::map<std::string, std::size_t> votes;
    for (std::size_t i = 0; i < rows.size(); i += rows.size() / 500 + 1) {
        if (study.replayed(rows[i]) == nullptr) continue;
        for (const std::string& setting : settingsThatChange(study, rows[i], settings)) ++votes[setting];
    }
    std::vector<std::string> causes;
    causes.reserve(votes.size());
    for (const auto& entry : votes) causes.push_back(entry.first);
    std::ranges::stable_sort(causes, std::greater{}, [&](const std::string& setting) { return votes[setting]; });
    return causes;
}

std::vector<std::string> settingsThatCure(const Study& study, std::size_t row, KindSet faults,
                                          const std::vector<std::string>& settings) {
    const ViewerInput input = *study.input(row);
    const ViewerResult usual = updateViewer(*study.world(), study.port().port, input);
    if ((faultsOf(study.scene(), input, usual).found & faults) == 0) return {};
    return settingsWhere(study, input, settings, [&](const ViewerResult& result) {
        const Marks marks = faultsOf(study.scene(), input, result);
        return (marks.found & faults) == 0 && (marks.checked & faults) == faults;
    });
}

std::vector<std::vector<std::string>> settingsThatReproduce(const Study& study, std::size_t row) {
    const FrameFacts facts = study.facts(row);
    const std::vector<std::string> settings = otherSettings(study.port().port);
    std::vector<std::vector<std::size_t>> sets{{}};
    std::vector<std::vector<std::string>> reproducing;
    for (int size = 1; size <= 3 && reproducing.empty(); ++size) {
        std::vector<std::vector<std::size_t>> larger;
        for (const auto& set : sets) {
            for (std::size_t next = set.empty() ? 0 : set.back() + 1; next < settings.size(); ++next) {
                larger.push_back(set);
                larger.back().push_back(next);
                std::vector<std::string> chosen;
                for (const std::size_t index : larger.back()) chosen.push_back(settings[index]);
                const Reason reason = judge(*study.world(), withSettings(study.port().port, chosen), facts).reason;
                if (verdictOf(reason) == Verdict::Agrees) reproducing.push_back(std::move(chosen));
            }
        }
        sets = std::move(larger);
    }
    return reproducing;
}

} // namespace flapscope
