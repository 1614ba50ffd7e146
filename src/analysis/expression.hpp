#pragma once

#include "analysis/columns.hpp"

#include <memory>

namespace flapscope {

/// A comparison with something that a frame does not say is Unknown, and so is its negation.
enum class Truth : std::uint8_t { False, Unknown, True };

/// The names that an expression may use.
struct Vocabulary {
    std::function<std::optional<ColumnInfo>(std::string_view name)> find;
    std::vector<std::string> names; ///< For suggestions.

    static Vocabulary of(const Columns& columns);
};

/// The language of --where and --assert: comparisons joined by and, or, not and brackets.
class Expression {
public:
    static constexpr std::size_t longestText = 65536;
    static constexpr std::size_t deepestNesting = 100;

    /// Throws InputError with the position of a mistake.
    Expression(std::string_view text, const Vocabulary& vocabulary);

    void evaluate(std::size_t first, std::span<Truth> truths) const;
    /// The columns that it names, each once.
    [[nodiscard]] const std::vector<ColumnInfo>& columns() const { return columns_; }

    enum class Operator : std::uint8_t { Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual };
    struct Comparison {
        std::size_t left = 0; ///< An index into columns().
        Operator op = Operator::Equal;
        std::optional<std::size_t> right; ///< Another column, or else `literal`.
        double literal = 0;
        std::uint32_t mask = 0; ///< If not 0, only these bits of the left value are compared.
    };
    struct Node {
        enum class Kind : std::uint8_t { Compare, Not, All, Any };
        Kind kind = Kind::Compare;
        Comparison comparison{};
        std::vector<Node> children{};
    };

private:
    void evaluate(const Node& node, std::size_t first, std::span<Truth> truths) const;
    void compare(const Comparison& comparison, std::size_t first, std::span<Truth> truths) const;

    std::vector<ColumnInfo> columns_;
    Node root_;
};

} // namespace flapscope
