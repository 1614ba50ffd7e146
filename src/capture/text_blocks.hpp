#pragma once

#include "base/unicode.hpp"
#include "capture/byte_source.hpp"
#include "system/big_vector.hpp"

namespace flapscope {

/// Whole lines of a log, in UTF-8, each ended by '\n'.
struct TextBlock {
    BigVector<char> text;
    std::string nextLine;      ///< The line after these, where a console may have wrapped the last one.
    bool unterminated = false; ///< This is the file's last line alone, and the file lacks its line end.

    [[nodiscard]] std::string_view view() const { return {text.data(), text.size()}; }
    /// Takes out terminal colour codes.
    void stripEscapes();
};

/// Cuts a log into blocks that can be parsed apart from each other.
class TextBlocks {
public:
    /// Small enough for a block to stay in the processor's cache between reading and parsing.
    static constexpr std::size_t usualSize = std::size_t{256} << 10U;
    /// Bytes. A file with a longer line is no log.
    static constexpr std::size_t maxLineSize = std::size_t{16} << 20U;

    explicit TextBlocks(ByteSource& source, std::size_t blockSize = usualSize);

    /// False at the end of the file.
    bool next(TextBlock& block);
    [[nodiscard]] const std::string& encoding() const { return signature_.encoding; }

private:
    void readMore(BigVector<char>& text);
    std::size_t readUtf8(char* buffer, std::size_t size);
    void unifyLineEnds(BigVector<char>& text, std::size_t from) const;

    ByteSource& source_;
    std::size_t blockSize_;
    Signature signature_;
    std::optional<Utf8Converter> converter_;
    std::string encoded_;
    std::string_view unconverted_;
    std::string carried_; ///< Read, but not yet handed out.
    bool ended_ = false;
};

} // namespace flapscope
