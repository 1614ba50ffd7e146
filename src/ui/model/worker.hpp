#pragma once

#include "base/parallel.hpp"

#include <condition_variable>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

namespace flapscope::ui {

/// A background thread for one kind of work, of which only the latest request matters.
class Worker {
public:
    /// Runs on the interface's thread, in poll().
    using Finish = std::function<void()>;
    /// Runs in the background, so it must own all that it reads.
    using Task = std::function<Finish(const Progress&)>;
    using Failure = std::function<void(const std::string& message)>;
    struct Status {
        std::string stage;
        double fraction = 0;
    };

    /// `wake` is called from the background when there is something to poll. `fail` replaces the Finish of a task
    /// that threw.
    Worker(std::function<void()> wake, Failure fail);
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker();

    /// Abandons any earlier task, whose result is then never delivered.
    void start(Task task);
    void cancel() { start({}); }
    void poll();
    /// From start() until the result has been delivered.
    [[nodiscard]] bool busy() const { return busy_; }
    [[nodiscard]] Status status() const;

private:
    void serve();
    Finish attempt(const Task& task, std::uint64_t ticket);

    std::function<void()> wake_;
    Failure fail_;
    bool busy_ = false;

    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::uint64_t ticket_ = 0;
    bool closing_ = false;
    Task waiting_;
    Finish finished_;
    Status status_;
    std::thread thread_;
};

} // namespace flapscope::ui
