#include "Solver/Denoise.h"

#include "Field/ArrayWriter.h"
#include "Partition/BlockSet.h"
#include "Solver/DenoiseKernels.h"
#include "Solver/Spline.h"

#include <map>

namespace cudaflow {
namespace {

constexpr double LeastSmoothing = 1e-3;
constexpr double MostSmoothing = 1e4;

/// The splines of three components, with the weights of their samples.
class Denoiser {
public:
  Denoiser(Context& context, const DenoiseJob& job, const FluidNodes& fluid,
           const CompactStencil& stencil, const Samples& samples)
      : Owner(context), Job(job), Fluid(fluid), Stencil(stencil), Data(samples),
        Size(fluid.View.Size), Weights(context, fluid.Count()),
        Smoothing(job.Smoothing < 0 ? 1 : Max(LeastSmoothing, job.Smoothing)) {
    Weigh(nullptr, 0);
  }

  /// An outlier is far from the median of its neighbours, or later from the fit of the others.
  void RejectOutliers() {
    constexpr int mostRounds = 5;
    const Buffer<float> distances(Owner, Fluid.Count());
    const Vec3d sums =
        Launch(Owner, Size,
               CompareWithMedian{Data, Job.Data.Geometry.Dimension(), distances.Data()})
            .Values;
    LeastOutlier =
        0.2 * std::sqrt(sums[2] / Used); // or a clean field would lose its sharp features
    Weigh(distances.Data(), 3 * std::exp(sums[0] / Max(1.0, sums[1])));
    for (int round = 0; round < mostRounds; ++round) {
      ChooseSmoothing();
      const Score score = Try(Smoothing);
      Launch(Owner, Size,
             CompareWithFit{Data, Fit(), Weights.Data(), score.Leverage, distances.Data()});
      if (Weigh(distances.Data(), 3 * std::sqrt(score.Error)) <= 1e-3 * Used) {
        return;
      }
    }
  }

  /// Goes downhill by factors of 3, and then to the lowest point of a parabola.
  void ChooseSmoothing() {
    if (Job.Smoothing >= 0) {
      return;
    }
    std::map<int, double> errors;
    const auto smoothingAt = [start = Smoothing](double rung) {
      return Clamp(start * std::pow(3, rung), LeastSmoothing, MostSmoothing);
    };
    const auto errorAt = [&](int rung) {
      return errors.count(rung) > 0 ? errors[rung] : errors[rung] = Try(smoothingAt(rung)).Error;
    };
    const double first = errorAt(0);
    const int way = errorAt(1) < first ? 1 : -1;
    int best = 0;
    while (smoothingAt(best + way) != smoothingAt(best) && errorAt(best + way) < errorAt(best)) {
      best += way;
    }
    const double bend = errorAt(best - 1) - 2 * errorAt(best) + errorAt(best + 1);
    Smoothing = smoothingAt(
        best +
        (bend > 0 ? Clamp((errorAt(best - 1) - errorAt(best + 1)) / (2 * bend), -0.5, 0.5) : 0));
  }

  /// Smooths less where a first fit bends most, which keeps peaks, and more elsewhere.
  Convergence FitAdaptively() {
    Solve(Smoothing, TrialLimits, 3);
    const FittedVectors first = Fit();
    Buffer<float> curvatures(Owner, Fluid.Count());
    const Buffer<float> halfway(Owner, Fluid.Count());
    Launch(Owner, Size,
           MeasureCurvature{Data.Round, first, 1 / Norm(first.Norms), curvatures.Data()});
    Launch(Owner, Size, AverageNeighbours{Data.Round, curvatures.Data(), halfway.Data()});
    const auto sums =
        Launch(Owner, Size, AverageNeighbours{Data.Round, halfway.Data(), curvatures.Data()})
            .Values;
    if (sums[0] > 0) {
      Launch(Owner, Fluid.Count(), CurvatureToStiffness{sums[0] / sums[1], curvatures.Data()});
      Stiffness = std::move(curvatures);
    }
    return Solve(Smoothing, Job.Limits, 3);
  }

  FittedVectors Fit() const {
    return {{X[0].Data(), X[1].Data(), X[2].Data()}, {Norms[0], Norms[1], Norms[2]}};
  }

  Context& Owner;
  const DenoiseJob& Job;
  const FluidNodes& Fluid;
  const CompactStencil& Stencil;
  Samples Data;
  Vec3i Size;
  Buffer<float> Weights;
  double Smoothing;
  double Used = 0;

private:
  static constexpr SolveLimits TrialLimits{3e-4, 100};

  struct Score {
    /// The mean squared error of predicting a sample from the others (generalised
    /// cross-validation).
    double Error;
    double Leverage;
  };

  /// Returns how many samples have changed sides.
  double Weigh(const float* distances, double limit) {
    const auto counts =
        Launch(Owner, Size, WeighSamples{Data, distances, LeastOutlier, limit, Weights.Data()})
            .Values;
    Used = counts[0];
    return counts[1];
  }

  Convergence Solve(double smoothing, const SolveLimits& limits, int components) {
    // How many there will be is not known, so each gets a share of what is left.
    const double start = std::exchange(Done, Done + 0.15 * (1 - Done));
    Spline spline(Owner, {Data.Round, Weights.Data(), Stiffness.Data(), smoothing}, Stencil,
                  Fluid.Share);
    Convergence solves;
    for (int c = 0; c < components; ++c) {
      const ProgressRange share(Owner.GetProgress(), start + (Done - start) * c / components,
                                start + (Done - start) * (c + 1) / components);
      Buffer<double> b(Owner, Fluid.Count());
      Norms[c] =
          std::sqrt(Launch(Owner, Size, SetUpSpline{Data, Weights.Data(), c, b.Data()}).Value);
      if (Norms[c] > 0) {
        solves.Merge(spline.Solve(Owner, std::move(b), Norms[c], limits, X[c]));
      }
    }
    return solves;
  }

  Score Try(double smoothing) {
    Solve(smoothing, TrialLimits, 4);
    const auto sums =
        Launch(Owner, Size, ScoreFit{Data, Fit(), X[3].Data(), Weights.Data()}).Values;
    const double leverage = Min(0.999, Norms[3] * sums[1] / Used);
    return {sums[0] / Used / Square(1 - leverage), leverage};
  }

  /// The three components, and the random signs.
  std::array<Buffer<double>, 4> X;
  std::array<double, 4> Norms{};
  Buffer<float> Stiffness;
  double LeastOutlier = 0;
  double Done = 0;
};

} // namespace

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
  Denoiser denoiser(context, job, fluid, stencil, samples);
  job.RejectsOutliers ? denoiser.RejectOutliers() : denoiser.ChooseSmoothing();
  result.Merge(denoiser.FitAdaptively());
  result.Smoothing = denoiser.Smoothing;
  result.Samples = std::llround(counts[0]);
  result.Outliers = std::llround(counts[0] - denoiser.Used);

  share.emplace(context.GetProgress(), 0.9, 1);
  result.Velocity = WriteWhole(context, job.OutputType, 3, tuples, [&](const AnyOutput& vectors) {
    const ContextMemory scratch =
        Allocate(context, job.DivergenceFree ? 3 * tuples * sizeof(double) : 0);
    const AnyOutput smooth =
        job.DivergenceFree ? AnyOutput{scratch.get(), ScalarType::Float64} : vectors;
    result.States = WriteWhole(context, ScalarType::Int32, 1, tuples, [&](const AnyOutput& states) {
      Launch(context, fluid.View.ArraySize,
             WriteFit{samples, denoiser.Fit(), denoiser.Weights.Data(), smooth, states.As<int>()});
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
