#include "cli/commands.hpp"
#include "system/platform.hpp"

int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape): only printing the error could throw.
    using namespace flapscope;
    try {
        const auto arguments = parseArguments(platform::startProcess(argc, argv));
        return static_cast<int>(arguments ? runCommand(*arguments) : ExitCode::Fine);
    } catch (const std::bad_alloc&) {
        tellUser("error: there is not enough memory for this input");
    } catch (const std::exception& error) {
        tellUser(std::string("error: ") + error.what());
    }
    return static_cast<int>(ExitCode::BadInput);
}
