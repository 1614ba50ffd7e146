#include "analysis/expression_parser.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "capture/log_values.hpp"

#include <algorithm>

namespace flapscope {
namespace {

using Node = Expression::Node;
using Operator = Expression::Operator;

struct Token {
    enum class Kind : std::uint8_t { Word, Quoted, Symbol, End };
    Kind kind = Kind::End;
    std::string_view text;
    std::size_t position = 0;
};

/// In the order of Operator.
constexpr std::array<std::string_view, 6> operatorSymbols{"==", "!=", "<", "<=", ">", ">="};

Operator mirrored(Operator op) {
    constexpr std::array mirrors{Operator::Equal,          Operator::NotEqual, Operator::Greater,
                                 Operator::GreaterOrEqual, Operator::Less,     Operator::LessOrEqual};
    return mirrors[static_cast<std::size_t>(op)];
}

class Parser {
public:
    Parser(std::string_view text, const Vocabulary& vocabulary, std::vector<ColumnInfo>& columns)
        : text_(text), vocabulary_(vocabulary), columns_(columns) {}

    Node parse() {
        if (text_.size() > Expression::longestText)
            refuse("an expression may have {} characters", Expression::longestText);
        advance();
        Node root = joinedBy("or", 0);
        if (token_.kind != Token::Kind::End) fail(token_, "expected 'and', 'or' or the end");
        return root;
    }

private:
    [[noreturn]] void fail(const Token& token, std::string_view problem) const {
        const std::size_t start = token.position - std::min<std::size_t>(token.position, 60);
        refuse("at position {}: {}\n  {}\n  {}^", token.position + 1, problem, excerpt(text_.substr(start), 100),
               std::string(token.position - start, ' '));
    }

    Token advance() {
        const Token taken = token_;
        next_ = std::min(text_.find_first_not_of(" \t\r\n", next_), text_.size());
        const std::string_view rest = text_.substr(next_);
        token_ = {Token::Kind::End, {}, next_};
        if (rest.empty()) return taken;

        std::size_t size = std::min(rest.find_first_of(" \t\r\n()=!<>\"'&|"), rest.size());
        token_ = {Token::Kind::Word, rest.substr(0, size), next_};
        if (rest[0] == '"' || rest[0] == '\'') {
            size = rest.find(rest[0], 1) + 1;
            if (size == 0) fail(token_, "this quote is not closed");
            token_ = {Token::Kind::Quoted, rest.substr(1, size - 2), next_};
        } else if (size == 0) {
            size = rest.size() > 1 && rest[1] == '=' && rest[0] != '(' && rest[0] != ')' ? 2 : 1;
            token_ = {Token::Kind::Symbol, rest.substr(0, size), next_};
        }
        next_ += size;
        return taken;
    }

    bool accept(std::string_view text) {
        if (token_.kind == Token::Kind::Quoted || !equalsIgnoringCase(token_.text, text)) return false;
        advance();
        return true;
    }

    Node joinedBy(std::string_view word, std::size_t depth) {
        const bool any = word == "or";
        Node node{any ? Node::Kind::Any : Node::Kind::All};
        do {
            node.children.push_back(any ? joinedBy("and", depth) : term(depth));
        } while (accept(word));
        return node.children.size() == 1 ? std::move(node.children.front()) : std::move(node);
    }

    Node term(std::size_t depth) {
        if (depth > Expression::deepestNesting) {
            fail(token_, fmt::format("nested more than {} deep", Expression::deepestNesting));
        }
        if (accept("not")) {
            Node negation{Node::Kind::Not};
            negation.children.push_back(term(depth + 1));
            return negation;
        }
        if (accept("(")) {
            Node inner = joinedBy("or", depth + 1);
            if (!accept(")")) fail(token_, "expected ')'");
            return inner;
        }
        return {Node::Kind::Compare, comparison()};
    }

    Token operand() {
        if (token_.kind != Token::Kind::Word && token_.kind != Token::Kind::Quoted)
            fail(token_, "expected a name or a value");
        return advance();
    }

