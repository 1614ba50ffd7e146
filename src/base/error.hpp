#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace flapscope {

/// Something that the user can put right: a bad file, option or expression. The message says where and why.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

template <class... Args> [[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) {
    throw InputError(fmt::format(format, std::forward<Args>(args)...));
}

} // namespace flapscope
