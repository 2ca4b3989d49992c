#include "Mesh/Mesh.h"

namespace cudaflow {
namespace {

template <class Real>
MeshAxis<Real> MakeMeshAxis(const Axis& axis, const double* coordinates, double cellSide) {
  const auto real = [](double value) { return static_cast<Real>(value); };
  const bool flat = axis.IsFlat();
  MeshAxis<Real> locator{};
  locator.Low = real(axis.Low());
  locator.High = real(axis.High());
  locator.Start = real(axis.Start);
  locator.Spacing = real(axis.Spacing);
  locator.InverseSpacing = real(flat ? 0 : 1 / axis.Spacing);
  locator.InversePeriod = real(axis.IsPeriodic() ? 1 / (axis.High() - axis.Low()) : 0);
  if (axis.Type == Axis::Kind::Logarithmic) {
    locator.InverseGrowth = real(axis.Cells() / std::log(axis.Coordinates.back() / axis.Start));
  }
  locator.Rounding = real(1e-6 * (axis.Spacing != 0 ? axis.SmallestCell() : cellSide));
  locator.Coordinates = coordinates;
  locator.LastCell = Max(0, axis.Cells() - 1);
  locator.Seam = flat ? 1 : axis.Points;
  locator.Type = axis.Type;
  locator.InterpolatesInLogarithm = axis.InterpolatesInLogarithm && !flat;
  // A flat grid that repeats along its normal is the same at every height.
  locator.Clamps = axis.Ends != Boundary::Open && axis.Ends != Boundary::Wall;
  return locator;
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

ResidentMesh::ResidentMesh(Context& context, const Mesh& domain)
    : Geometry(domain.Geometry), PointFlags(context, domain.BlankPoints.Flags),
      CellFlags(context, domain.BlankCells.Flags), Blanks{PointFlags.Values().As<std::uint8_t>(),
                                                          CellFlags.Values().As<std::uint8_t>(),
                                                          Geometry.Size(), domain.BlankPoints.Bits,
                                                          domain.BlankCells.Bits} {
  Geometry.Validate();
  for (int a = 0; a < 3; ++a) {
    Coordinates[a] = Buffer<double>(context, Geometry.Axes[a].Coordinates);
  }
}

template <class Real>
RegularMesh<Real> ResidentMesh::View(double tolerance) const {
  const Mat3d toLocal = Inverse(Geometry.Direction);
  Mat3d keptRows = toLocal;
  RegularMesh<Real> locator{};
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = Geometry.Axes[a];
    locator.Axes[a] = MakeMeshAxis<Real>(axis, Coordinates[a].Data(), Geometry.SmallestCellSide());
    locator.Axes[a].WorldZero = static_cast<Real>(-Geometry.Origin[a]);
    const MeshAxis<Real>& made = locator.Axes[a];
    locator.Uniform.Start[a] = made.Start;
    locator.Uniform.Spacing[a] = made.Spacing;
    locator.Uniform.InverseSpacing[a] = made.InverseSpacing;
    locator.Uniform.LastCell[a] = made.LastCell;
    locator.Uniform.Seam[a] = made.Seam;
    locator.Uniform.Periods[a] = axis.IsPeriodic() ? Period::Of(axis.Cells()) : Period{};
    locator.Uniform.Held[a] = HeldRangeOf(axis);
    locator.Uniform.IsBlock = locator.Uniform.IsBlock || axis.Held.has_value();
    keptRows[a] = axis.IsFlat() ? Vec3d{} : keptRows[a];
  }
  locator.ToLocal = CastMatrix<Real>(toLocal);
  locator.ToTangential = CastMatrix<Real>(
      MakeVec<3>([&](int row) { return Apply(Transpose(keptRows), Geometry.Direction[row]); }));
  // Finite, so that a position at infinity is always outside.
  locator.ToleranceSquared =
      static_cast<Real>(Min<double>(Square(tolerance), std::numeric_limits<Real>::max()));
  locator.CellArraySize = Geometry.Size(Association::Cells);
  locator.Oriented = Geometry.IsOriented();
  locator.IsUniform = Geometry.IsUniform() && !locator.Oriented && Blanks.IsEmpty();
  locator.HasFlatAxis = Geometry.Dimension() < 3;
  return locator;
}

ResidentData::ResidentData(Context& context, const DataSet& data) : Space(context, data.Space) {
  Fields.reserve(data.Fields.size());
  for (std::size_t i = 0; i < data.Fields.size(); ++i) {
    // Shared here, because the cache may be off, or too small.
    const std::size_t first = FirstAlike(data.Fields, i);
    Fields.push_back(first < i ? Fields[first]
                               : ResidentField(context, data.Space.Geometry, data.Fields[i]));
  }
}

template RegularMesh<float> ResidentMesh::View(double) const;
template RegularMesh<double> ResidentMesh::View(double) const;

} // namespace cudaflow
