#pragma once

#include "Runtime/Body.h"
#include "Runtime/Cuda/Check.h"
#include "Runtime/Cuda/CudaGpu.h"

#include <cub/block/block_reduce.cuh>

namespace cudaflow {
namespace gpu_kernel {

// Lets a kernel point into its arguments with no copy of them. Pascal cards cannot.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 700
#define CUDAFLOW_GRID_CONSTANT
#else
#define CUDAFLOW_GRID_CONSTANT __grid_constant__
#endif

/// Long calls get small blocks, so that a few thousand of them still reach every multiprocessor.
template <class Body>
constexpr int BlockSize = IsLongRunning<Body> ? 64 : 256;

/// The threads of a warp wait for each other at every branch and fetch. So long calls that are too
/// few to fill the card are spread over warps that are only partly full.
template <class Body>
int BlockSizeFor(const CudaGpu& card, const DomainOf<Body>& domain) {
  if constexpr (IsLongRunning<Body>) {
    if (const Index perWarp = DivideUp<Index>(domain, card.IndependentWarps()); perWarp <= 32) {
      return static_cast<int>(perWarp);
    }
  }
  return BlockSize<Body>;
}

/// Holds long calls to 128 registers. They would take 200, and too few threads would be left to
/// hide the wait for a texture; with fewer, they spill.
template <class Body>
constexpr int LeastResidentBlocks = IsDivergent<Body>     ? 4
                                    : IsLongRunning<Body> ? 8
                                                          : 0;

/// How blocks cover a count.
struct Line {
  Index Count;

  dim3 Blocks(int blockSize, int mostBlocks) const {
    return {static_cast<unsigned>(Min<Index>(mostBlocks, DivideUp<Index>(Count, blockSize)))};
  }

  template <class Visitor>
  __device__ void Visit(const Visitor& visit) const {
    const Index stride = Index{gridDim.x} * blockDim.x;
    CUDAFLOW_NO_UNROLL
    for (Index i = Index{blockIdx.x} * blockDim.x + threadIdx.x; i < Count; i += stride) {
      visit(i);
    }
  }
};

/// How blocks cover a box. Each takes a tile in x and y and marches along z, so a stencil finds
/// its neighbours in the cache.
struct Tiles {
  Vec3i Size;
  int WidthBits; // a tile is 2^WidthBits nodes wide

  dim3 Blocks(int blockSize, int mostBlocks) const {
    constexpr int gridLimit = 65535;
    constexpr int march = 8;
    const int x = Min(mostBlocks, DivideUp(Size[0], 1 << WidthBits));
    const int y = Min(Min(gridLimit, mostBlocks / x), DivideUp(Size[1], blockSize >> WidthBits));
    const int z = Min(Min(gridLimit, mostBlocks / x / y),
                      Volume(Size) > (1 << 21) ? DivideUp(Size[2], march) : Size[2]);
    return {static_cast<unsigned>(x), static_cast<unsigned>(y), static_cast<unsigned>(z)};
  }

  template <class Visitor>
  __device__ void Visit(const Visitor& visit) const {
    const auto size = Cast<unsigned>(Size);
    const unsigned width = 1U << WidthBits;
    const unsigned height = blockDim.x >> WidthBits;
    const unsigned depth = DivideUp(size[2], gridDim.z);
    const unsigned stop = Min(size[2], (blockIdx.z + 1) * depth);
    for (unsigned y = blockIdx.y * height + (threadIdx.x >> WidthBits); y < size[1];
         y += gridDim.y * height) {
      for (unsigned x = blockIdx.x * width + (threadIdx.x & (width - 1)); x < size[0];
           x += gridDim.x * width) {
        CUDAFLOW_NO_UNROLL
        for (unsigned z = blockIdx.z * depth; z < stop; ++z) {
          visit(Cast<int>(Vec3<unsigned>{x, y, z}));
        }
      }
    }
  }
};

inline Line Cover(Index count) {
  return {count};
}

inline Tiles Cover(const Vec3i& size) {
  int bits = 0;
  while (bits < 5 && (1 << bits) < size[0]) {
    ++bits;
  }
  return {size, bits};
}

inline bool IsEmpty(Index count) {
  return count == 0;
}

inline bool IsEmpty(const Vec3i& size) {
  return Volume(size) == 0;
}

template <class Body, class Shape>
__global__ void __launch_bounds__(BlockSize<Body>, LeastResidentBlocks<Body>)
    ForEach(const CUDAFLOW_GRID_CONSTANT Body body, const Shape shape) {
  shape.Visit(body);
}

struct Merged {
  template <class Value>
  __device__ Value operator()(Value a, const Value& b) const {
    a.Merge(b);
    return a;
  }
};

template <class Body, class Shape>
__global__ void __launch_bounds__(BlockSize<Body>)
    Reduce(const CUDAFLOW_GRID_CONSTANT Body body, const Shape shape, ResultOf<Body>* parts) {
  using BlockReduce = cub::BlockReduce<ResultOf<Body>, BlockSize<Body>>;
  __shared__ typename BlockReduce::TempStorage storage;
  ResultOf<Body> total;
  shape.Visit([&](const auto& item) { total.Merge(body(item)); });
  total = BlockReduce(storage).Reduce(total, Merged{});
  if (threadIdx.x == 0) {
    parts[blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z)] = total;
  }
}

} // namespace gpu_kernel

template <class Body>
ResultOf<Body> GpuKernel<Body>::Run(Gpu& gpu, DomainOf<Body> domain, const Body& body) {
  using namespace gpu_kernel;
  using Result = ResultOf<Body>;
  if (IsEmpty(domain)) {
    return Result();
  }
  CudaGpu& card = CudaGpu::From(gpu);
  const ScopedDevice selected = card.Select();
  const auto shape = Cover(domain);
  constexpr int threads = BlockSize<Body>;
  if constexpr (IsReduction<Body>) {
    const CudaGpu::Mailbox mailbox = card.TakeMailbox();
    auto* parts = static_cast<Result*>(mailbox.Memory);
    // The host adds up the blocks' results, so large results come in fewer blocks.
    const dim3 blocks =
        shape.Blocks(threads, Min<int>(4096, CudaGpu::Mailbox::Bytes / sizeof(Result)));
    Reduce<<<blocks, threads, 0, card.Stream()>>>(body, shape, parts);
    Check(cudaGetLastError(), "launching a kernel");
    card.Synchronize();
    Result total;
    for (unsigned i = 0; i < blocks.x * blocks.y * blocks.z; ++i) {
      total.Merge(parts[i]);
    }
    return total;
  } else {
    const int size = BlockSizeFor<Body>(card, domain);
    ForEach<<<shape.Blocks(size, 1 << 30), size, 0, card.Stream()>>>(body, shape);
    Check(cudaGetLastError(), "launching a kernel");
  }
}

} // namespace cudaflow
