#pragma once

#include "Bridge/Ranks.h"
#include "Sampling/Resample.h"
#include "Shared/GridReader.h"

namespace cudaflow {

/// What the two resampling filters do in an update. Every numeric array of the source becomes a
/// point array of the output, and vtkValidPointMask is 1 where there was data.
class Resampler {
public:
  struct Options {
    bool BlanksInvalidPoints = false;
    bool Categorical = false;
    bool FillsRealsWithNaN = false;
    std::optional<double> Tolerance{};
    bool SnapsToMesh = false;
  };

  Resampler(Update& update, const GridReader& reader, const SamplingProperties& properties,
            const Options& options);

  /// Samples at the points that `output` already has. Returns how many had data.
  Index Sample(vtkDataSet* output);
  /// Also warns if none had data.
  void Report(const bridge::SampleCounts& counts);

  const bridge::InputGrids Source;

private:
  bridge::SampledArrays ArraysOn(vtkDataSet* data) const;

  Update& Run;
  const SamplingProperties& Properties;
  Options Chosen;
  bridge::SampledArrays Arrays;
  ResampleJob Job;
};

} // namespace cudaflow
