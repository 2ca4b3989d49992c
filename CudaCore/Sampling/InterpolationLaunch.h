#pragma once

#include "Field/ResidentField.h"
#include "Sampling/SampleKernels.h"

namespace cudaflow {

/// Samples a field into memory where the kernels run. Null outputs, other than Values, are left
/// out.
struct InterpolationLaunch {
  void Run(Context& context, const ResidentField& source, const Probes& probes, Index count) const;
  /// As Run, by SampleField if that can do it, which rounds differently.
  void RunFastest(Context& context, const ResidentField& source, const Probes& probes,
                  Index count) const;

  Interpolation Method = Interpolation::Linear;
  double Fill = 0;
  AnyOutput Values;
  AnyOutput Gradients{};
  AnyOutput Tangents{};
  AnyValues SourceTangents{};
  AnyValues ProbeTangents{};
  std::int8_t* Valid = nullptr;
};

} // namespace cudaflow
