#include "capture/capture.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "capture/log_reader.hpp"
#include "capture/log_writer.hpp"

namespace flapscope {

Capture readCapture(const std::filesystem::path& path, const ReadOptions& options) {
    ByteSource source(path);
    Capture capture = readLog(source, options);
    capture.path = path;
    return capture;
}

void writeCapture(const Capture& capture, const std::filesystem::path& path) {
    const std::string extension = lowerCase(utf8(path.extension()));
    if (path != "-" && extension != ".log") {
        refuse("{}: the name must end in .flapz or .log", printable(utf8(path)));
    }
    Output output(path);
    writeLog(capture, output);
    output.commit();
}

} // namespace flapscope
