#pragma once

#include "Base/Vec.h"

namespace cudaflow {

/// A box within an array.
struct BoxPlace {
  CUDAFLOW_HOST_DEVICE Index OffsetOf(const Vec3i& node) const {
    return Offset(ArraySize, Corner + node);
  }

  Vec3i ArraySize;
  Vec3i Corner;
};

/// Runs over the box.
struct CopyBox {
  CUDAFLOW_HOST_DEVICE void operator()(const Vec3i& node) const {
    const char* from = Source + From.OffsetOf(node) * TupleBytes;
    char* to = Target + To.OffsetOf(node) * TupleBytes;
    for (Index byte = 0; byte < TupleBytes; ++byte) {
      to[byte] = from[byte];
    }
  }

  const char* Source;
  BoxPlace From;
  char* Target;
  BoxPlace To;
  Index TupleBytes;
};

} // namespace cudaflow
