#pragma once

#include "capture/frame_table.hpp"
#include "capture/log_syntax.hpp"
#include "capture/log_values.hpp"

#include <map>

namespace flapscope {

/// What a key is taken for, before any of its values has been seen.
struct KeyRule {
    /// Where keys compete for a field, the first of these wins.
    enum class Source : std::uint8_t { Mapped, Known, Guessed, Unknown, Ignored };

    Source source = Source::Unknown;
    ValueKind kind = ValueKind::Text;
    std::size_t field = 0; ///< An index from `field::`, for the first three sources on a flap tag.
    int rank = 0;          ///< Among the guesses for one field, the lowest is the likeliest.

    /// A value that is not of the kind makes the line malformed.
    [[nodiscard]] bool isStrict() const { return source <= Source::Known; }
    [[nodiscard]] bool hasKind() const { return source <= Source::Guessed; }
    /// Empty if the value is malformed.
    [[nodiscard]] std::optional<LogValue> parse(std::string_view text) const;
};

/// A key as filters can name it: '.' and '-' become '_'.
std::string columnName(std::string_view key);
/// Keys ignore case, so this is what tells them apart.
std::string keyId(std::string_view key);

/// [resolve] prints `cell=` twice. This stands for the second, and no log can spell it.
constexpr std::string_view secondCellKey = "cell (again)";

class KeyRules {
public:
    /// Refuses a faulty "THEIRS=OURS".
    explicit KeyRules(const std::vector<std::string>& keyMap);

    [[nodiscard]] KeyRule find(Tag tag, const std::string& id) const;
    /// Whether any key with a rule begins like this.
    [[nodiscard]] bool startsAKey(Tag tag, const std::string& start) const;
    /// The id of each THEIRS, and its option as typed.
    [[nodiscard]] const std::map<std::string, std::string>& mapped() const { return mapped_; }

private:
    void addMapping(std::string_view option);
    [[nodiscard]] const std::map<std::string, KeyRule>& rulesOf(Tag tag) const {
        return isFlapTag(tag) ? flap_ : resolve_;
    }

    std::map<std::string, KeyRule> flap_;
    std::map<std::string, KeyRule> resolve_;
    std::map<std::string, std::string> mapped_;
};

} // namespace flapscope
