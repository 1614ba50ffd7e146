#pragma once

#include "analysis/expression.hpp"
#include "analysis/summary.hpp"

namespace flapscope {

struct AssertionResult {
    std::string text;
    bool passed = false;
    std::string detail; ///< The values that it used, or which of them the capture does not say.
};

/// An assertion that uses anything the capture does not say fails. A mistake in it throws InputError.
AssertionResult checkAssertion(const Summary& summary, std::string_view text);

} // namespace flapscope
