#pragma once

#include "Base/Values.h"

namespace cudaflow {

/// Some consecutive points, which make one polyline.
struct PointRun {
  int First;
  int Count;
};

/// Gives each tuple of an array one of some colours. Those are for equal bins of a range, and then
/// for what is below it, above it, NaN, and what has no logarithm.
struct ColorBins {
  static constexpr int Count = 4096;
  static constexpr int CountWithOthers = Count + 4;

  CUDAFLOW_HOST_DEVICE int Of(const AnyValues& values, Index tuple) const {
    const int first = Max(0, Component);
    double value = values[tuple * Components + first];
    if (Component < 0) {
      value *= value;
      for (int c = 1; c < Components; ++c) {
        value += Square(values[tuple * Components + c]);
      }
      value = std::sqrt(value);
    }
    if (!(value >= Low && value <= High)) {
      return Count + (IsLogarithmic && value <= 0 ? 3 : value < Low ? 0 : value > High ? 1 : 2);
    }
    const double share =
        IsLogarithmic ? std::log(value / Low) / std::log(High / Low) : (value - Low) / (High - Low);
    return Min(Count - 1, static_cast<int>(Count * share));
  }

  /// A value that gets this colour.
  double ValueIn(int bin) const {
    if (bin == Count + 3) {
      return -1;
    }
    const double share = bin == Count       ? -1
                         : bin == Count + 1 ? 2
                         : bin > Count      ? NaN
                                            : (bin + 0.5) / Count;
    return IsLogarithmic ? Low * std::pow(High / Low, share) : Low + share * (High - Low);
  }

  int Components = 1;
  /// Negative for the magnitude.
  int Component = 0;
  /// Low is less, and for logarithms above 0.
  double Low = 0;
  double High = 1;
  bool IsLogarithmic = false;
};

/// A point of a polyline, ready to be drawn.
struct alignas(16) LineVertex {
  Vec3<float> Position;
  Vec3<std::uint8_t> Color;
  bool JoinsNext;
};

struct WriteVertices {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    const int line = LastReached(0, LineCount - 1, [&](int n) { return Lines[n].First <= i; });
    const PointRun run = Lines[line];
    const auto color = Values.Data != nullptr ? Colors[Bins.Of(Values, AreOnLines ? line : i)]
                                              : Vec<std::uint8_t, 4>{};
    Vertices[i] = {Cast<float>(Points.Load<3>(3 * i) - Centre),
                   {color[0], color[1], color[2]},
                   i >= run.First && i + 1 < run.First + run.Count};
  }

  AnyValues Points;
  Vec3d Centre;
  /// In the order of their points.
  const PointRun* Lines;
  int LineCount;
  /// Null for no colours.
  AnyValues Values;
  bool AreOnLines;
  ColorBins Bins;
  const Vec<std::uint8_t, 4>* Colors;
  LineVertex* Vertices;
};

} // namespace cudaflow
