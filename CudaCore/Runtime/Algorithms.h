#pragma once

#include "Runtime/Buffer.h"

// From CUB on a GPU, and on the host's threads otherwise.
namespace cudaflow {

/// Sorts the first `count` keys, which are below 2^keyBits, stably and with their values. What lies
/// beyond `count` is unspecified afterwards.
void SortByKey(Context& context, Buffer<std::uint32_t>& keys, Buffer<int>& values, int count,
               int keyBits);

/// Turns counts into offsets, in place. The last entry's count is not read, and it gets the total,
/// which is also returned.
Index ExclusiveScan(Context& context, const Buffer<Index>& counts);

namespace gpu {
void SortByKey(Context& context, Buffer<std::uint32_t>& keys, Buffer<int>& values, int count,
               int keyBits);
void ExclusiveScan(Context& context, const Buffer<Index>& counts);
} // namespace gpu

} // namespace cudaflow
