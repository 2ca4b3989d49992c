#include "Sampling/InterpolationLaunch.h"

#include "Sampling/InterpolateField.h"

namespace cudaflow {

void InterpolationLaunch::Run(Context& context, const ResidentField& source, const Probes& probes,
                              Index count) const {
  source.WithVoxels(context, [&](const auto& run, auto voxels) {
    using Voxels = decltype(voxels);
    const TangentFlow<Voxels::Width> tangents{
        {SourceTangents, source.NodeCounts(), voxels.Components}, ProbeTangents, Tangents};
    run(count, InterpolateField<Voxels>{{probes.Space, probes.Hidden, Method},
                                        probes.Points,
                                        voxels,
                                        source.At(),
                                        Fill,
                                        Values,
                                        Gradients,
                                        tangents,
                                        Valid});
  });
}

void InterpolationLaunch::RunFastest(Context& context, const ResidentField& source,
                                     const Probes& probes, Index count) const {
  const bool isSimple = Method == Interpolation::Linear || Method == Interpolation::Nearest;
  if (Gradients.Data != nullptr || Tangents.Data != nullptr || probes.Points.In != Frame::World ||
      (source.At() == Association::Points &&
       (!isSimple || probes.Space.InterpolatesInLogarithm()))) {
    Run(context, source, probes, count);
    return;
  }
  source.WithVoxels(context, [&](const auto& run, auto voxels) {
    run(count,
        SampleField<decltype(voxels)>{probes, voxels, source.At(), Method, Fill, Values, Valid});
  });
}

} // namespace cudaflow
