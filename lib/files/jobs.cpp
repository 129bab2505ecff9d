#include "files/jobs.hpp"

#include <sched.h>

#include <algorithm>

namespace autoconv::files {

unsigned default_jobs() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return std::max(1U, std::thread::hardware_concurrency());
}

ordered_jobs::ordered_jobs(unsigned jobs, std::size_t capacity)
    : capacity_(jobs > 1 ? capacity : 0) {
  // The caller is one of the workers: it runs tasks whenever it would otherwise wait.
  for (unsigned count = 1; count < jobs; ++count) threads_.emplace_back([this] { serve(); });
}

ordered_jobs::~ordered_jobs() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  added_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void ordered_jobs::add(task work, std::size_t weight) {
  weight = std::max<std::size_t>(weight, 1);
  {
    const std::lock_guard lock(mutex_);
    slots_.push_back({std::move(work), weight});
  }
  weight_ += weight;
  added_.notify_one();
  drain_to(capacity_);
}

void ordered_jobs::finish() { drain_to(0); }

void ordered_jobs::serve() {
  std::unique_lock lock(mutex_);
  while (true) {
    added_.wait(lock, [this] { return stopping_ || started_ < slots_.size(); });
    if (stopping_) return;
    run_next(lock);
    done_.notify_one();
  }
}

void ordered_jobs::run_next(std::unique_lock<std::mutex>& lock) {
  slot& mine = slots_[started_++];  // a deque keeps its elements in place
  lock.unlock();
  try {
    mine.then = mine.work();
  } catch (...) {
    mine.failure = std::current_exception();
  }
  mine.work = nullptr;
  lock.lock();
  mine.done = true;
}

void ordered_jobs::drain_to(std::size_t weight) {
  std::unique_lock lock(mutex_);
  while (!slots_.empty() && (slots_.front().done || weight_ > weight)) {
    if (slots_.front().done) {
      const slot first = std::move(slots_.front());
      slots_.pop_front();
      --started_;
      weight_ -= first.weight;
      lock.unlock();
      if (first.failure) std::rethrow_exception(first.failure);
      if (first.then) first.then();
      lock.lock();
    } else if (started_ < slots_.size()) {
      run_next(lock);
    } else {
      done_.wait(lock);
    }
  }
}

void for_each_index(std::size_t count, unsigned jobs,
                    const std::function<ordered_jobs::ending(std::size_t)>& work) {
  constexpr std::size_t queued_per_job = 128;
  jobs = static_cast<unsigned>(std::min<std::size_t>(jobs, count));
  ordered_jobs pool(jobs, queued_per_job * jobs);
  for (std::size_t index = 0; index < count; ++index) {
    pool.add([&work, index] { return work(index); });
  }
  pool.finish();
}

}  // namespace autoconv::files
