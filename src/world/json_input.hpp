#pragma once

#include "base/error.hpp"

#include <nlohmann/json_fwd.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace flapscope {

constexpr std::size_t largestJsonFile = std::size_t{16} << 20U;
constexpr std::size_t deepestJson = 32;

/// A value in a JSON document. It knows its place there, and names it when it is not what was asked for.
class JsonValue {
public:
    /// `text` is UTF-8.
    static JsonValue parse(std::string_view text);

    /// Empty if the key is absent or null, or this is not an object.
    [[nodiscard]] std::optional<JsonValue> find(std::string_view key) const;
    [[nodiscard]] JsonValue at(std::string_view key) const;
    [[nodiscard]] std::vector<std::string> keys() const;
    void allowOnly(const std::vector<std::string>& known) const;
    [[nodiscard]] std::vector<JsonValue> items() const;

    /// Also takes the strings that .NET writes for what is not finite.
    [[nodiscard]] float number() const;
    [[nodiscard]] std::uint32_t whole(std::uint32_t largest = 0xFFFFFFFF) const;
    /// A whole number, or a string of hex digits.
    [[nodiscard]] std::uint32_t id(std::uint32_t largest = 0xFFFFFFFF) const;
    [[nodiscard]] bool flag() const;
    [[nodiscard]] const std::string& text() const;

    [[noreturn]] void fail(std::string_view why) const;
    /// Returns check(values...), and adds this place to its refusal.
    template <class Check, class... Values> auto checked(Check check, const Values&... values) const {
        try {
            return check(values...);
        } catch (const InputError& error) {
            fail(error.what());
        }
    }

private:
    JsonValue(std::shared_ptr<const nlohmann::json> value, std::string place)
        : value_(std::move(value)), place_(std::move(place)) {}

    std::shared_ptr<const nlohmann::json> value_; ///< Shares ownership of the whole document.
    std::string place_;                           ///< Such as "Portals[2].Flags".
};

} // namespace flapscope
