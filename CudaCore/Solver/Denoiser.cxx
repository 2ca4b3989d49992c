#include "Solver/Denoiser.h"

#include "Solver/SampleWindows.h"
#include "Solver/Spline.h"

#include <map>

namespace cudaflow {
namespace {

constexpr double LeastSmoothing = 1e-3;
constexpr double MostSmoothing = 1e4;
constexpr SolveLimits TrialLimits{1e-5, 100};

} // namespace

Denoiser::Denoiser(Context& context, const FluidNodes& fluid, const CompactStencil& stencil,
                   const Samples& samples, double smoothing, const SolveLimits& limits)
    : Owner(context), Fluid(fluid), Stencil(stencil), Data(samples), Size(fluid.View.Size),
      Limits(limits), IsAutomatic(smoothing < 0),
      Smoothing(IsAutomatic ? 1 : Max(LeastSmoothing, smoothing)), Weights(context, fluid.Count()) {
  Weigh(nullptr);
  HasHoles = Used < static_cast<double>(fluid.Found.FluidNodes);
}

void Denoiser::RejectOutliers(int dimension) {
  constexpr int mostRounds = 5;
  const Buffer<float> distances(Owner, Fluid.Count());
  const Vec3d sums =
      Launch(Owner, Size, CompareWithMedian{Data, dimension, distances.Data()}).Values;
  // Without the first limit, a clean field would lose its sharp features.
  Outliers = {0.2 * std::sqrt(sums[2] / Used), 3 * std::exp(sums[0] / Max(1.0, sums[1]))};
  Weigh(distances.Data());
  for (int round = 0; round < mostRounds; ++round) {
    ChooseSmoothing();
    Outliers.WeightedDistance = 3 * std::sqrt(Last.Error);
    Launch(Owner, Size,
           CompareWithFit{Data, Fit(), Weights.Data(), Last.Leverage, Outliers, distances.Data()});
    if (Weigh(distances.Data()) <= 1e-3 * Used) {
      return;
    }
  }
}

void Denoiser::ChooseSmoothing() {
  if (IsAutomatic && Used > 0 && SampleWindows::AreWorthTaking(Size)) {
    {
      const ProgressRange silent(Owner.GetProgress(), Done, Done);
      const SampleWindows windows(Owner, Data, Weights.Data());
      Denoiser trial(Owner, windows.Nodes, windows.Stencil, windows.Data, Smoothing, Limits);
      trial.Descend();
      Smoothing = trial.Smoothing;
    }
    // The windows may have missed a sharp feature, which would favour less.
    const double withLess = Try(Max(LeastSmoothing, Smoothing / 3)).Error;
    if (Try(Smoothing).Error <= (1 + 1e-4) * withLess) {
      return;
    }
  }
  if (IsAutomatic) {
    Descend();
  }
  Try(Smoothing);
}

void Denoiser::Descend() {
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
  double rung = best;
  if (smoothingAt(best) > LeastSmoothing && smoothingAt(best) < MostSmoothing) {
    const double bend = errorAt(best - 1) - 2 * errorAt(best) + errorAt(best + 1);
    rung += bend > 0 ? Clamp((errorAt(best - 1) - errorAt(best + 1)) / (2 * bend), -0.5, 0.5) : 0;
  }
  Smoothing = smoothingAt(rung);
}

Convergence Denoiser::FitAdaptively() {
  const FittedVectors first = Fit();
  Buffer<float> curvatures(Owner, Fluid.Count());
  const Buffer<float> halfway(Owner, Fluid.Count());
  Launch(Owner, Size,
         MeasureCurvature{Data.Round, first, 1 / Norm(first.Norms), curvatures.Data()});
  Launch(Owner, Size, AverageNeighbours{Data.Round, curvatures.Data(), halfway.Data()});
  const auto sums =
      Launch(Owner, Size, AverageNeighbours{Data.Round, halfway.Data(), curvatures.Data()}).Values;
  if (sums[0] > 0) {
    Launch(Owner, Fluid.Count(), CurvatureToStiffness{sums[0] / sums[1], curvatures.Data()});
    Stiffness = std::move(curvatures);
  }
  // The objective hardly sees a large hole, which must be filled all the same.
  return Solve(Smoothing, Limits, 3, !HasHoles);
}

double Denoiser::Weigh(const float* distances) {
  const auto counts =
      Launch(Owner, Size, WeighSamples{Data, distances, Outliers, Weights.Data()}).Values;
  Used = counts[0];
  return counts[1];
}

Denoiser::Score Denoiser::Try(double smoothing) {
  Solve(smoothing, TrialLimits, 4);
  const auto sums = Launch(Owner, Size, ScoreFit{Data, Fit(), X[3].Data(), Weights.Data()}).Values;
  const double leverage = Min(0.999, Norms[3] * sums[1] / Used);
  return Last = {sums[0] / Used / Square(1 - leverage), leverage};
}

Convergence Denoiser::Solve(double smoothing, const SolveLimits& limits, int components,
                            bool mayEndEarly) {
  // How many there will be is not known, so each gets a share of what is left.
  const double start = std::exchange(Done, Done + 0.15 * (1 - Done));
  Spline spline(Owner, {Data.Round, Weights.Data(), Stiffness.Data(), smoothing}, Stencil,
                Fluid.Share);
  Convergence solves;
  for (int c = 0; c < components; ++c) {
    const ProgressRange share(Owner.GetProgress(), start + (Done - start) * c / components,
                              start + (Done - start) * (c + 1) / components);
    Buffer<double> b(Owner, Fluid.Count());
    const auto sums = Launch(Owner, Size, SetUpSpline{Data, Weights.Data(), c, b.Data()}).Values;
    Norms[c] = std::sqrt(sums[0]);
    if (Norms[c] > 0) {
      solves.Merge(
          spline.Solve(Owner, std::move(b), Norms[c], mayEndEarly ? sums[1] : 0, limits, X[c]));
    }
  }
  return solves;
}

} // namespace cudaflow
