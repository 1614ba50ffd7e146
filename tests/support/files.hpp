#pragma once

#include "base/error.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <string_view>

namespace flapscope::test {

/// A file of the checkout.
std::filesystem::path sourcePath(std::string_view relative);
/// Reference data, which sits beside the checkout and is not part of it.
std::filesystem::path sharedPath(std::string_view relative);

#define SKIP_WITHOUT_SHARED_DATA()                                                                                     \
    if (!std::filesystem::exists(flapscope::test::sharedPath("data"))) GTEST_SKIP() << "../shared/data is absent"

/// A folder that is removed with this object.
class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    std::filesystem::path write(std::string_view name, std::string_view bytes);

private:
    std::filesystem::path path_;
};

/// The message of the InputError that `action` throws; empty if it throws none.
template <class Action> std::string refusalOf(Action action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

} // namespace flapscope::test
