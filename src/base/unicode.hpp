#pragma once

#include <memory>
#include <string>
#include <string_view>

struct UConverter;

namespace flapscope {

/// What a file's byte-order mark says. Without one, the text is taken to be UTF-8.
struct Signature {
    std::string encoding = "UTF-8";
    std::size_t size = 0; ///< Bytes to skip.

    explicit Signature(std::string_view start);
    [[nodiscard]] bool isUtf8() const { return encoding == "UTF-8"; }
};

/// Converts a stream to UTF-8, piece by piece.
class Utf8Converter {
public:
    explicit Utf8Converter(const std::string& encoding);

    /// Converts from the front of `input`, which shrinks, and returns the bytes written.
    std::size_t convert(std::string_view& input, char* output, std::size_t capacity);

private:
    using Handle = std::unique_ptr<UConverter, void (*)(UConverter*)>;
    Handle from_;
    Handle to_;
    std::u16string pivot_;
    char16_t* pivotSource_;
    char16_t* pivotTarget_;
};

/// A whole small file as UTF-8, without its byte-order mark.
std::string decodeText(std::string bytes);

} // namespace flapscope
