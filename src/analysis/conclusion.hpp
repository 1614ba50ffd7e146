#pragma once

#include "analysis/summary.hpp"

namespace flapscope {

/// The answer to "is the camera at fault here?".
struct Conclusion {
    enum class Kind : std::uint8_t { AtFault, NotAtFault, CannotTell };
    Kind kind = Kind::CannotTell;
    std::string headline;
    std::vector<std::string> notes{}; ///< Sentences on the replay's agreement and on what could not be checked.

    [[nodiscard]] std::string_view name() const;
};

Conclusion conclude(const Summary& summary);

/// A sentence naming the geometry that the frames needed and the world lacks.
std::string missingNote(const Summary& summary);

} // namespace flapscope
