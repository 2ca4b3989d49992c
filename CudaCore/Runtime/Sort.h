#pragma once

#include "Runtime/Buffer.h"

namespace cudaflow {

/// Puts the first `count` values in the order of their keys, stably. Keys are below 2^keyBits.
/// Afterwards the keys, and the values beyond `count`, are unspecified.
void SortByKey(Context& context, Buffer<std::uint32_t>& keys, Buffer<int>& values, int count,
               int keyBits);

/// SortByKey's GPU side, in Runtime/Cuda/Sort.cu.
void SortByKeyOnGpu(Context& context, Buffer<std::uint32_t>& keys, Buffer<int>& values, int count,
                    int keyBits);

} // namespace cudaflow
