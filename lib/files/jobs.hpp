// Work on several threads, with results that do not depend on how many.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace autoconv::files {

/// The processors that this process may use.
unsigned default_jobs();

/// Runs tasks on a pool of threads, and then each task's ending on the caller's thread, in the
/// order in which they were added. Endings may therefore print and share state without locks.
/// With one job there is no thread.
class ordered_jobs {
 public:
  using ending = std::function<void()>;
  using task = std::function<ending()>;

  /// `add` waits while the tasks that have not ended weigh more than `capacity`.
  ordered_jobs(unsigned jobs, std::size_t capacity);
  ordered_jobs(const ordered_jobs&) = delete;
  ordered_jobs& operator=(const ordered_jobs&) = delete;
  /// Waits for the tasks that are running, and drops the rest.
  ~ordered_jobs();

  /// Both throw what a task or an ending threw, in its turn.
  void add(task work, std::size_t weight = 1);
  void finish();

 private:
  struct slot {
    task work;
    std::size_t weight;
    ending then{};
    std::exception_ptr failure{};
    bool done = false;
  };

  void serve();
  void run_next(std::unique_lock<std::mutex>& lock);
  void drain_to(std::size_t weight);

  std::size_t capacity_;
  std::size_t weight_ = 0;
  std::mutex mutex_;
  std::condition_variable added_;
  std::condition_variable done_;
  std::deque<slot> slots_;
  std::size_t started_ = 0;  ///< How many of the first slots a thread has taken.
  bool stopping_ = false;
  std::vector<std::thread> threads_;
};

/// Calls `work` for each index below `count`, and what it returns (if not empty) in their order.
void for_each_index(std::size_t count, unsigned jobs,
                    const std::function<ordered_jobs::ending(std::size_t)>& work);

}  // namespace autoconv::files
