#pragma once

#include "Runtime/CpuExecutor.h"

namespace cudaflow {

/// Queues a body on the context's GPU. Only a reduction waits for it.
class GpuExecutor {
public:
  static constexpr int InterleavedItems = 1; // other threads fill the waits

  explicit GpuExecutor(Context& context) : Card(*context.GetGpu()) {}

  template <class Body>
  ResultOf<Body> operator()([[maybe_unused]] DomainOf<Body> domain,
                            [[maybe_unused]] const Body& body) const {
    if constexpr (BuiltWithCuda) {
      return GpuKernel<Body>::Run(Card, domain, body);
    } else {
      __builtin_unreachable(); // no GPU can be opened in such a build
    }
  }

private:
  Gpu& Card;
};

/// Runs a body (see Body.h) on the context's device.
template <class Body>
ResultOf<Body> Launch(Context& context, DomainOf<Body> domain, const Body& body) {
  return context.OnGpu() ? GpuExecutor(context)(domain, body) : CpuExecutor(context)(domain, body);
}

/// Runs a reduction on every rank, each over its own domain, and gives all the merged result.
template <class Body>
ResultOf<Body> LaunchOnAllRanks(Context& context, DomainOf<Body> domain, const Body& body) {
  return context.Ranks().AllReduce(Launch(context, domain, body));
}

} // namespace cudaflow
