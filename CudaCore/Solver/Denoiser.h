#pragma once

#include "Solver/DenoiseKernels.h"

namespace cudaflow {

/// The splines of three components, with the weights of their samples.
class Denoiser {
public:
  /// A negative `smoothing` is chosen from the data. What the arguments point to must outlive this.
  Denoiser(Context& context, const FluidNodes& fluid, const CompactStencil& stencil,
           const Samples& samples, double smoothing, const SolveLimits& limits);

  /// An outlier is far from the median of its neighbours, or later from the fit of the others.
  void RejectOutliers(int dimension);
  /// Leaves the splines fitted with it.
  void ChooseSmoothing();
  /// After one of those: smooths less where that fit bends most, which keeps peaks, and more
  /// elsewhere.
  Convergence FitAdaptively();

  FittedVectors Fit() const {
    return {{X[0].Data(), X[1].Data(), X[2].Data()}, {Norms[0], Norms[1], Norms[2]}};
  }
  const float* GetWeights() const { return Weights.Data(); }
  double GetSmoothing() const { return Smoothing; }
  double SamplesUsed() const { return Used; }

private:
  struct Score {
    /// The mean squared error of predicting a sample from the others (generalised
    /// cross-validation).
    double Error;
    double Leverage;
  };

  /// Returns how many samples have changed sides.
  double Weigh(const float* distances);
  /// Goes downhill by factors of 3, and then to the lowest point of a parabola.
  void Descend();
  Score Try(double smoothing);
  Convergence Solve(double smoothing, const SolveLimits& limits, int components,
                    bool mayEndEarly = true);

  Context& Owner;
  const FluidNodes& Fluid;
  const CompactStencil& Stencil;
  Samples Data;
  Vec3i Size;
  SolveLimits Limits;
  bool IsAutomatic;
  double Smoothing;
  Buffer<float> Weights;
  double Used = 0;
  bool HasHoles = false;
  OutlierLimits Outliers;
  /// The three components, and the random signs.
  std::array<Buffer<double>, 4> X;
  std::array<double, 4> Norms{};
  Score Last{};
  Buffer<float> Stiffness;
  double Done = 0;
};

} // namespace cudaflow
