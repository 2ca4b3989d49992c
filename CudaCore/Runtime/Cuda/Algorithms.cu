#include "Runtime/Algorithms.h"

#include "Runtime/Cuda/Check.h"
#include "Runtime/Cuda/CudaGpu.h"

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>

namespace cudaflow::gpu {
namespace {

/// Calls `run(workspace, bytes, stream)` twice, as CUB wants: first only to learn the size.
template <class Run>
void RunWithWorkspace(Context& context, const char* purpose, const Run& run) {
  const CudaGpu& card = CudaGpu::From(*context.GetGpu());
  const ScopedDevice selected = card.Select();
  std::size_t bytes = 0;
  Check(run(nullptr, bytes, card.Stream()), purpose);
  Check(run(Allocate(context, bytes).get(), bytes, card.Stream()), purpose);
}

} // namespace

void SortByKey(Context& context, Buffer<std::uint32_t>& keys, Buffer<int>& values, int count,
               int keyBits) {
  Buffer<std::uint32_t> otherKeys(context, count);
  Buffer<int> otherValues(context, values.Size());
  cub::DoubleBuffer<std::uint32_t> bothKeys(keys.Data(), otherKeys.Data());
  cub::DoubleBuffer<int> bothValues(values.Data(), otherValues.Data());
  RunWithWorkspace(context, "sorting", [&](void* space, std::size_t& bytes, cudaStream_t stream) {
    return cub::DeviceRadixSort::SortPairs(space, bytes, bothKeys, bothValues, count, 0, keyBits,
                                           stream);
  });
  if (bothKeys.Current() != keys.Data()) {
    keys = std::move(otherKeys);
  }
  if (bothValues.Current() != values.Data()) {
    values = std::move(otherValues);
  }
}

void ExclusiveScan(Context& context, const Buffer<Index>& counts) {
  RunWithWorkspace(context, "scanning", [&](void* space, std::size_t& bytes, cudaStream_t stream) {
    const cudaError_t cleared =
        cudaMemsetAsync(counts.Data() + counts.Size() - 1, 0, sizeof(Index), stream);
    return cleared != cudaSuccess
               ? cleared
               : cub::DeviceScan::ExclusiveSum(space, bytes, counts.Data(), counts.Data(),
                                               static_cast<unsigned>(counts.Size()), stream);
  });
}

} // namespace cudaflow::gpu
