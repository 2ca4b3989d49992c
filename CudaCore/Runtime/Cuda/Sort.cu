#include "Runtime/Cuda/Check.h"
#include "Runtime/Cuda/CudaGpu.h"
#include "Runtime/Sort.h"

#include <cub/device/device_radix_sort.cuh>

namespace cudaflow {

void SortByKeyOnGpu(Context& context, Buffer<std::uint32_t>& keys, Buffer<int>& values, int count,
                    int keyBits) {
  const Buffer<std::uint32_t> sortedKeys(context, count);
  Buffer<int> sortedValues(context, values.Size());
  const CudaGpu& card = CudaGpu::From(*context.GetGpu());
  const ScopedDevice selected = card.Select();
  std::size_t bytes = 0;
  const auto sort = [&](void* workspace) {
    Check(cub::DeviceRadixSort::SortPairs(workspace, bytes, keys.Data(), sortedKeys.Data(),
                                          values.Data(), sortedValues.Data(), count, 0, keyBits,
                                          card.Stream()),
          "sorting");
  };
  sort(nullptr); // only asks for the workspace's size
  sort(Allocate(context, bytes).get());
  values = std::move(sortedValues);
}

} // namespace cudaflow
