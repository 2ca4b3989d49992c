#pragma once

#include "Partition/PartitionedGrid.h"
#include "Runtime/DeviceChoice.h"
#include "Sampling/Sample.h"

namespace cudaflow {

struct ResampleJob {
  /// Where several have data at a point, as the levels of AMR do, the finest gives it, or the first
  /// of equally fine ones.
  std::vector<PartitionedGrid> Sources;
  /// One for each of their fields.
  std::vector<SampleRequest> Requests;
  PointSet Destination;
  /// How far outside a source a point may lie and still be valid; its ProbeTolerance unless set.
  std::optional<double> Outside{};
};

struct Resampled {
  Index CountValid(Context& context) const;

  /// As SampledTypes lists them.
  std::vector<HostArray> Arrays;
  /// Int8: 1 where the point had data, 0 where the arrays hold their fill value.
  HostArray Valid;
};

Resampled Resample(Context& context, const ResampleJob& job);

CostEstimate EstimateCost(const ResampleJob& job);

} // namespace cudaflow
