#pragma once

#include "Base/Random.h"
#include "Solver/SplineKernels.h"

namespace cudaflow {

/// The numbers are those of the array Outlier.
enum class SampleState : std::uint8_t { Used = 0, Outlier = 1, Absent = 2 };

/// The measured vectors at a fluid's nodes.
struct Samples {
  CUDAFLOW_HOST_DEVICE double ConfidenceAt(const Vec3i& node) const {
    return Confidence.Data != nullptr ? ConfidenceScale * Round.On.Value(Confidence, node, 0, 1)
                                      : 1;
  }

  CUDAFLOW_HOST_DEVICE Vec3d At(const Vec3i& node) const { return Round.On.Vector(Velocity, node); }

  /// Whether there is one, even if it is an outlier.
  CUDAFLOW_HOST_DEVICE bool Has(const Vec3i& node) const {
    return Round.IsFluid(node) && IsFinite(At(node)) && ConfidenceAt(node) > 0 &&
           ConfidenceAt(node) < Infinity;
  }

  /// Sets `other` to one of the 27 nodes round this one. Returns whether that has a sample.
  CUDAFLOW_HOST_DEVICE bool HasAt(const Vec3i& node, const Vec3i& way, Vec3i& other) const {
    other = node;
    bool exists = true;
    for (int a = 0; a < 3; ++a) {
      const FluidNeighbours::Step step = Round.AnyFrom(other, a, way[a] > 0);
      exists = exists && (way[a] == 0 || step.Exists());
      other = way[a] == 0 ? other : step.Node;
    }
    return exists && Has(other);
  }

  /// Whether several neighbours depart from the expected vector in the way that this sample does,
  /// as they do in a thin jet. With `weights`, only those that have one count.
  CUDAFLOW_HOST_DEVICE bool IsCoherent(const Vec3i& node, const Vec3d& expected,
                                       const float* weights = nullptr) const {
    const Vec3d own = At(node) - expected;
    int alike = 0; // itself too, if it counts
    CUDAFLOW_NO_UNROLL
    for (int place = 0; place < 27; ++place) {
      if (Vec3i other{}; HasAt(node, NodeAt({3, 3, 3}, place) - Vec3i{1, 1, 1}, other) &&
                         (weights == nullptr || weights[Round.At(other)] > 0)) {
        const Vec3d theirs = At(other) - expected;
        alike += Dot(own, theirs) > Max(0.98 * Norm(theirs), 0.3 * Norm(own)) * Norm(own) ? 1 : 0;
      }
    }
    return alike >= 5;
  }

  FluidNeighbours Round;
  AnyValues Velocity;
  AnyValues Confidence;
  double ConfidenceScale;
};

/// A spline for each component, as ConjugateGradients leaves it.
struct FittedVectors {
  CUDAFLOW_HOST_DEVICE Vec3d At(Index i) const {
    return MakeVec<3>([&](int c) { return Norms[c] > 0 ? Norms[c] * X[c][i] : 0; });
  }

  Vec3<const double*> X;
  Vec3d Norms;
};

/// An outlier is beyond both.
struct OutlierLimits {
  CUDAFLOW_HOST_DEVICE bool Rejects(double distance, double confidence) const {
    return distance > Distance && distance * std::sqrt(confidence) > WeightedDistance;
  }

  double Distance = 0;
  double WeightedDistance = 0;
};

/// Returns how many samples there are, and the sum of their confidences.
struct CountSamples {
  CUDAFLOW_HOST_DEVICE Sums<2> operator()(const Vec3i& node) const {
    return Data.Has(node) ? Sums<2>{{1, Data.ConfidenceAt(node)}} : Sums<2>{};
  }

  Samples Data;
};

/// Writes each sample's distance from the median of its neighbours, or 0 if it is coherent. Returns
/// the sums of the logarithms of those that are not 0, their number, and the squares of the
/// medians.
struct CompareWithMedian {
  static constexpr int MostNeighbours = 14;

