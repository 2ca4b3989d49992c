#pragma once

#include "Runtime/Buffer.h"

// From CUB on a GPU, and on the host's threads otherwise.
namespace cudaflow {

/// Puts the first `count` values in the order of their keys, stably. Keys are below 2^keyBits.
/// Afterwards the keys, and the values beyond `count`, are unspecified.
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
