#pragma once

#include "capture/column.hpp"

#include <span>

namespace flapscope {

/// A column that flapscope understands, and the type of its values.
template <class T> struct Field { std::size_t index; };

/// The table holds what the log said. What follows from it (the pivot from the feet, the branch from `ok`) is worked
/// out in replay/recorded.hpp.
namespace field {
constexpr Field<std::uint64_t> line{0};  ///< Of the frame's first line in the log, from 1.
constexpr Field<std::uint64_t> frame{1}; ///< Every frame has one: as logged, or else counted.
constexpr Field<double> time{2};         ///< Seconds.
constexpr Field<CellId> cell{3};
constexpr Field<Vec3> player{4};
constexpr Field<Vec3> pivot{5};
constexpr Field<Vec3> sought{6};
constexpr Field<CellId> start{7};
constexpr Field<bool> ok{8};
constexpr Field<Branch> branch{9};
constexpr Field<bool> collided{10};
constexpr Field<Vec3> eye{11};
constexpr Field<CellId> viewerCell{12};
constexpr Field<float> desiredBack{13};
constexpr Field<float> eyeBack{14};
constexpr Field<float> pulledIn{15};
constexpr Field<CellId> root{16};
constexpr Field<bool> eyeInRoot{17};
constexpr Field<TextCode> terrain{18};
constexpr Field<bool> cut{19}; ///< This frame does not follow on from the one before.
constexpr std::size_t count = 20;
} // namespace field

using Row = std::uint32_t;

/// Columnar. The known fields come first, named by their keys in the full dialect; then the log's other keys.
class FrameTable {
public:
    explicit FrameTable(std::size_t rows = 0);

    [[nodiscard]] std::size_t size() const { return rows_; }
    [[nodiscard]] const std::vector<Column>& columns() const { return columns_; }
    std::vector<Column>& columns() { return columns_; }
    [[nodiscard]] std::span<const Column> otherColumns() const { return std::span(columns_).subspan(field::count); }

    template <class T> [[nodiscard]] const Column& column(Field<T> field) const { return columns_[field.index]; }
    template <class T> [[nodiscard]] FLAPSCOPE_INLINE std::optional<T> get(Field<T> field, std::size_t row) const {
        return column(field).template get<T>(row);
    }
    /// The column, with room for every frame.
    template <class T> Column& use(Field<T> field) {
        Column& used = columns_[field.index];
        if (!used.isUsed()) used.resize(rows_);
        return used;
    }
    template <class T> void set(Field<T> field, std::size_t row, const std::type_identity_t<T>& value) {
        use(field).set(row, value);
    }
    /// Makes a field not logged in any frame.
    template <class T> void clear(Field<T> field) { columns_[field.index] = {column(field).name, column(field).kind}; }

    [[nodiscard]] FrameTable select(std::span<const Row> rows) const;

    bool operator==(const FrameTable&) const = default;

private:
    std::size_t rows_;
    std::vector<Column> columns_;
};

} // namespace flapscope
