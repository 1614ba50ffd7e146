#include "ui/model/worker.hpp"

#include <utility>

namespace flapscope::ui {
namespace {

struct Abandoned {};

} // namespace

Worker::Worker(std::function<void()> wake, Failure fail)
    : wake_(std::move(wake)), fail_(std::move(fail)), thread_([this] { serve(); }) {}

Worker::~Worker() {
    {
        const std::scoped_lock lock(mutex_);
        closing_ = true;
        ++ticket_;
    }
    changed_.notify_one();
    thread_.join();
}

void Worker::start(Task task) {
    busy_ = task != nullptr;
    const std::scoped_lock lock(mutex_);
    ++ticket_;
    waiting_ = std::move(task);
    finished_ = nullptr;
    status_ = {};
    changed_.notify_one();
}

void Worker::poll() {
    std::unique_lock lock(mutex_);
    const Finish finish = std::exchange(finished_, nullptr);
    lock.unlock();
    if (!finish) return;
    busy_ = false;
    finish();
}

Worker::Status Worker::status() const {
    const std::scoped_lock lock(mutex_);
    return status_;
}

Worker::Finish Worker::attempt(const Task& task, std::uint64_t ticket) {
    try {
        return task([this, ticket](std::string_view stage, double fraction) {
            const std::scoped_lock lock(mutex_);
            if (ticket != ticket_) throw Abandoned{};
            status_ = {std::string(stage), fraction};
        });
    } catch (const Abandoned&) {
        return nullptr;
    } catch (const std::exception& error) {
        return [this, message = std::string(error.what())] { fail_(message); };
    }
}

void Worker::serve() {
    std::unique_lock lock(mutex_);
    while (true) {
        changed_.wait(lock, [this] { return closing_ || waiting_; });
        if (closing_) return;
        Task task = std::exchange(waiting_, nullptr);
        const std::uint64_t ticket = ticket_;
        lock.unlock();
        Finish finish = attempt(task, ticket);
        task = nullptr;
        lock.lock();
        if (ticket != ticket_) continue;
        finished_ = std::move(finish);
        wake_();
    }
}

} // namespace flapscope::ui
