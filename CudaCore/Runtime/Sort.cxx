#include "Runtime/Sort.h"

#include <algorithm>

namespace cudaflow {

void SortByKey(Context& context, Buffer<std::uint32_t>& keys, Buffer<int>& values, int count,
               [[maybe_unused]] int keyBits) {
  if constexpr (BuiltWithCuda) {
    if (context.OnGpu()) {
      SortByKeyOnGpu(context, keys, values, count, keyBits);
      return;
    }
  }
  std::vector<std::pair<std::uint32_t, int>> pairs(count);
  for (int i = 0; i < count; ++i) {
    pairs[i] = {keys.Data()[i], values.Data()[i]};
  }
  std::stable_sort(pairs.begin(), pairs.end(),
                   [](const auto& a, const auto& b) { return a.first < b.first; });
  std::transform(pairs.begin(), pairs.end(), values.Data(),
                 [](const auto& pair) { return pair.second; });
}

} // namespace cudaflow
