#include "world/json_input.hpp"

#include "base/text.hpp"

#include <nlohmann/json.hpp>

namespace flapscope {
namespace {

using Json = nlohmann::json;

/// Builds a document, refusing deep nesting and repeated keys, of which the library would silently keep the last.
class StrictBuilder {
public:
    explicit StrictBuilder(Json& document) : slot_(&document) {}

    // NOLINTBEGIN(readability-identifier-naming): the library's SAX interface.
    bool null() { return put(nullptr); }
    bool boolean(bool value) { return put(value); }
    bool number_integer(Json::number_integer_t value) { return put(value); }
    bool number_unsigned(Json::number_unsigned_t value) { return put(value); }
    bool number_float(double value, const std::string& /*spelling*/) { return put(value); }
    bool string(std::string& value) { return put(std::move(value)); }
    bool binary(Json::binary_t& /*value*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(Json::object()); }
    bool start_array(std::size_t /*size*/) { return open(Json::array()); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }
    bool key(std::string& name) {
        const auto [member, isNew] = open_.back()->emplace(name, nullptr);
        if (!isNew) refuse("the key '{}' appears twice in one object", excerpt(name));
        slot_ = &*member;
        return true;
    }
    bool parse_error(std::size_t /*byte*/, const std::string& /*token*/, const std::exception& error) {
        const std::string_view message = error.what(); // "[json.exception.NAME] parse error at line 1, ..."
        refuse("it is not valid JSON: {}", excerpt(message.substr(message.find(' ') + 1), 200));
    }
    // NOLINTEND(readability-identifier-naming)

private:
    bool put(Json value) {
        if (!open_.empty() && open_.back()->is_array()) slot_ = &open_.back()->emplace_back();
        *slot_ = std::move(value);
        return true;
    }
    bool open(Json container) {
        if (open_.size() == deepestJson) refuse("it is nested deeper than the limit of {} levels", deepestJson);
        put(std::move(container));
        open_.push_back(slot_);
        return true;
    }
    bool close() {
        open_.pop_back();
        return true;
    }

    Json* slot_; ///< Where the latest value went, or after a key where the next one goes.
    std::vector<Json*> open_;
};

} // namespace

JsonValue JsonValue::parse(std::string_view text) {
    if (text.find('\0') != std::string_view::npos) { // The library would stop there, and call it the end.
        refuse("it is not valid JSON: it holds zero bytes, as does UTF-16 without a byte-order mark");
    }
    auto document = std::make_shared<Json>();
    StrictBuilder builder(*document);
    Json::sax_parse(text.begin(), text.end(), &builder);
    return {std::move(document), ""};
}

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
    const auto found = value_->find(std::string(key));
    if (found == value_->end() || found->is_null()) return std::nullopt;
    return JsonValue({value_, &*found}, (place_.empty() ? "" : place_ + ".") + excerpt(key));
}

JsonValue JsonValue::at(std::string_view key) const {
    std::optional<JsonValue> found = find(key);
    if (!found) fail(fmt::format("expected an object with '{}'", excerpt(key)));
    return std::move(*found);
}

std::vector<std::string> JsonValue::keys() const {
    if (!value_->is_object()) fail("expected an object");
    std::vector<std::string> names;
    for (const auto& member : value_->items()) names.push_back(member.key());
    return names;
}

void JsonValue::allowOnly(const std::vector<std::string>& known) const {
    for (const std::string& key : keys()) {
        if (std::ranges::find(known, key) != known.end()) continue;
        fail(fmt::format("there is no key '{}'; the keys here are {}", excerpt(key), joined(known, ", ")));
    }
}

std::vector<JsonValue> JsonValue::items() const {
    constexpr std::size_t longestList = 65536;
    if (!value_->is_array()) fail("expected a list");
    if (value_->size() > longestList) fail(fmt::format("the list is longer than the limit of {}", longestList));
    std::vector<JsonValue> result;
    result.reserve(value_->size());
    for (const Json& item : *value_) result.push_back({{value_, &item}, fmt::format("{}[{}]", place_, result.size())});
    return result;
}

float JsonValue::number() const {
    constexpr float infinity = std::numeric_limits<float>::infinity();
    if (value_->is_number()) {
        const auto value = value_->get<double>();
        if (std::abs(value) > std::numeric_limits<float>::max()) fail("the number is too large");
        return static_cast<float>(value);
    }
    if (*value_ == "NaN") return std::numeric_limits<float>::quiet_NaN();
    if (*value_ == "Infinity") return infinity;
    if (*value_ == "-Infinity") return -infinity;
    fail("expected a number");
}

std::uint32_t JsonValue::whole(std::uint32_t largest) const {
    if (!value_->is_number_unsigned() || value_->get<std::uint64_t>() > largest) {
        fail(fmt::format("expected a whole number from 0 to {}", largest));
    }
    return value_->get<std::uint32_t>();
}

std::uint32_t JsonValue::id(std::uint32_t largest) const {
    if (!value_->is_string()) return whole(largest);
    const std::optional<std::uint32_t> value = parseHex(text());
    if (!value || *value > largest) fail(fmt::format("expected hex digits, up to 0x{:X}", largest));
    return *value;
}

bool JsonValue::flag() const {
    if (!value_->is_boolean()) fail("expected true or false");
    return value_->get<bool>();
}

const std::string& JsonValue::text() const {
    if (!value_->is_string()) fail("expected a string");
    return value_->get_ref<const std::string&>();
}

void JsonValue::fail(std::string_view why) const {
    refuse("{}{}{}", place_, place_.empty() ? "" : ": ", why);
}

} // namespace flapscope
