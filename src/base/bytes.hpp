#pragma once

#include "base/error.hpp"

#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace flapscope {

static_assert(std::endian::native == std::endian::little, "DAT and .flapz values are copied as they are stored");

/// Reads packed little-endian values, and refuses to run past the end.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : bytes_(bytes) {}

    std::string_view take(std::size_t size) {
        if (size > remaining()) refuse("it ends early, at byte {}", bytes_.size());
        position_ += size;
        return bytes_.substr(position_ - size, size);
    }
    void skip(std::size_t size) { take(size); }
    void alignTo4() { skip((4 - position_ % 4) % 4); }

    template <class T> T read() {
        static_assert(std::is_trivially_copyable_v<T>);
        T value;
        std::memcpy(static_cast<void*>(&value), take(sizeof value).data(), sizeof value);
        return value;
    }
    std::uint8_t u8() { return read<std::uint8_t>(); }
    std::uint16_t u16() { return read<std::uint16_t>(); }
    std::uint32_t u32() { return read<std::uint32_t>(); }
    std::uint64_t u64() { return read<std::uint64_t>(); }
    float f32() { return read<float>(); }

    /// Passes a count through, unless that many items could not fit in what is left.
    [[nodiscard]] std::size_t fitting(std::size_t count, std::size_t leastItemSize) const {
        if (count > remaining() / leastItemSize) refuse("a count of {} at byte {} is too large", count, position_);
        return count;
    }
    std::size_t count(std::size_t leastItemSize) { return fitting(u32(), leastItemSize); }
    std::string_view text() { return take(u32()); }

    template <class T> std::vector<T> array(std::size_t count) {
        std::vector<T> values(fitting(count, sizeof(T)));
        for (T& value : values) value = read<T>();
        return values;
    }
    template <class T> std::vector<T> countedArray() { return array<T>(u32()); }

    [[nodiscard]] std::size_t remaining() const { return bytes_.size() - position_; }

private:
    std::string_view bytes_;
    std::size_t position_ = 0;
};

/// The counterpart of ByteReader. Only for scalars and vectors of them, which have no padding.
class ByteWriter {
public:
    void append(std::string_view bytes) { bytes_.append(bytes); }
    template <class T> void write(const T& value) {
        static_assert(std::is_trivially_copyable_v<T>);
        append({reinterpret_cast<const char*>(&value), sizeof value});
    }
    void u8(std::size_t value) { write(static_cast<std::uint8_t>(value)); }
    void u16(std::size_t value) { write(static_cast<std::uint16_t>(value)); }
    void u32(std::size_t value) { write(static_cast<std::uint32_t>(value)); }
    void u64(std::uint64_t value) { write(value); }
    void flag(bool value) { u8(value ? 1 : 0); }
    void text(std::string_view value) {
        u32(value.size());
        append(value);
    }
    template <class T> void countedArray(const std::vector<T>& values) {
        u32(values.size());
        for (const T& value : values) write(value);
    }
    [[nodiscard]] const std::string& bytes() const { return bytes_; }

private:
    std::string bytes_;
};

} // namespace flapscope
