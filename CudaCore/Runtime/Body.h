#pragma once

// A kernel body is a struct of views and numbers with a const host/device call operator.
//  - It takes an Index to run over a count, or a Vec3i to run over the nodes of a box.
//  - If it returns a value, the launch is a reduction: the value's default is the identity, and
//    its Merge() adds another to it. The order is fixed, so results repeat to the last bit.
//  - `static constexpr bool LongRunning = true` says that one call is a loop of its own.
//  - `static constexpr bool Divergent = true` adds that the calls branch apart and keep much state.
//  - A body that waits on scattered reads may split its call into `Finish(i, Prepare(i))`, where
//    Prepare prefetches. The CPU then keeps several items in flight.

#include "Base/Vec.h"

#include <type_traits>

namespace cudaflow {

template <class Body>
using DomainOf = std::conditional_t<std::is_invocable_v<const Body&, Index>, Index, Vec3i>;

template <class Body>
using ResultOf = std::invoke_result_t<const Body&, DomainOf<Body>>;

template <class Body>
constexpr bool IsReduction = !std::is_void_v<ResultOf<Body>>;

template <class Body, class = void>
inline constexpr bool IsLongRunning = false;
template <class Body>
inline constexpr bool IsLongRunning<Body, std::enable_if_t<Body::LongRunning>> = true;

template <class Body, class = void>
inline constexpr bool IsDivergent = false;
template <class Body>
inline constexpr bool IsDivergent<Body, std::enable_if_t<Body::Divergent>> = true;

template <class Body, class = void>
inline constexpr bool IsPipelined = false;
template <class Body>
inline constexpr bool IsPipelined<Body, std::void_t<decltype(&Body::Prepare)>> = true;

template <class T>
struct Sum {
  T Value = 0;
  CUDAFLOW_HOST_DEVICE void Merge(const Sum& other) { Value += other.Value; }
};

template <int N>
struct Sums {
  Vec<double, N> Values{};
  CUDAFLOW_HOST_DEVICE void Merge(const Sums& other) { Values = Values + other.Values; }
};

/// Of values that are 0 or more.
struct Greatest {
  double Value = 0;
  CUDAFLOW_HOST_DEVICE void Merge(const Greatest& other) { Value = Max(Value, other.Value); }
};

class Gpu;

/// Defined in Runtime/Cuda/GpuKernel.cuh, and instantiated for each body in its folder's
/// Kernels.cu. So nvcc compiles bodies and nothing else.
template <class Body>
struct GpuKernel {
  static ResultOf<Body> Run(Gpu& gpu, DomainOf<Body> domain, const Body& body);
};

} // namespace cudaflow
