#pragma once

#include "Mesh/RegularMesh.h"

namespace cudaflow {

/// The numbers are stored in users' state files.
enum class Interpolation : std::uint8_t {
  Linear = 0,
  Nearest = 1,
  /// Linear, with the 8-bit weights of a GPU's texture unit.
  TextureUnit = 2,
  /// Hermite's cubic, with each node's slope taken from the parabola through it and its neighbours.
  /// It is third order on any spacing and up to the ends, and has a continuous derivative.
  Cubic = 3,
  // These two are for the vectors that particles follow: see AnyGridEvaluator.
  /// It has no divergence anywhere, if the projection's stencil finds none.
  DivergenceFree = 4,
  /// Linear, and between the centres of the cells for vectors on those.
  CellCentres = 5,
  /// Linear, and beside missing data from the other corners. Its grid ReachesEdges.
  ToEdges = 6
};

/// The method for all else that is sampled where particles follow this one.
CUDAFLOW_HOST_DEVICE constexpr Interpolation ForSamples(Interpolation method) {
  const bool isForParticles =
      method == Interpolation::DivergenceFree || method == Interpolation::CellCentres;
  return isForParticles ? Interpolation::Linear : method;
}

/// And for their vorticity. Nearest has no slope of its own.
constexpr Interpolation ForGradients(Interpolation method) {
  return method == Interpolation::Cubic || method == Interpolation::ToEdges ? method
                                                                            : Interpolation::Linear;
}

/// Roughly, beside a linear sample.
constexpr double RelativeCost(Interpolation method) {
  return method >= Interpolation::Cubic ? 6 : method == Interpolation::TextureUnit ? 3 : 1;
}

/// The nodes along one axis that a sample reads, and their shares in its value and its derivative.
/// Slots 1 and 2 are the cell's own ends; only slots First to Last are used.
struct Taps {
  using Shares = Vec<double, 4>;

  Vec<int, 4> Node;
  Shares Weight;
  Shares Slope;
  int First;
  int Last;
};

/// One axis of a cell, and the cells on either side, measured in the coordinate that is
/// interpolated in: the axis' own, or its logarithm.
class CellSide {
public:
  CUDAFLOW_HOST_DEVICE CellSide(const RegularMesh<double>& grid, const Location<double>& cell,
                                int a)
      : Node{cell.Lo[a], cell.Lo[a], cell.Hi[a], cell.Hi[a]}, Fraction(cell.Weight[a]) {
    const MeshAxis<double>& axis = grid.Axes[a];
    if (axis.InverseSpacing == 0) {
      return;
    }
    const HeldRange& held = grid.Uniform.Held[a];
    const int own = held.PointIn(cell.Lo[a]);
    const bool periodic = axis.InversePeriod != 0;
    Width = axis.WidthOf(own);
    if (const int before = own > 0 ? own - 1 : axis.LastCell; own > 0 || periodic) {
      Node[0] = held.SlotOf(before);
      WidthBefore = axis.WidthOf(before);
    }
    if (const int after = own < axis.LastCell ? own + 1 : 0; own < axis.LastCell || periodic) {
      Node[3] = held.SlotOf(after + 1 == axis.Seam ? 0 : after + 1);
      WidthAfter = axis.WidthOf(after);
    }
    Rate = axis.IsClamped(cell.Local[a]) ? 0 : 1 / Width;
    if (axis.InterpolatesInLogarithm) {
      TakeLogarithms(cell.Corner[a] - axis.WorldZero);
    }
  }

  CUDAFLOW_HOST_DEVICE Taps TapsFor(Interpolation method) const {
    if (Width == 0) {
      return Single(1);
    }
    if (method == Interpolation::Nearest) {
      return Single(Fraction > 0.5 ? 2 : 1);
    }
    const double t =
        method == Interpolation::TextureUnit ? std::floor(256 * Fraction + 0.5) / 256 : Fraction;
    Taps taps{Node, {0, 1 - t, t, 0}, {0, -1, 1, 0}, 1, 2};
    if (method == Interpolation::Cubic) {
      Bend(taps);
    }
    taps.Slope = Rate * taps.Slope;
    return taps;
  }

