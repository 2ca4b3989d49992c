#pragma once

#include <array>
#include <iomanip>
#include <sstream>
#include <stdexcept>
#include <string>
#include <type_traits>

namespace cudaflow {

/// Not a pointer, which may be null.
template <class Part>
constexpr bool IsText =
    std::is_same_v<std::remove_extent_t<Part>, char> || std::is_same_v<Part, std::string>;

template <class... Parts>
std::string Concat(const Parts&... parts) {
  if constexpr ((IsText<Parts> && ...)) { // a stream is slow enough to show in a small update
    std::string text;
    (text += ... += parts);
    return text;
  } else {
    std::ostringstream text;
    (text << ... << parts);
    return text.str();
  }
}

inline std::string FormatBytes(double bytes) {
  constexpr std::array units{"KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  std::size_t unit = 0;
  for (bytes /= 1024; bytes >= 1024 && unit + 1 < units.size(); bytes /= 1024) {
    ++unit;
  }
  return Concat(std::fixed, std::setprecision(1), bytes, ' ', units[unit]);
}

/// As 1,234,567.
inline std::string FormatCount(long long count) {
  std::string digits = std::to_string(count);
  for (auto place = static_cast<int>(digits.size()) - 3; place > (count < 0 ? 1 : 0); place -= 3) {
    digits.insert(place, 1, ',');
  }
  return digits;
}

/// A request that cannot be met. The message is for the user: it names the cause and the cure.
class Error : public std::runtime_error {
public:
  template <class... Parts>
  explicit Error(const Parts&... parts) : std::runtime_error(Concat(parts...)) {}
};

/// A failure that belongs to the GPU: the same request may well succeed on the CPU.
class GpuError : public Error {
public:
  using Error::Error;
};

class GpuOutOfMemory : public GpuError {
public:
  using GpuError::GpuError;
};

/// What to say of std::bad_alloc.
constexpr const char* OutOfHostMemory =
    "The system ran out of memory. Ask for a smaller output, or close other data sets.";

/// The user asked to stop.
class Aborted : public std::exception {};

} // namespace cudaflow
