#pragma once

#include "Mesh/Mesh.h"
#include "Runtime/DeviceChoice.h"
#include "Sampling/FieldSampler.h"

#include <variant>

namespace cudaflow {

struct ResampleJob {
  Mesh Source;
  std::vector<SampleRequest> Fields;
  /// A lattice, or an array of positions.
  std::variant<Lattice, ArrayView> Destination;
  /// How far outside the source a point may lie and still be valid.
  double Tolerance = 0;
  /// This and tangents need a source that is whole, and fits the device.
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
  /// Where there was no data, takes the samples of the same job on another source.
  void FillGapsFrom(Context& context, const Resampled& other);
};

Resampled Resample(Context& context, const ResampleJob& job);

/// What Resample does for a source that is split, or too large for the device.
Resampled ResampleInBricks(Context& context, const ResampleJob& job, Index total);

CostEstimate EstimateCost(const ResampleJob& job);

} // namespace cudaflow
