#include "analysis/expression.hpp"

#include "analysis/expression_parser.hpp"

#include <algorithm>

namespace flapscope {
namespace {

bool holdsFor(Expression::Operator op, double left, double right) {
    using Operator = Expression::Operator;
    switch (op) {
    case Operator::Equal: return left == right;
    case Operator::NotEqual: return left != right;
    case Operator::Less: return left < right;
    case Operator::LessOrEqual: return left <= right;
    case Operator::Greater: return left > right;
    case Operator::GreaterOrEqual: return left >= right;
    }
    return false;
}

} // namespace

Vocabulary Vocabulary::of(const Columns& columns) {
    const auto find = [&columns](std::string_view name) {
        const ColumnInfo* column = columns.find(name);
        return column != nullptr ? std::optional(*column) : std::nullopt;
    };
    return {find, columns.names()};
}

Expression::Expression(std::string_view text, const Vocabulary& vocabulary)
    : root_(parseExpression(text, vocabulary, columns_)) {}

void Expression::evaluate(std::size_t first, std::span<Truth> truths) const {
    evaluate(root_, first, truths);
}

// With False < Unknown < True, "and" is the least and "or" the greatest.
void Expression::evaluate(const Node& node, std::size_t first, std::span<Truth> truths) const {
    if (node.kind == Node::Kind::Compare) return compare(node.comparison, first, truths);
    evaluate(node.children.front(), first, truths);
    if (node.kind == Node::Kind::Not) {
        for (Truth& truth : truths) truth = static_cast<Truth>(2 - static_cast<int>(truth));
        return;
    }
    std::vector<Truth> others(truths.size());
    for (const Node& child : std::span(node.children).subspan(1)) {
        evaluate(child, first, others);
        for (std::size_t i = 0; i < truths.size(); ++i) {
            truths[i] = node.kind == Node::Kind::All ? std::min(truths[i], others[i]) : std::max(truths[i], others[i]);
        }
    }
}

void Expression::compare(const Comparison& comparison, std::size_t first, std::span<Truth> truths) const {
    std::vector<double> left(truths.size());
    std::vector<double> right(truths.size(), comparison.literal);
    columns_[comparison.left].read(first, left);
    if (comparison.right) columns_[*comparison.right].read(first, right);
    for (std::size_t i = 0; i < truths.size(); ++i) {
        if (!isSaid(left[i]) || !isSaid(right[i])) {
            truths[i] = Truth::Unknown;
            continue;
        }
        const double value = comparison.mask == 0 ? left[i] : static_cast<std::uint32_t>(left[i]) & comparison.mask;
        truths[i] = holdsFor(comparison.op, value, right[i]) ? Truth::True : Truth::False;
    }
}

} // namespace flapscope
