#pragma once

#include <cstddef>
#include <cstdint>

#ifdef __CUDACC__
#define CUDAFLOW_HOST_DEVICE __host__ __device__
#else
#define CUDAFLOW_HOST_DEVICE
#endif

#ifdef __CUDA_ARCH__
#define CUDAFLOW_UNROLL _Pragma("unroll")
#define CUDAFLOW_NO_UNROLL _Pragma("unroll 1")
#elif defined(__CUDACC__)
#define CUDAFLOW_UNROLL
#define CUDAFLOW_NO_UNROLL
#else
#define CUDAFLOW_UNROLL _Pragma("GCC unroll 8")
#define CUDAFLOW_NO_UNROLL
#endif

/// For large functions that a kernel calls from several places.
#define CUDAFLOW_NO_INLINE __attribute__((noinline))

/// For a path that is seldom taken. A GPU inlines it, as any call there costs registers throughout.
#ifdef __CUDACC__
#define CUDAFLOW_RARE
#else
#define CUDAFLOW_RARE __attribute__((noinline))
#endif

namespace cudaflow {

/// Counts and offsets of points and values. Indices along one axis are `int`, as in VTK.
using Index = std::int64_t;

constexpr bool BuiltWithCuda = CUDAFLOW_WITH_CUDA;

constexpr std::size_t KiB = 1024;
constexpr std::size_t MiB = 1024 * KiB;
constexpr std::size_t GiB = 1024 * MiB;

} // namespace cudaflow