  CUDAFLOW_HOST_DEVICE static double Median(const Vec<Vec3<float>, MostNeighbours>& values,
                                            int count, int c) {
    double sum = 0;
    for (int i = 0; i < count; ++i) {
      int rank = 0;
      for (int j = 0; j < count; ++j) {
        rank += values[j][c] < values[i][c] || (values[j][c] == values[i][c] && j < i) ? 1 : 0;
      }
      sum += ((rank == (count - 1) / 2 ? 0.5 : 0) + (rank == count / 2 ? 0.5 : 0)) * values[i][c];
    }
    return sum;
  }

  CUDAFLOW_HOST_DEVICE Sums<3> operator()(const Vec3i& node) const {
    Distances[Data.Round.At(node)] = 0;
    if (!Data.Has(node)) {
      return {};
    }
    // Those across a face and across a corner, relative to this one.
    Vec<Vec3<float>, MostNeighbours> differences{};
    const Vec3d own = Data.At(node);
    int count = 0;
    CUDAFLOW_NO_UNROLL
    for (int place = 0; place < 27; ++place) {
      const Vec3i way = NodeAt({3, 3, 3}, place) - Vec3i{1, 1, 1};
      const int moves = Dot(way, way);
      if (Vec3i other{}; (moves == 1 || moves == Dimension) && Data.HasAt(node, way, other)) {
        differences[count++] = Cast<float>(Data.At(other) - own);
      }
    }
    const Vec3d toMedian = MakeVec<3>([&](int c) { return Median(differences, count, c); });
    const double distance = count > 2 ? Norm(toMedian) : 0;
    Distances[Data.Round.At(node)] =
        Data.IsCoherent(node, own + toMedian) ? 0 : static_cast<float>(distance);
    return {{distance > 0 ? std::log(distance) : 0, distance > 0 ? 1.0 : 0,
             Dot(own + toMedian, own + toMedian)}};
  }

  Samples Data;
  int Dimension;
  float* Distances;
};

/// The same from a fit, as it would be had the fit not used that sample, or 0 if it is near.
struct CompareWithFit {
  CUDAFLOW_HOST_DEVICE void operator()(const Vec3i& node) const {
    const Index i = Data.Round.At(node);
    const double residual = Data.Has(node) ? Norm(Data.At(node) - Fit.At(i)) : 0;
    const double distance = Weights[i] > 0 ? residual / (1 - Leverage) : residual;
    const bool isFar = distance > 0 && Limits.Rejects(distance, Data.ConfidenceAt(node));
    Distances[i] =
        isFar && !Data.IsCoherent(node, Fit.At(i), Weights) ? static_cast<float>(distance) : 0;
  }

  Samples Data;
  FittedVectors Fit;
  const float* Weights;
  /// The mean share that a sample has in its own fit.
  double Leverage;
  OutlierLimits Limits;
  float* Distances;
};

/// Gives outliers no weight. Returns how many samples are used, and how many have changed sides.
struct WeighSamples {
  CUDAFLOW_HOST_DEVICE Sums<2> operator()(const Vec3i& node) const {
    const Index i = Data.Round.At(node);
    const double confidence = Data.Has(node) ? Data.ConfidenceAt(node) : 0;
    const bool isOutlier = Distances != nullptr && Limits.Rejects(Distances[i], confidence);
    const auto weight = static_cast<float>(isOutlier ? 0 : confidence);
    const bool hasChanged = Distances != nullptr && (weight > 0) != (Weights[i] > 0);
    Weights[i] = weight;
    return {{weight > 0 ? 1.0 : 0, hasChanged ? 1.0 : 0}};
  }

  Samples Data;
  /// Null at first.
  const float* Distances;
  OutlierLimits Limits;
  float* Weights;
};

/// 1 or -1, as if at random.
CUDAFLOW_HOST_DEVICE inline double RandomSign(Index i) {
  return (MixBits(0, i) >> 63U) != 0 ? 1 : -1;
}

/// The right-hand side for a component, or after those for RandomSign. Returns its square, and
/// the weighted square of the sample.
struct SetUpSpline {
  CUDAFLOW_HOST_DEVICE Sums<2> operator()(const Vec3i& node) const {
    const Index i = Data.Round.At(node);
    const double sample = Weights[i] <= 0 ? 0
                          : Component < 3 ? Data.Round.On.Value(Data.Velocity, node, Component)
                                          : RandomSign(i);
    B[i] = Weights[i] * sample;
    return {{B[i] * B[i], B[i] * sample}};
  }

