#pragma once

#include "Field/MeshEvaluator.h"
#include "Mesh/Metric.h"

namespace cudaflow {

/// A MeshEvaluator for any storage and any Interpolation, which closes the caps at the poles too.
struct AnyGridEvaluator : MeshEvaluator<AnyVoxels, double, true> {
  using Multilinear = MeshEvaluator<AnyVoxels, double, true>;

  CUDAFLOW_HOST_DEVICE LocationStatus Evaluate(Cache& cache, const Vec3d& position,
                                               Vec3d& velocity) const {
    double share = 0;
    const Vec3d onRing = Lengths.System.CrossesPoles() ? Lengths.OnRing(position, share) : position;
    if (IsMultilinear && share == 0) {
      return Multilinear::Evaluate(cache, position, velocity);
    }
    const Interpolated found = AcrossCap(onRing, share);
    cache.Cell.Corner[0] = NaN;
    cache.Cell.InverseSize = found.InverseSize;
    velocity = Field.Space.Tangential(found.Velocity);
    return found.Status == LocationStatus::Inside && !IsFinite(velocity) ? LocationStatus::Missing
                                                                         : found.Status;
  }

  Metric Lengths;
  bool IsMultilinear;

private:
  /// Linear along the meridian, from a position on the last ring towards the one opposite.
  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE Interpolated AcrossCap(Vec3d position,
                                                                 double share) const {
    Interpolated near = ByMethod(position);
    if (share == 0 || near.Status != LocationStatus::Inside) {
      return near;
    }
    const int azimuth = Lengths.System.AzimuthAxis();
    position[azimuth] += Lengths.HalfTurn;
    Interpolated far = ByMethod(position);
    far.Velocity[azimuth] *= -1;
    far.Velocity[Lengths.System.PolarAxis()] *= -1;
    return {Lerp(near.Velocity, far.Velocity, share), near.InverseSize, far.Status};
  }

  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE Interpolated ByMethod(Vec3d position) const {
    const bool isOnCells = Field.At == Association::Cells;
    if (!isOnCells && ForSamples(Field.Method) == Field.Method) {
      return Interpolate(position);
    }
    const Location<double> cell = Field.Space.Locate(position);
    if (cell.Status != LocationStatus::Inside) {
      return {{}, {}, cell.Status};
    }
    Vec3d velocity{NaN, NaN, NaN};
    if (Field.Method == (isOnCells ? Interpolation::CellCentres : Interpolation::DivergenceFree)) {
      velocity = isOnCells ? BetweenCentres(cell) : DivergenceFree(cell);
    }
    if (!IsFinite(velocity)) { // as beside missing data
      velocity = isOnCells ? Vectors.At(Field.Space.CellIndex(cell.Lo))
                           : Field.MultilinearValue(Vectors, cell.Lo, cell.Hi, cell.Weight);
    }
    return {velocity, cell.InverseSize, cell.Status};
  }

  /// The vectors that are shown, times the areas of the faces that they cross if `AsFluxes`.
  struct ShownVoxels {
    static constexpr int Width = 3;

    CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE Vec3d At(const Vec3i& node) const {
      const RegularMesh<double>& mesh = Owner.Field.Space;
      if (!mesh.Hidden.IsEmpty() && !mesh.Shows(node, Owner.Field.At)) {
        return {NaN, NaN, NaN};
      }
      const Vec3d vector = Owner.Vectors.At(node);
      return AsFluxes ? vector * Owner.Areas(PositionOfNode(mesh, node)) : vector;
    }

    const AnyGridEvaluator& Owner;
    bool AsFluxes;
  };

  CUDAFLOW_HOST_DEVICE Vec3d Areas(const Vec3d& position) const {
    const Vec3d h = Lengths.Scales(position);
    return {h[1] * h[2], h[2] * h[0], h[0] * h[1]};
  }

  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE Vec3d Blend(const Vec3<Taps>& stencil,
                                                      bool asFluxes) const {
    Sample<3> sample;
    Interpolator::Accumulate<false>(ShownVoxels{*this, asFluxes}, stencil, sample);
    return sample.Value;
  }

  CUDAFLOW_HOST_DEVICE Vec3d BetweenCentres(const Location<double>& cell) const {
    return Blend(MakeVec<3>([&](int a) { return CellSide(Field.Space, cell, a).CentreTaps(); }),
                 false);
  }

  /// Each flux is quadratic along its own axis and linear along the others. So the divergence is
  /// the trilinear blend of the central differences at the nodes (Schroeder et al. 2022).
  CUDAFLOW_HOST_DEVICE Vec3d DivergenceFree(const Location<double>& cell) const {
    const RegularMesh<double>& mesh = Field.Space;
    const bool isCurved = Lengths.System.IsCurved();
    const Vec3d areas = Areas(cell.Local);
    if (isCurved) { // in a cell on a pole, a flux would be divided by 0
      const int azimuth = Lengths.System.AzimuthAxis();
      const double first = Lengths.Scales(PositionOfNode(mesh, cell.Lo))[azimuth];
      const double second = Lengths.Scales(PositionOfNode(mesh, cell.Hi))[azimuth];
      if (Min(first, second) < 1e-3 * Max(first, second)) {
        return {NaN, NaN, NaN};
      }
    }
    Vec3<Taps> linear;
    CUDAFLOW_NO_UNROLL
    for (int a = 0; a < 3; ++a) {
      linear[a] = CellSide(mesh, cell, a).TapsFor(Interpolation::Linear);
    }
    Vec3d local{};
    CUDAFLOW_NO_UNROLL
    for (int a = 0; a < 3; ++a) {
      Vec3<Taps> stencil = linear;
      stencil[a] = CellSide(mesh, cell, a).QuadraticTaps();
      local[a] = mesh.Local(Blend(stencil, isCurved))[a] / areas[a];
    }
    return mesh.Oriented ? Apply(Inverse(mesh.ToLocal), local) : local;
  }
};

} // namespace cudaflow
