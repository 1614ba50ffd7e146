#pragma once

#include <string>

namespace flapscope {

/// The end of --help: ports, switches, columns and exit codes, from the tables that define them.
std::string referenceHelp();

} // namespace flapscope
