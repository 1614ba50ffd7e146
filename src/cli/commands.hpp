#pragma once

#include "cli/arguments.hpp"

namespace flapscope {

enum class ExitCode : std::uint8_t { Fine = 0, Failed = 1, BadInput = 2 };

/// Throws InputError for input that it cannot use.
ExitCode runCommand(const Arguments& arguments);

/// A line on standard error.
void tellUser(std::string_view message);

} // namespace flapscope
