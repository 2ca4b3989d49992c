#include "Solver/Denoise.h"

#include "Field/ArrayWriter.h"
#include "Partition/BlockSet.h"
#include "Solver/Denoiser.h"

namespace cudaflow {

Denoised Denoise(Context& context, const DenoiseJob& job) {
  if (!(job.Smoothing < Infinity)) {
    throw Error("Smoothing must be a number, or -1 for automatic, but is ", job.Smoothing, '.');
  }
  const ProfilerRange range("Denoise");
  const JoinedGrid data(context, job.Data);
  const Fluid whole(data, job.Options);
  const Index tuples = whole.Velocity.Array.Tuples;
  constexpr double workspaceBytes = 180;
  RequireSolvable(context, job, tuples, workspaceBytes, 4);
  const bool hasConfidence = data.Fields.size() > job.Options.FieldCount();
  const ResidentArray velocity(context, whole.Velocity.Array);
  const ResidentArray confidence(context, hasConfidence ? data.Fields.back().Array : ArrayView{});
  const FluidNodes fluid(context, whole, {}); // with the holes
  const CompactStencil stencil(context, whole, fluid);

  Samples samples{stencil.View, velocity.Values(), confidence.Values(), 1};
  const auto counts = Launch(context, fluid.View.Size, CountSamples{samples}).Values;
  if (counts[0] == 0) {
    throw Error("There is nothing to denoise: no point in the mask has both finite vectors and a "
                "confidence above 0. Check Mask, Mask Threshold and Confidence.");
  }
  samples.ConfidenceScale = counts[0] / counts[1];

  Denoised result;
  std::optional<ProgressRange> share(std::in_place, context.GetProgress(), 0, 0.9);
  Denoiser denoiser(context, fluid, stencil, samples, job.Smoothing, job.Limits);
  job.RejectsOutliers ? denoiser.RejectOutliers(job.Data.Geometry.Dimension())
                      : denoiser.ChooseSmoothing();
  result.Merge(denoiser.FitAdaptively());
  result.Smoothing = denoiser.GetSmoothing();
  result.Samples = std::llround(counts[0]);
  result.Outliers = std::llround(counts[0] - denoiser.SamplesUsed());

  share.emplace(context.GetProgress(), 0.9, 1);
  result.Velocity = WriteWhole(context, job.OutputType, 3, tuples, [&](const AnyOutput& vectors) {
    const ContextMemory scratch =
        Allocate(context, job.DivergenceFree ? 3 * tuples * sizeof(double) : 0);
    const AnyOutput smooth =
        job.DivergenceFree ? AnyOutput{scratch.get(), ScalarType::Float64} : vectors;
    result.States = WriteWhole(context, ScalarType::Int32, 1, tuples, [&](const AnyOutput& states) {
      Launch(context, fluid.View.ArraySize,
             WriteFit{samples, denoiser.Fit(), denoiser.GetWeights(), smooth, states.As<int>()});
    });
    if (job.DivergenceFree) {
      Projector projector(context, fluid, fluid.View);
      result.Merge(projector.Solve(context, smooth.Values(),
                                   Norm(denoiser.Fit().Norms) / std::sqrt(counts[0]), job.Limits));
      projector.Subtract(context, smooth.Values(), vectors);
    }
  });
  return result;
}

} // namespace cudaflow
