#pragma once

#include "Runtime/CpuExecutor.h"
#include "Sampling/SampleKernels.h"

namespace cudaflow {

/// Does what SampleField does, on the CPU, for listed points in a uniform grid of three dimensions.
/// A position's coordinates share a SIMD register, and its cell is prefetched some points ahead.
/// Points near a face or in missing data are left to SampleField.
template <class Voxels>
struct SampleInnerPoints {
  using PointSampler = SampleField<Voxels, true>;

  static constexpr bool LongRunning = true;
  static constexpr Index PointsPerItem = 2048;

  static bool Suits(const PointSampler& points) {
    const RegularMesh<double>& mesh = points.Sampler.Space;
    const auto isPeriodic = [&](int a) { return mesh.Uniform.Periods[a].Cells != 0; };
    return points.IsPlainlyLinear() && points.Points.AreExplicit() &&
           points.Data.Components == Voxels::Width && !mesh.HasFlatAxis && !mesh.Uniform.IsBlock &&
           !isPeriodic(0) && !isPeriodic(1) && !isPeriodic(2);
  }

  void operator()(Index item) const {
    constexpr Index ahead = 32;
    std::array<Place, ahead> places;
    const Index begin = item * PointsPerItem;
    const Index end = Min(Count, begin + PointsPerItem);
    for (Index i = begin; i < end + ahead; ++i) {
      Place& place = places[i & (ahead - 1)];
      if (i >= begin + ahead && !Sample(i - ahead, place)) {
        SampleWithCare(*General, i - ahead);
      }
      if (i < end) {
        Locate(i, place);
      }
    }
  }

  using Doubles [[gnu::vector_size(4 * sizeof(double))]] = double;
  using Ints [[gnu::vector_size(4 * sizeof(int))]] = int;

  struct Place {
    Doubles Weight;
    /// Of the cell's first corner, or -1.
    Index First;
  };

  template <class T>
  static Doubles LanesOf(const Vec3<T>& v) {
    return Doubles{static_cast<double>(v[0]), static_cast<double>(v[1]), static_cast<double>(v[2]),
                   0};
  }

  void Locate(Index i, Place& place) const {
    const UniformMesh<double>& mesh = Points.Sampler.Space.Uniform;
    const Doubles index =
        (LanesOf(Points.Points[i]) - LanesOf(mesh.Start)) * LanesOf(mesh.InverseSpacing);
    const auto isInner = (index >= 0) & (index < LanesOf(mesh.LastCell));
    place.First = -1;
    if ((isInner[0] & isInner[1] & isInner[2]) != 0) {
      const Ints lo = __builtin_convertvector(index, Ints);
      place.Weight = index - __builtin_convertvector(lo, Doubles);
      place.First = Offset(Points.Data.Size, {lo[0], lo[1], lo[2]});
      Points.Data.Prefetch({lo[0], lo[1], lo[2]});
    }
  }

  bool Sample(Index i, const Place& place) const {
    if (place.First < 0) {
      return false;
    }
    const Voxels cell{Points.Data.Data + place.First * Voxels::Width, Points.Data.Size};
    const auto value = KeptCorners<Voxels, double>::Fetch(cell, {0, 0, 0}, {1, 1, 1})
                           .Blend(Vec3d{place.Weight[0], place.Weight[1], place.Weight[2]});
    Points.Values.Store(i * Voxels::Width, value);
    if (Points.Valid != nullptr) {
      Points.Valid[i] = 1;
    }
    return IsFinite(value);
  }

  CUDAFLOW_NO_INLINE static void SampleWithCare(const PointSampler& general, Index i) {
    CpuExecutor::RunPart(0, general, i, i + 1);
  }

  PointSampler Points;
  const PointSampler* General;
  Index Count;
};

} // namespace cudaflow
