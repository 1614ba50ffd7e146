#include "capture/capture.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "capture/flapz.hpp"
#include "capture/log_reader.hpp"
#include "capture/log_writer.hpp"

namespace flapscope {

Capture readCapture(const std::filesystem::path& path, const ReadOptions& options) {
    ByteSource source(path);
    const bool isFlapz = startsFlapz(source.start());
    Capture capture = isFlapz ? readFlapz(source, options.progress) : readLog(source, options);
    capture.path = path;
    if (isFlapz && !options.keyMap.empty()) {
        capture.summary.warnings.push_back(
            source.name() + ": --map does nothing for a .flapz; give it to convert, or convert this back to a .log");
    }
    return capture;
}

void writeCapture(const Capture& capture, const std::filesystem::path& path) {
    const std::string extension = lowerCase(utf8(path.extension()));
    if (path != "-" && extension != ".log" && extension != ".flapz") {
        refuse("{}: the name must end in .flapz or .log", printable(utf8(path)));
    }
    if (capture.frames.size() == 0) refuse("{}: there are no frames to write", printable(utf8(path)));
    Output output(path);
    if (extension == ".flapz") {
        writeFlapz(capture, output);
    } else {
        writeLog(capture, output);
    }
    output.commit();
}

} // namespace flapscope
