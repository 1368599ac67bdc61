#include "resources/worker.h"

#include "base/parallel.h"

namespace matc::detail {

Worker::~Worker() {
    {
        const std::scoped_lock lock{mutex_};
        stopping_ = true;
    }
    wake_.notify_one();
    if (thread_.joinable()) thread_.join();
}

void Worker::post(std::function<void()> job) {
    if (!kHasThreads) return job();
    {
        const std::scoped_lock lock{mutex_};
        jobs_.push_back(std::move(job));
    }
    if (!thread_.joinable()) thread_ = std::thread{&Worker::run, this};
    wake_.notify_one();
}

void Worker::run() {
    std::unique_lock lock{mutex_};
    while (true) {
        wake_.wait(lock, [this] { return stopping_ || !jobs_.empty(); });
        if (stopping_) return;
        const std::function<void()> job = std::move(jobs_.front());
        jobs_.pop_front();
        lock.unlock();
        job();
        lock.lock();
    }
}

}  // namespace matc::detail
