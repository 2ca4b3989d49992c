#pragma once

#include "Analyses/Advect.h"

namespace cudaflow {

constexpr const char* HowToShrinkPaths =
    "Use fewer seeds or arrays, a shorter time, or a longer Time Step.";

/// Collects points as they are passed, with the flow's attributes there and then: the slices that
/// hold those will be gone by the end. It stays where the kernels run.
struct Logbook {
  struct Column {
    std::size_t TupleBytes() const { return Components * SizeOf(Type); }

    ScalarType Type;
    int Components;
    Buffer<char> Bytes;
  };

  void Append(Context& context, const Stretch& stretch, const TrailPoint* points, Index count);

  Index Count = 0;
  Buffer<TrailPoint> Points;
  std::vector<Column> Attributes;

private:
  void Reserve(Context& context, Index count);
};

} // namespace cudaflow
