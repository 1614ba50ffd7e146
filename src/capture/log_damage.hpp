#pragma once

#include "capture/log_lines.hpp"

/// Lines that look whole but are not. `items` is always the text after a probe line's tag.
namespace flapscope {

struct Wrap {
    std::string message;
    std::size_t intactSize; ///< Of the front of `items` that can be trusted.
};

/// Whether a console broke this line, so that it goes on in `nextLine`, which has no tag.
std::optional<Wrap> findWrap(Tag tag, std::string_view items, std::string_view nextLine, const KeyRules& rules);

/// Whether the earlier lines of its tag show that a last line, which has no line end, should have gone on.
bool isCutOff(std::string_view items, const TagLines& earlier);

} // namespace flapscope
