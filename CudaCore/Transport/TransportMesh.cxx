#include "Transport/TransportMesh.h"

#include "Solver/NodeLine.h"

namespace cudaflow {
namespace {

/// A grid with a point at each node, and one more where a period ends.
Grid GridOfNodes(const Grid& grid, Association association) {
  Grid nodes;
  for (int a = 0; a < 3; ++a) {
    const NodeLine line(grid.Axes[a], association);
    const int points = line.Count + (line.Periodic ? 1 : 0);
    if (line.Source.Type == Axis::Kind::Uniform) {
      nodes.Axes[a] = Axis::Uniform(points, line.Source.Spacing, line.Start());
    } else {
      std::vector<double> coordinates{line.Start()};
      for (int i = 0; i + 1 < points; ++i) {
        coordinates.push_back(coordinates.back() + line.Gap(i));
      }
      nodes.Axes[a] = Axis::FromCoordinates(std::move(coordinates));
    }
    nodes.Axes[a].Ends = line.Periodic ? Boundary::PeriodicWithRepeatedEnd : Boundary::Open;
  }
  return nodes;
}

/// Finite volumes, so that diffusion keeps the total and nothing diffuses through a face.
Neighbours NeighboursOf(const NodeLine& line, int i) {
  if (line.Count == 1) {
    return {i, i, 0, 0, 0};
  }
  const int lo = i > 0 || line.Periodic ? (i + line.Count - 1) % line.Count : i;
  const int hi = i + 1 < line.Count || line.Periodic ? (i + 1) % line.Count : i;
  const double toLo = lo != i ? std::abs(line.Gap(lo)) : 0;
  const double toHi = hi != i ? std::abs(line.Gap(i)) : 0;
  const double width = line.OnCells ? std::abs(line.CellWidth(i)) : (toLo + toHi) / 2;
  const auto inverse = [](double gap) { return gap > 0 ? 1 / gap : 0; };
  return {lo, hi, inverse(toLo) / width, inverse(toHi) / width, Max(inverse(toLo), inverse(toHi))};
}

} // namespace

TransportMesh::TransportMesh(Context& context, const Fluid& fluid)
    : Nodes(context, fluid, ResidentArray(context, fluid.Velocity.Array).Values()),
      Points(context, {GridOfNodes(fluid.Space.Geometry, fluid.Velocity.At)}) {
  std::array<std::vector<Neighbours>, 3> tables;
  for (int a = 0; a < 3; ++a) {
    const NodeLine line(fluid.Space.Geometry.Axes[a], fluid.Velocity.At);
    double most = 0;
    for (int i = 0; i < line.Count; ++i) {
      const Neighbours& beside = tables[a].emplace_back(NeighboursOf(line, i));
      most = Max(most, beside.LoWeight + beside.HiWeight);
    }
    Stiffness += most;
    Space.Size[a] = line.Count;
    const bool isOpen = line.Source.Ends == Boundary::Open && line.Count > 1;
    Space.Ends[a] = line.Periodic ? Boundary::Periodic : (isOpen ? Boundary::Open : Boundary::Wall);
  }
  Tables = AxisTables<Neighbours>(context, [&](int a) { return tables[a]; });
  const RegularMesh<double> mesh = Points.View<double>(0);
  Space.Axes = mesh.Axes;
  Space.Cells = mesh.Uniform;
  Space.Cells.Seam = Space.Size; // the point that ends a period has no node of its own
  Space.Beside = Tables.View();
}

bool TransportMesh::HasOpenFace() const {
  return Space.Ends[0] == Boundary::Open || Space.Ends[1] == Boundary::Open ||
         Space.Ends[2] == Boundary::Open;
}

FlowSpeed TransportMesh::SpeedOf(Context& context, const double* velocity) const {
  return Launch(context, Nodes.View.Size, MeasureSpeed{Space, velocity});
}

} // namespace cudaflow