    Expression::Comparison comparison() {
        Token left = operand();
        const Token symbol = token_;
        const auto* found = std::ranges::find(operatorSymbols, symbol.text);
        if (symbol.kind != Token::Kind::Symbol || found == operatorSymbols.end()) {
            const std::size_t flag = column(left);
            if (symbol.text == "=") fail(symbol, "write == to compare");
            if (columns_[flag].type != ColumnType::Flag) fail(symbol, "expected one of == != < <= > >=");
            return {flag, Operator::Equal, std::nullopt, 1};
        }
        advance();
        auto op = static_cast<Operator>(found - operatorSymbols.begin());
        Token right = operand();
        const bool startsWithValue =
            left.kind == Token::Kind::Quoted || (!isLetter(left.text[0]) && left.text[0] != '_');
        if (startsWithValue) {
            std::swap(left, right);
            op = mirrored(op);
        }
        Expression::Comparison result{column(left), op, std::nullopt};
        const ColumnType type = columns_[result.left].type;
        if (op != Operator::Equal && op != Operator::NotEqual && !isNumeric(type) && type != ColumnType::Cell &&
            type != ColumnType::Flag) {
            fail(symbol, fmt::format("{} has no order; use == or !=", columns_[result.left].name));
        }
        if (!readLiteral(columns_[result.left], right, result)) readOtherColumn(right, result);
        return result;
    }

    std::size_t column(const Token& name) {
        auto found = name.kind == Token::Kind::Word ? vocabulary_.find(name.text) : std::nullopt;
        if (!found) {
            fail(name, fmt::format("there is no '{}'; the nearest name is '{}'", excerpt(name.text),
                                   nearestName(name.text, vocabulary_.names)));
        }
        const auto known = std::ranges::find(columns_, found->name, &ColumnInfo::name);
        if (known != columns_.end()) return static_cast<std::size_t>(known - columns_.begin());
        columns_.push_back(std::move(*found));
        return columns_.size() - 1;
    }

    void readOtherColumn(const Token& token, Expression::Comparison& comparison) {
        if (token.kind == Token::Kind::Quoted || !vocabulary_.find(token.text)) {
            const ColumnInfo& left = columns_[comparison.left];
            const std::string word = excerpt(token.text);
            if (!left.labels.empty())
                fail(token, fmt::format("'{}' is not one of {}", word, joined(left.labels, ", ")));
            if (left.type == ColumnType::Cell && !isLetter(word[0])) {
                fail(token, fmt::format("'{}' is not a cell; write 0xA9B40174, or 0174 for any landblock", word));
            }
            if (left.type == ColumnType::Flag) fail(token, fmt::format("'{}' is not yes or no", word));
            if (!isLetter(word[0])) fail(token, fmt::format("'{}' is not a number", word));
        }
        comparison.right = column(token);
        const ColumnInfo& left = columns_[comparison.left];
        const ColumnInfo& right = columns_[*comparison.right];
        if (!(isNumeric(left.type) && isNumeric(right.type)) &&
            (left.type != right.type || left.labels != right.labels)) {
            fail(token, fmt::format("{} cannot be compared with {}", left.name, right.name));
        }
    }

    static bool readLiteral(const ColumnInfo& left, const Token& token, Expression::Comparison& comparison) {
        const std::string_view word = token.text;
        auto label = std::ranges::find(left.labels, word);
        if (label == left.labels.end()) {
            label = std::ranges::find_if(left.labels, [word](const auto& l) { return equalsIgnoringCase(l, word); });
        }
        const auto index = static_cast<std::size_t>(label - left.labels.begin());
        std::optional<double> value;
        switch (left.type) {
        case ColumnType::Flag: value = parseFlag(word); break;
        case ColumnType::Text: value = index; break; // A word that the log lacks is equal to nothing.
        case ColumnType::Choice:
            if (label != left.labels.end()) value = index;
            break;
        case ColumnType::LabelSet:
            if (label != left.labels.end()) value = comparison.mask = 1U << index;
            if (equalsIgnoringCase(word, "none")) value = 0;
            break;
        case ColumnType::Cell:
            value = parseHex(word);
            if (value && *value != 0 && *value <= 0xFFFF) comparison.mask = 0xFFFF;
            break;
        case ColumnType::Float:
        case ColumnType::Integer:
        case ColumnType::Double: value = numberValue(word, left.type); break;
        }
        comparison.literal = value.value_or(0);
        return value.has_value();
    }

    static std::optional<double> numberValue(std::string_view word, ColumnType type) {
        const bool isPercent = word.ends_with('%');
        auto value = parseNumber(word.substr(0, word.size() - (isPercent ? 1 : 0)));
        if (!value || !(std::abs(*value) < 1e38)) return std::nullopt;
        if (isPercent) *value /= 100;
        return type == ColumnType::Float ? static_cast<float>(*value) : *value; // So that eye_z == 94.61 can hold.
    }

    std::string_view text_;
    const Vocabulary& vocabulary_;
    std::vector<ColumnInfo>& columns_;
    Token token_;
    std::size_t next_ = 0;
};

} // namespace

Expression::Node parseExpression(std::string_view text, const Vocabulary& vocabulary,
                                 std::vector<ColumnInfo>& columns) {
    return Parser(text, vocabulary, columns).parse();
}

} // namespace flapscope
