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

} // namespace cudaflow