  Samples Data;
  const float* Weights;
  int Component;
  double* B;
};

/// Returns the weighted squares of the residuals, and the random signs times their own fit. That
/// estimates the trace of the smoother (Hutchinson 1989).
struct ScoreFit {
  CUDAFLOW_HOST_DEVICE Sums<2> operator()(const Vec3i& node) const {
    const Index i = Data.Round.At(node);
    if (Weights[i] <= 0) {
      return {};
    }
    const Vec3d residual = Data.At(node) - Fit.At(i);
    return {{Weights[i] * Dot(residual, residual), RandomSign(i) * FitOfSigns[i]}};
  }

  Samples Data;
  FittedVectors Fit;
  const double* FitOfSigns;
  const float* Weights;
};

/// The mean squared second difference of a fit at each node, or NaN where there is none.
struct MeasureCurvature {
  CUDAFLOW_HOST_DEVICE void operator()(const Vec3i& node) const {
    double sum = 0;
    int count = 0;
    for (int c = 0; c < 3 && Round.IsFluid(node); ++c) {
      if (Fit.Norms[c] > 0) {
        VisitSecondDifferences(Round, Fit.X[c], node, [&](int, bool, double difference, double) {
          sum += Square(Scale * Fit.Norms[c] * difference);
          ++count;
        });
      }
    }
    Curvatures[Round.At(node)] = static_cast<float>(count > 0 ? sum / count : NaN);
  }

  FluidNeighbours Round;
  FittedVectors Fit;
  double Scale;
  float* Curvatures;
};

/// The mean of a node's value and its neighbours', less any NaN. Returns their sum and number.
struct AverageNeighbours {
  CUDAFLOW_HOST_DEVICE Sums<2> operator()(const Vec3i& node) const {
    float sum = 0;
    float count = 0;
    const auto add = [&](const Vec3i& at) {
      const float value = Values[Round.At(at)];
      sum += std::isnan(value) ? 0 : value;
      count += std::isnan(value) ? 0 : 1;
    };
    if (Round.IsFluid(node)) {
      add(node);
      Round.Visit(node, [&](int /*axis*/, const FluidNeighbours::Step& step) { add(step.Node); });
    }
    Means[Round.At(node)] = count > 0 ? sum / count : static_cast<float>(NaN);
    return count > 0 ? Sums<2>{{sum / count, 1}} : Sums<2>{};
  }

  FluidNeighbours Round;
  const float* Values;
  float* Means;
};

/// In place: 1 at the mean curvature, less where the flow bends more, and at most 11.
struct CurvatureToStiffness {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    Values[i] = std::isnan(Values[i]) ? 1 : static_cast<float>(1.1 / (0.1 + Values[i] / Mean));
  }

  double Mean;
  float* Values;
};

/// Runs over the output arrays.
struct WriteFit {
  CUDAFLOW_HOST_DEVICE void operator()(const Vec3i& item) const {
    const StencilView& on = Data.Round.On;
    const Vec3i node = on.NodeOf(item);
    const Index i = Data.Round.At(node);
    const bool isFluid = Data.Round.IsFluid(node);
    const SampleState unused = Data.Has(node) ? SampleState::Outlier : SampleState::Absent;
    Vectors.Store(3 * Offset(on.ArraySize, item), isFluid ? Fit.At(i) : Vec3d{NaN, NaN, NaN});
    States[Offset(on.ArraySize, item)] =
        static_cast<int>(Weights[i] <= 0 ? unused : SampleState::Used);
  }

  Samples Data;
  FittedVectors Fit;
  const float* Weights;
  AnyOutput Vectors;
  int* States;
};

} // namespace cudaflow
