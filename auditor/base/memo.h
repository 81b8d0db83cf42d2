// Values that are computed on first use, once, from any thread. A computation may ask for other values, but never,
// even indirectly, for its own.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "base/strings.h"

namespace checkdocs {

template <typename T>
class Lazy {
 public:
  Lazy() = default;
  // A copy starts empty, which lets an owner be copied or moved.
  Lazy(const Lazy& /*other*/) noexcept {}
  Lazy& operator=(const Lazy& /*other*/) noexcept {  // NOLINT(bugprone-unhandled-self-assignment): it only forgets
    ready_ = false;
    return *this;
  }

  template <typename Compute>
  const T& get(const Compute& compute) const {
    if (!ready_.load(std::memory_order_acquire)) {
      const std::lock_guard lock(mutex_);
      if (!ready_.load(std::memory_order_relaxed)) {
        value_.emplace(compute());
        ready_.store(true, std::memory_order_release);
      }
    }
    return *value_;
  }
  // The value if it has been computed, else null.
  const T* peek() const { return ready_.load(std::memory_order_acquire) ? &*value_ : nullptr; }

 private:
  mutable std::atomic<bool> ready_ = false;
  mutable std::mutex mutex_;
  mutable std::optional<T> value_;
};

// A lazy value for each string.
template <typename T>
class LazyMap {
 public:
  template <typename Compute>
  const T& get(std::string_view key, const Compute& compute) const {
    std::unique_lock lock(mutex_);
    const Lazy<T>* slot = lookup(slots_, key);
    if (!slot) slot = &slots_[std::string(key)];
    lock.unlock();
    return slot->get(compute);
  }

 private:
  mutable std::mutex mutex_;
  mutable StringMap<Lazy<T>> slots_;
};

// A lazy value for each type.
class LazyViews {
 public:
  // `make` returns a std::shared_ptr<T>.
  template <typename T, typename Make>
  const T& get(const Make& make) const {
    static constexpr char key = 0;
    std::unique_lock lock(mutex_);
    const auto& slot = slots_[&key];
    lock.unlock();
    return *static_cast<const T*>(slot.get(make).get());
  }

 private:
  mutable std::mutex mutex_;
  mutable std::unordered_map<const void*, Lazy<std::shared_ptr<const void>>> slots_;
};

}  // namespace checkdocs
