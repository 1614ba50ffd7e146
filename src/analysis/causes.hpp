#pragma once

#include "analysis/study.hpp"

namespace flapscope {

// Which of the port's switches matter in one frame. The frame must have been run.

/// Every "SWITCH=VALUE" that would change `port`.
std::vector<std::string> otherSettings(const Port& port);

/// Those of `settings` that, each alone, change the frame's eye or viewer cell.
std::vector<std::string> settingsThatChange(const Study& study, std::size_t row,
                                            const std::vector<std::string>& settings);

/// The settings on the way to port `other` that change a sample of these frames, commonest first.
std::vector<std::string> commonestCauses(const Study& study, const std::vector<Row>& rows, const Port& other);

/// Those that each alone free the frame of these faults. None if the study's port does not have them either.
std::vector<std::string> settingsThatCure(const Study& study, std::size_t row, KindSet faults,
                                          const std::vector<std::string>& settings);

/// The smallest sets of up to three settings under which the frame agrees with its recording.
std::vector<std::vector<std::string>> settingsThatReproduce(const Study& study, std::size_t row);

} // namespace flapscope
