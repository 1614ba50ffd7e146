#pragma once

#include "analysis/expression.hpp"

namespace flapscope {

/// Adds the columns that the text names to `columns`.
Expression::Node parseExpression(std::string_view text, const Vocabulary& vocabulary, std::vector<ColumnInfo>& columns);

} // namespace flapscope