  /// The quadratic whose derivative is linear between the central differences at the cell's ends.
  CUDAFLOW_HOST_DEVICE Taps QuadraticTaps() const {
    if (Width == 0) {
      return Single(1);
    }
    const auto share = [&](double beside) { return Width / (Width + beside) / 2; };
    const Taps::Shares atStart =
        WidthBefore != 0 ? Taps::Shares{-1, 0, 1, 0} : Taps::Shares{0, -1, 1, 0};
    const Taps::Shares atEnd =
        WidthAfter != 0 ? Taps::Shares{0, -1, 0, 1} : Taps::Shares{0, -1, 1, 0};
    return {Node,
            Taps::Shares{0, 0.5, 0.5, 0} + Square(Fraction) * share(WidthAfter) * atEnd -
                Square(1 - Fraction) * share(WidthBefore) * atStart,
            {},
            WidthBefore != 0 ? 0 : 1,
            WidthAfter != 0 ? 3 : 2};
  }

  /// Linear between the centres of two cells, and on beyond the last. Its nodes are cells, of which
  /// the one in slot 1 is the position's own.
  CUDAFLOW_HOST_DEVICE Taps CentreTaps() const {
    if (WidthBefore == 0 && WidthAfter == 0) {
      return Single(1);
    }
    const bool isBefore = WidthAfter == 0 || (WidthBefore != 0 && Fraction < 0.5);
    const double share =
        (2 * Fraction - 1) * Width / (isBefore ? -Width - WidthBefore : Width + WidthAfter);
    return {{Node[0], Node[1], Node[3] - 1, 0},
            {share, 1 - share, share, 0},
            {},
            isBefore ? 0 : 1,
            isBefore ? 1 : 2};
  }

private:
  CUDAFLOW_HOST_DEVICE void TakeLogarithms(double corner) {
    const double width = Log1p(Width / corner);
    Rate *= Width / (width * (corner + Fraction * Width));
    Fraction = Log1p(Fraction * Width / corner) / width;
    WidthBefore = -Log1p(-WidthBefore / corner);
    WidthAfter = Log1p(WidthAfter / (corner + Width));
    Width = width;
  }

  CUDAFLOW_HOST_DEVICE Taps Single(int slot) const { return {Node, {1, 1, 1, 1}, {}, slot, slot}; }

  /// Adds what the slopes at the cell's ends have over its chord. At an end of the axis the cell
  /// follows the one parabola that there is.
  CUDAFLOW_HOST_DEVICE void Bend(Taps& taps) const {
    Taps::Shares atStart{};
    Taps::Shares atEnd{};
    if (WidthBefore != 0) {
      const double ratio = Width / WidthBefore;
      atStart = Width / (WidthBefore + Width) * Taps::Shares{-ratio, ratio + 1, -1, 0};
      taps.First = 0;
    }
    if (WidthAfter != 0) {
      const double ratio = Width / WidthAfter;
      atEnd = Width / (Width + WidthAfter) * Taps::Shares{0, 1, -1 - ratio, ratio};
      taps.Last = 3;
    }
    atStart = WidthBefore != 0 ? atStart : -1.0 * atEnd;
    atEnd = WidthAfter != 0 ? atEnd : -1.0 * atStart;
    const double t = Fraction;
    taps.Weight = taps.Weight + t * (1 - t) * ((1 - t) * atStart - t * atEnd);
    taps.Slope = taps.Slope + (1 - t) * (1 - 3 * t) * atStart - t * (2 - 3 * t) * atEnd;
  }

  Vec<int, 4> Node;
  double Fraction;
  /// How fast Fraction grows along the axis.
  double Rate = 0;
  // Signed, and 0 where there is no cell.
  double WidthBefore = 0;
  double Width = 0;
  double WidthAfter = 0;
};

} // namespace cudaflow
