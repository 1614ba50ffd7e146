#include "base/unicode.hpp"

#include "base/error.hpp"

#include <unicode/ucnv.h>

#include <algorithm>

namespace flapscope {
namespace {

UConverter* openConverter(const std::string& encoding) {
    UErrorCode status = U_ZERO_ERROR;
    UConverter* converter = ucnv_open(encoding.c_str(), &status);
    if (U_FAILURE(status) != 0) refuse("cannot read {} text: {}", encoding, u_errorName(status));
    return converter;
}

} // namespace

Signature::Signature(std::string_view start) {
    UErrorCode status = U_ZERO_ERROR;
    std::int32_t length = 0;
    const auto available = static_cast<std::int32_t>(std::min<std::size_t>(start.size(), 8));
    if (const char* name = ucnv_detectUnicodeSignature(start.data(), available, &length, &status)) {
        encoding = name;
        size = static_cast<std::size_t>(length);
    }
}

Utf8Converter::Utf8Converter(const std::string& encoding)
    : from_(openConverter(encoding), ucnv_close), to_(openConverter("UTF-8"), ucnv_close), pivot_(8192, u'\0'),
      pivotSource_(pivot_.data()), pivotTarget_(pivot_.data()) {}

std::size_t Utf8Converter::convert(std::string_view& input, char* output, std::size_t capacity) {
    UErrorCode status = U_ZERO_ERROR;
    const char* const start = input.empty() ? "" : input.data(); // ICU refuses a null source.
    const char* source = start;
    char* target = output;
    ucnv_convertEx(to_.get(), from_.get(), &target, output + capacity, &source, start + input.size(), pivot_.data(),
                   &pivotSource_, &pivotTarget_, pivot_.data() + pivot_.size(), 0, 0, &status);
    if (U_FAILURE(status) != 0 && status != U_BUFFER_OVERFLOW_ERROR) {
        refuse("cannot convert the text: {}", u_errorName(status));
    }
    input.remove_prefix(static_cast<std::size_t>(source - start));
    return static_cast<std::size_t>(target - output);
}

std::string decodeText(std::string bytes) {
    const Signature signature(bytes);
    bytes.erase(0, signature.size);
    if (signature.isUtf8()) return bytes;
    std::string_view input = bytes;
    std::string text(bytes.size() * 3 + 4, '\0');
    text.resize(Utf8Converter(signature.encoding).convert(input, text.data(), text.size()));
    return text;
}

} // namespace flapscope
