#include "Mesh/Mesh.h"

namespace cudaflow {
namespace {

template <class Real>
MeshAxis<Real> MakeMeshAxis(const Axis& axis, const double* coordinates, double cellSide) {
  const auto real = [](double value) { return static_cast<Real>(value); };
  const bool flat = axis.IsFlat();
  MeshAxis<Real> view{};
  view.Low = real(axis.Low());
  view.High = real(axis.High());
  view.Start = real(axis.Start);
  view.Spacing = real(axis.Spacing);
  view.InverseSpacing = real(flat ? 0 : 1 / axis.Spacing);
  view.InversePeriod = real(axis.IsPeriodic() ? 1 / (axis.High() - axis.Low()) : 0);
  if (axis.Type == Axis::Kind::Logarithmic) {
    view.InverseGrowth = real(axis.Cells() / std::log(axis.Coordinates.back() / axis.Start));
  }
  view.Rounding = real(1e-6 * (axis.Spacing != 0 ? axis.SmallestCell() : cellSide));
  view.Coordinates = coordinates;
  view.LastCell = Max(0, axis.Cells() - 1);
  view.Seam = flat ? 1 : axis.Points;
  view.Type = axis.Type;
  view.InterpolatesInLogarithm = axis.InterpolatesInLogarithm && !flat;
  // A flat grid that repeats along its normal is the same at every height.
  view.Clamps = axis.Ends != Boundary::Open && axis.Ends != Boundary::Wall;
  return view;
}

HeldRange HeldRangeOf(const Axis& axis) {
  const auto [first, count] = axis.HeldPoints();
  HeldRange range{first, axis.Points, 0, count - 1};
  if (count < axis.Points) {
    // A repeated end takes two slots, so the cubic reaches one further.
    const int margin = axis.IsPeriodic() ? 2 : 1;
    range.FirstUsable = first > 0 || axis.IsPeriodic() ? margin : 0;
    range.LastUsable = count - 2 - (first + count < axis.Points || axis.IsPeriodic() ? margin : 0);
  }
  return range;
}

} // namespace

ResidentMesh::ResidentMesh(Context& context, const Mesh& mesh)
    : Geometry(mesh.Geometry), PointFlags(context, mesh.BlankPoints.Flags),
      CellFlags(context, mesh.BlankCells.Flags), Blanks{PointFlags.Values().As<std::uint8_t>(),
                                                        CellFlags.Values().As<std::uint8_t>(),
                                                        Geometry.Size(), mesh.BlankPoints.Bits,
                                                        mesh.BlankCells.Bits},
      Source(mesh.Explicit), Cells(Source ? Source->On(context) : nullptr) {
  Geometry.Validate();
  for (int a = 0; a < 3; ++a) {
    Coordinates[a] = Buffer<double>(context, Geometry.Axes[a].Coordinates);
  }
}

ExplicitMeshView ResidentMesh::ExplicitView(const ResidentMesh* later) const {
  ExplicitMeshView view = Cells->View;
  view.Hidden = Blanks;
  if (later != nullptr && HasCellsOf(*later) && !HasPointsOf(*later)) {
    const ExplicitMeshView& next = later->Cells->View;
    view.LaterPoints = next.Points;
    view.Tree.LaterNodes = next.Tree.Nodes;
    view.Tree.LaterOrigin = next.Tree.Origin;
  }
  return view;
}

template <class Real>
RegularMesh<Real> ResidentMesh::View(double tolerance) const {
  const Mat3d toLocal = Inverse(Geometry.Direction);
  Mat3d keptRows = toLocal;
  RegularMesh<Real> view{};
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = Geometry.Axes[a];
    view.Axes[a] = MakeMeshAxis<Real>(axis, Coordinates[a].Data(), Geometry.SmallestCellSide());
    view.Axes[a].WorldZero = static_cast<Real>(-Geometry.Origin[a]);
    const MeshAxis<Real>& made = view.Axes[a];
    view.Uniform.Start[a] = made.Start;
    view.Uniform.Spacing[a] = made.Spacing;
    view.Uniform.InverseSpacing[a] = made.InverseSpacing;
    view.Uniform.LastCell[a] = made.LastCell;
    view.Uniform.Seam[a] = made.Seam;
    view.Uniform.Periods[a] = axis.IsPeriodic() ? Period::Of(axis.Cells()) : Period{};
    view.Uniform.Held[a] = HeldRangeOf(axis);
    view.Uniform.IsBlock = view.Uniform.IsBlock || axis.Held.has_value();
    keptRows[a] = axis.IsFlat() ? Vec3d{} : keptRows[a];
  }
  view.ToLocal = CastMatrix<Real>(toLocal);
  view.ToTangential = CastMatrix<Real>(
      MakeVec<3>([&](int row) { return Apply(Transpose(keptRows), Geometry.Direction[row]); }));
  // Finite, so that a position at infinity is always outside.
  view.ToleranceSquared =
      static_cast<Real>(Min<double>(Square(tolerance), std::numeric_limits<Real>::max()));
  view.CellArraySize = Geometry.Size(Association::Cells);
  view.Hidden = Blanks;
  view.ReachesEdges = Geometry.ReachesEdges;
  view.Oriented = Geometry.IsOriented();
  view.IsUniform = Geometry.IsUniform() && !view.Oriented && Blanks.IsEmpty();
  view.HasFlatAxis = Geometry.Dimension() < 3;
  return view;
}

template RegularMesh<float> ResidentMesh::View(double) const;
template RegularMesh<double> ResidentMesh::View(double) const;

} // namespace cudaflow
