#pragma once

#include "Field/Blanking.h"
#include "Sampling/Corners.h"
#include "Sampling/Positions.h"

namespace cudaflow {

/// The numbers are stored in users' state files.
enum class Interpolation : std::uint8_t { Linear = 0, Nearest = 1 };

/// A run of positions, and the grid in which they are looked up.
struct Probes {
  CUDAFLOW_HOST_DEVICE Cell<double> Locate(Index i) const {
    return Space.Locate(Space.Local(Points[i]));
  }

  CUDAFLOW_HOST_DEVICE bool HasData(const Cell<double>& cell) const {
    return cell.Where == Whereabouts::Inside && !Hidden.Hides(Space, cell);
  }

  Locator<double> Space;
  Blanking Hidden;
  Positions Points;
};

struct MarkValidProbes {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    Valid[i] = At.HasData(At.Locate(i)) ? 1 : 0;
  }

  Probes At;
  std::int8_t* Valid;
};

template <class Voxels>
struct SampleField {
  static constexpr int Width = Voxels::Width;

  CUDAFLOW_HOST_DEVICE void operator()(Index i) const { Finish(i, Prepare(i)); }

  CUDAFLOW_HOST_DEVICE Cell<double> Prepare(Index i) const {
    const Cell<double> cell = At.Locate(i);
    Data.Prefetch(cell.Lo);
    return cell;
  }

  CUDAFLOW_HOST_DEVICE void Finish(Index i, const Cell<double>& cell) const {
    const bool valid = At.HasData(cell);
    if (Valid != nullptr) {
      Valid[i] = valid ? 1 : 0;
    }
    const int components = Width == 3 ? 3 : Data.Components;
    for (int first = 0; first < components; first += Width) {
      const auto values =
          valid ? Sample(Data.From(first), cell) : MakeVec<Width>([&](int) { return Fill; });
      CUDAFLOW_UNROLL
      for (int c = 0; c < Width; ++c) {
        Output.Store(i * components + first + c, values[c]);
      }
    }
  }

  CUDAFLOW_HOST_DEVICE Vec<double, Width> Sample(const Voxels& voxels,
                                                 const Cell<double>& cell) const {
    if (Where == Centring::Cells) {
      return Cast<double>(voxels.At(At.Space.CellIndex(cell)));
    }
    if (Method == Interpolation::Nearest) {
      return Cast<double>(voxels.At(
          MakeVec<3>([&](int a) { return cell.Weight[a] > 0.5 ? cell.Hi[a] : cell.Lo[a]; })));
    }
    return Corners<double, Width>::Fetch(voxels, cell.Lo, cell.Hi).Blend(cell.Weight);
  }

  Probes At;
  Voxels Data;
  Centring Where;
  Interpolation Method;
  double Fill;
  AnyOutput Output;
  /// Unless null, this also does the work of MarkValidProbes.
  std::int8_t* Valid;
};

} // namespace cudaflow
