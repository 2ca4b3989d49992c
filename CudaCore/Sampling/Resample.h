#pragma once

#include "Field/ResidentGrid.h"
#include "Runtime/DeviceChoice.h"
#include "Sampling/FieldSampler.h"

#include <variant>

namespace cudaflow {

struct ResampleJob {
  Domain Source;
  std::vector<SampleRequest> Fields;
  /// A lattice, or an array of positions.
  std::variant<Lattice, ArrayView> Destination;
  /// How far outside the source a point may lie and still be valid.
  double Tolerance = 0;
  Frame DestinationFrame = Frame::World;
  /// The forward-mode derivatives of the destination's world positions, for fields with a Tangent.
  std::optional<ArrayView> DestinationTangents{};
};

struct Resampled {
  /// All three are in the order of the job's fields, and empty where they were not asked for.
  std::vector<HostArray> Fields;
  std::vector<HostArray> Gradients;
  std::vector<HostArray> Tangents;
  /// Int8: 1 where the point had data, 0 where the fields hold their fill value.
  HostArray Valid;

  Index CountValid(Context& context) const;
};

Resampled Resample(Context& context, const ResampleJob& job);

Workload Forecast(const ResampleJob& job);

} // namespace cudaflow
