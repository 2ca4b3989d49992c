#pragma once

#include "Field/Corners.h"
#include "Field/Taps.h"
#include "Field/Voxels.h"
#include "Mesh/Blanking.h"
#include "Sampling/Positions.h"

namespace cudaflow {

/// What sampling needs of a cell.
struct Probe {
  Vec3d Weight;
  Vec3i Lo;
  Vec3i Hi;
  bool HasData;
};

/// A run of positions, and the grid in which they are looked up.
struct Probes {
  CUDAFLOW_HOST_DEVICE Location<double> Locate(Index i) const {
    return Space.Locate(Space.Local(Points[i]));
  }

  CUDAFLOW_HOST_DEVICE Probe operator[](Index i) const {
    const Vec3d position = Points[i];
    if (Space.IsUniform) {
      // This settles nearly all probes: those inside, and on the plane if the grid is flat.
      auto place = Space.Uniform.Locate(Space.Uniform.ToIndex(position));
      if (place.ExcessSquared == 0 && IsInUnitCell(place.Weight) &&
          (!Space.HasFlatAxis || Space.IsOnPlane(position)) && Space.Uniform.Holds(place)) {
        return {place.Weight, place.Lo, place.Hi, true};
      }
    }
    const Vec3d local = Space.Local(position);
    Location<double> cell = Space.Locate(local);
    const bool hasData = Hidden.FindData(Space, local, cell);
    return {cell.Weight, cell.Lo, cell.Hi, hasData};
  }

  RegularMesh<double> Space;
  Blanking Hidden;
  Positions Points;
};

/// The fast kernel: linear or nearest values at world positions.
template <class Voxels>
struct SampleField {
  static constexpr int Width = Voxels::Width;

  CUDAFLOW_HOST_DEVICE void operator()(Index i) const { Finish(i, Prepare(i)); }

  CUDAFLOW_HOST_DEVICE Probe Prepare(Index i) const {
    const Probe probe = At[i];
    if (At.Points.AreExplicit()) { // a lattice's reads are in order, and foreseen by the hardware
      Data.Prefetch(probe.Lo);
    }
    return probe;
  }

  CUDAFLOW_HOST_DEVICE void Finish(Index i, const Probe& probe) const {
    if (Valid != nullptr) {
      Valid[i] = probe.HasData ? 1 : 0;
    }
    const int components = Width == 3 ? 3 : Data.Components;
    for (int first = 0; first < components; first += Width) {
      const Index target = i * components + first;
      const Voxels voxels = Data.From(first);
      if (!probe.HasData) {
        Output.Store(target, MakeVec<Width>([&](int) { return Fill; }));
      } else if (Where == Association::Points && Method == Interpolation::Linear) {
        auto value =
            KeptCorners<Voxels, double>::Fetch(voxels, probe.Lo, probe.Hi).Blend(probe.Weight);
        if (!IsFinite(value)) {
          value = BlendOnFace(voxels, At.Space.Uniform, probe.Lo, probe.Hi, probe.Weight);
        }
        Output.Store(target, value);
      } else {
        Copy(voxels, NearestNode(probe), target);
      }
    }
  }

  CUDAFLOW_HOST_DEVICE Vec3i NearestNode(const Probe& probe) const {
    if (Where == Association::Cells) {
      return At.Space.CellIndex(probe.Lo);
    }
    return MakeVec<3>([&](int a) { return probe.Weight[a] > 0.5 ? probe.Hi[a] : probe.Lo[a]; });
  }

  CUDAFLOW_HOST_DEVICE void Copy(const Voxels& voxels, const Vec3i& node, Index target) const {
    if constexpr (std::is_same_v<Voxels, LinearVoxels<AnyValues, Width>>) {
      // Large ids would not survive the way through a double.
      if (Output.Type == ScalarType::Int64 || Output.Type == ScalarType::UInt64) {
        for (int c = 0; c < Width; ++c) {
          Output.As<std::int64_t>()[target + c] =
              voxels.Data.template As<std::int64_t>()[voxels.OffsetOf(node) + c];
        }
        return;
      }
    }
    Output.Store(target, Cast<double>(voxels.At(node)));
  }

  Probes At;
  Voxels Data;
  Association Where;
  Interpolation Method;
  double Fill;
  AnyOutput Output;
  /// Unless null, gets 1 for each probe that has data.
  std::int8_t* Valid;
};

} // namespace cudaflow
