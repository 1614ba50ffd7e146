#pragma once

#include "analysis/explanation.hpp"

namespace flapscope {

// The sentences of `explain`, which the window shows too. `offset` takes positions into the log's frame.

/// "polygon 3 of 0xA9B40171", "the ground", ...
std::string describe(const Scene& scene, const Contact& contact);
/// Where a step went and the cells listed, then one line for each contact.
std::vector<std::string> describeStep(const Scene& scene, const SweepTrace::TracedStep& step, Vec3 offset);
/// How the sweep ended, and the branch that followed.
std::string describeEnding(const Scene& scene, const Explanation::Run& run);
/// The verdict with its reason.
std::string describeVerdict(const Study& study, std::size_t row);
/// Which presets or switches reproduce the recording, and which remove its faults.
std::vector<std::string> describeCauses(const Explanation& explanation);

} // namespace flapscope
