#include "Analyses/CellSeeds.h"

#include "Base/Random.h"
#include "Runtime/Algorithms.h"
#include "Runtime/CpuExecutor.h"
#include "Sampling/SampleCells.h"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace cudaflow {
namespace {

/// For a polyhedron, that of its box, in which DrawPoint draws.
double MeasureOf(const Cell& cell) {
  if (cell.IsEmpty() || cell.IsHidden) {
    return 0;
  }
  if (const Vec3d sides = cell.Bounds.Sides(); cell.IsPolyhedron()) {
    return sides[0] * sides[1] * sides[2];
  }
  const ReferenceCell reference = cell.Reference();
  const double share = reference.Linear == CellShape::Tetra     ? 1.0 / 6
                       : reference.Linear == CellShape::Pyramid ? 16.0 / 27
                       : reference.HasTriangularBase()          ? 0.5
                                                                : 1;
  const double measure = share * std::abs(Determinant(cell.Jacobian(cell.Centre())));
  return cell.IsFlat() && measure > 0 ? measure / cell.Length() : measure;
}

Vec3d DrawPoint(const Cell& cell, Vec3d r) {
  if (cell.IsPolyhedron()) {
    return cell.Bounds.Low + r * cell.Bounds.Sides();
  }
  const ReferenceCell reference = cell.Reference();
  if (reference.Linear == CellShape::Tetra) { // the gaps between sorted numbers are spread evenly
    std::sort(std::begin(r.Values), std::end(r.Values));
    r = {r[0], r[1] - r[0], r[2] - r[1]};
  } else if (reference.HasTriangularBase() && r[0] + r[1] > 1) {
    r = {1 - r[0], 1 - r[1], r[2]};
  } else if (reference.Linear == CellShape::Pyramid) {
    r[2] = 1 - std::cbrt(r[2]);
  }
  return cell.Position(reference.Clamped(r));
}

/// By a hash of their centres.
Buffer<int> ShuffleCells(Context& host, const ExplicitMeshView& mesh) {
  Buffer<std::uint32_t> keys(host, mesh.Cells.Count);
  Buffer<int> order(host, mesh.Cells.Count);
  CpuExecutor{host}(order.Size(), [&](Index i) {
    const Cell cell(mesh, static_cast<int>(i), 0);
    std::uint64_t hash = 0;
    for (int a = 0; a < 3 && !cell.IsEmpty(); ++a) {
      const double coordinate = cell.Position(cell.Centre())[a];
      std::uint64_t bits = 0;
      std::memcpy(&bits, &coordinate, sizeof(bits));
      hash = MixBits(hash, bits);
    }
    keys.Data()[i] = static_cast<std::uint32_t>(hash);
    order.Data()[i] = cell.Id;
  });
  SortByKey(host, keys, order, mesh.Cells.Count, 32);
  return order;
}

} // namespace

HostArray PlaceSeedsOnPlane(Context& host, const Mesh& mesh, const SeedPlane& plane) {
  HostArray seeds = PlaceSeedsOnPlane(host, mesh.Geometry, plane);
  auto* points = seeds.As<Vec3d>();
  const double spacing =
      mesh.Geometry.LongestSide() / Max(plane.Resolution[0], plane.Resolution[1]);
  const ResidentMesh resident(host, mesh);
  const Buffer<CellLocation> found = LocateInCells(
      host, resident.ExplicitView(), {resident.IsCurvedSurface() ? spacing / 2 : 0, 1e-3},
      Positions::Explicit(seeds.View().Values, 3, {}), seeds.Tuples, points);
  seeds.Tuples = 0;
  for (Index i = 0; i < found.Size(); ++i) {
    if (found.Data()[i].Cell >= 0) {
      points[seeds.Tuples++] = points[i];
    }
  }
  return seeds;
}

HostArray ScatterSeeds(Context& host, const Mesh& mesh, const SeedScatter& scatter) {
  scatter.Validate();
  const ResidentMesh resident(host, mesh);
  const ExplicitMeshView view = resident.ExplicitView();
  const Buffer<int> order = ShuffleCells(host, view);
  const Buffer<double> totals(host, order.Size());
  double* const first = totals.Data();
  double* const last = first + totals.Size() - 1;
  CpuExecutor{host}(order.Size(),
                    [&](Index i) { first[i] = MeasureOf(Cell(view, order.Data()[i], 0)); });
  std::partial_sum(first, last + 1, first);
  HostArray seeds = AllocateSeeds(*last > 0 ? static_cast<double>(scatter.Count) : 0);
  CpuExecutor{host}(seeds.Tuples, [&](Index i) {
    constexpr int mostDraws = 1024;
    Cell tried;
    // A point is drawn again if it misses its polyhedron, or belongs to a block that overlaps.
    for (int attempt = 0; attempt < mostDraws; ++attempt) {
      const auto draw = [&](int number) {
        return UniformRandom(scatter.Seed, 4 * (i * mostDraws + attempt) + number);
      };
      const Cell cell(view, order.Data()[std::lower_bound(first, last, draw(3) * *last) - first],
                      0);
      const Vec3d point = seeds.As<Vec3d>()[i] = DrawPoint(cell, MakeVec<3>(draw));
      if (!(cell.IsPolyhedron() || cell.NeedsSearch) ||
          CellLocator{view}.FindCell(point, tried).Cell == cell.Id) {
        break;
      }
    }
  });
  return seeds;
}

} // namespace cudaflow
