#pragma once

#include "Unsteady/Advect.h"

namespace cudaflow {

/// Collects points on the host as they are passed, with the flow's attributes there and then: the
/// slices that hold those will be gone by the end.
class Logbook {
public:
  void Append(Context& context, const Stretch& stretch, const TrailPoint* points, Index count);

  Index Size() const { return Count; }
  const TrailPoint& operator[](Index i) const {
    return static_cast<const TrailPoint*>(Points.get())[i];
  }

  /// The attributes of the listed points, in that order.
  std::vector<HostArray> Attributes(Context& context, const Index* order, Index count) const;

private:
  void Reserve(Context& context, Index count);

  HostMemory Points;
  std::vector<HostArray> Columns;
  Index Count = 0;
  Index Capacity = 0;
};

} // namespace cudaflow
