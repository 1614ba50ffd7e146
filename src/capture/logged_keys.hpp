#pragma once

#include "capture/capture.hpp"
#include "capture/column_merge.hpp"

namespace flapscope {

/// One key of one tag with all its values, and what is to become of it.
struct LoggedKey {
    Tag tag;
    std::string id;
    KeyRule rule;
    Column column;
    ReadSummary::Key summary;

    [[nodiscard]] bool gives(std::size_t field) const { return rule.hasKind() && rule.field == field; }
    /// Leaves it out of the frame table.
    void drop(std::string why);
    /// Makes it a column like any unknown key.
    void keepApart(std::string why);
};

/// The keys of a log, by tag and then as they first appear.
struct LoggedKeys {
    /// Moves the values out of `lines`.
    LoggedKeys(LogLines& lines, std::string logName);

    [[nodiscard]] LoggedKey* find(Tag tag, std::string_view id);
    /// Adds a warning about a key.
    void warn(const LoggedKey& key, std::string_view what);
    /// Adds the unknown keys, whose columns must have a row for each frame by now.
    void addOtherColumns(FrameTable& frames);

    std::string name;
    std::vector<LoggedKey> all;
    std::vector<std::string> notes;
    std::vector<std::string> warnings;

private:
    void add(Tag tag, std::span<KeyColumn* const> kinds, std::size_t rows);
};

} // namespace flapscope
