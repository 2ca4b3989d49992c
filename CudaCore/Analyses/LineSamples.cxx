#include "Analyses/LineSamples.h"

#include "Analyses/OutputKernels.h"
#include "Sampling/InterpolationLaunch.h"

namespace cudaflow {

std::vector<std::size_t> ColumnsAlongLines(const TraceJob& job) {
  std::vector<std::size_t> bytes;
  bytes.reserve(job.Attributes.size() + 3);
  for (const SampleRequest& request : job.Attributes) {
    bytes.push_back(static_cast<std::size_t>(request.TupleBytes()));
  }
  if (job.Options.ComputeVorticity) {
    bytes.insert(bytes.end(), {sizeof(Vec3d), sizeof(Vec3d), sizeof(double)});
  }
  return bytes;
}

void SampleAlongLines(Context& context, const TraceJob& job, const ResidentData& flow,
                      const Positions& positions, Index count, const std::vector<void*>& columns) {
  const Probes probes{flow.Space.View<double>(job.Options.ToleranceOn(job.Space.Geometry)),
                      flow.Space.Hidden(), positions};
  const std::size_t attributes = job.Attributes.size();
  for (std::size_t a = 0; a < attributes; ++a) {
    const SampleRequest& request = job.Attributes[a];
    InterpolationLaunch{request.Method, request.Fill, {columns[a], request.ValueType()}}.RunFastest(
        context, flow.Fields[a + 1], probes, count);
  }
  if (!job.Options.ComputeVorticity) {
    return;
  }
  const ResidentField& velocity = flow.Fields[0];
  auto* velocities = static_cast<Vec3d*>(columns[attributes]);
  auto* vorticities = static_cast<Vec3d*>(columns[attributes + 1]);
  auto* angularVelocities = static_cast<double*>(columns[attributes + 2]);
  if (job.IsTrilinear()) {
    velocity.WithVectors(context, [&](const auto& run, auto voxels) {
      run(count, SampleVorticity<decltype(voxels)>{probes, voxels, velocity.At(), velocities,
                                                   vorticities, angularVelocities});
    });
    return;
  }
  // Nearest has no slope of its own.
  const Interpolation method =
      job.Options.Blend == Interpolation::Cubic ? Interpolation::Cubic : Interpolation::Linear;
  const Buffer<Mat3d> gradients(context, count);
  InterpolationLaunch{method, 0, {velocities}, {gradients.Data()}}.Run(context, velocity, probes,
                                                                       count);
  Launch(context, count,
         VorticityFromGradient{velocities, gradients.Data(), vorticities, angularVelocities});
}

} // namespace cudaflow
