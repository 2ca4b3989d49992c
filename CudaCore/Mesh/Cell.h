#pragma once

#include "Mesh/CurvedMap.h"
#include "Mesh/Polyhedron.h"

namespace cudaflow {

/// One cell of an explicit mesh, of any shape.
class Cell : public CellMap {
public:
  Cell() = default;
  CUDAFLOW_HOST_DEVICE Cell(const ExplicitMeshView& mesh, int id, double later) {
    Load(mesh, id, later);
  }

  /// A cell with a point that is not finite comes out empty.
  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE void Load(const ExplicitMeshView& mesh, int id,
                                                    double later) {
    Mesh = &mesh;
    Points = mesh.Cells.PointsOf(id);
    Id = id;
    Later = later;
    Bounds = IsEmpty() ? Box{} : IsPolyhedron() ? LoadPolyhedron() : LoadCorners(mesh, later);
    if (!Bounds.IsEmpty() && IsCurved()) {
      Bounds = AsCurved().Widened(Bounds);
    }
    Points.Shape = Bounds.IsEmpty() ? CellShape::Empty : Points.Shape;
    IsHidden = !IsEmpty() && mesh.Hides(id, Points);
    NeedsSearch = IsHidden || (mesh.Overlapped != nullptr && mesh.Overlapped[id] != 0);
  }

  CUDAFLOW_HOST_DEVICE bool IsEmpty() const { return Points.Shape == CellShape::Empty; }
  CUDAFLOW_HOST_DEVICE bool IsPolyhedron() const { return Points.Shape == CellShape::Polyhedron; }
  CUDAFLOW_HOST_DEVICE bool IsCurved() const { return Reference().IsQuadratic && !IsPolyhedron(); }
  CUDAFLOW_HOST_DEVICE Polyhedron AsPolyhedron() const { return {*Mesh, Points, Later}; }
  CUDAFLOW_HOST_DEVICE int Neighbour(int face) const {
    return face < 0 ? -1 : Mesh->Cells.Neighbour(Id, Points, face);
  }
  CUDAFLOW_HOST_DEVICE Vec3d Point(int id) const { return Mesh->Point(id, Later); }

  CUDAFLOW_HOST_DEVICE Vec3d Centre() const {
    return IsPolyhedron() ? 0.5 * (Bounds.Low + Bounds.High) - Origin : Reference().Centre();
  }

  /// Whether a place is so near that the cell's values may be extrapolated to it.
  CUDAFLOW_HOST_DEVICE bool IsNear(const CellPlace& place) const {
    return place.Margin > -0.1 && !(IsFlat() && std::abs(place.R[2]) > 0.01);
  }

  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE Vec3d Position(const Vec3d& r) const {
    return Origin + (IsPolyhedron() ? r : Offset(r));
  }

  /// Always from the centre, so that a place does not depend on the last one.
  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE CellPlace Locate(const Vec3d& position) const {
    if (IsEmpty()) {
      return {};
    }
    if (IsPolyhedron()) {
      return AsPolyhedron().Locate(position - Origin, Length());
    }
    const Vec3d centre = Reference().Centre();
    return IsCurved() ? Invert(AsCurved(), position, centre)
                      : Invert<CellMap>(*this, position, centre);
  }

  CUDAFLOW_HOST_DEVICE Vec3d Offset(const Vec3d& r) const {
    return IsCurved() ? AsCurved().Offset(r) : CellMap::Offset(r);
  }
  CUDAFLOW_HOST_DEVICE Mat3d Jacobian(const Vec3d& r) const {
    return IsCurved() ? AsCurved().Jacobian(r) : CellMap::Jacobian(r);
  }

  CUDAFLOW_HOST_DEVICE CUDAFLOW_NO_INLINE double SquaredRate(const Vec3d& r,
                                                             const Vec3d& vector) const {
    return IsPolyhedron() ? AsPolyhedron().SquaredRate(vector) : SquaredRateIn(*this, r, vector);
  }

  const ExplicitMeshView* Mesh = nullptr;
  Box Bounds;
  double Later = 0;
  int Id = -1;
  bool IsHidden = false;
  bool NeedsSearch = false;

private:
  CUDAFLOW_HOST_DEVICE CurvedMap AsCurved() const { return {*this, *Mesh, Later}; }

  CUDAFLOW_HOST_DEVICE Box LoadPolyhedron() {
    Box box;
    Vec3d sum{};
    Points.ForEach([&](int id) {
      const Vec3d point = Point(id);
      box.Merge({point, point});
      sum = sum + point;
    });
    Origin = Point(Points.Any());
    SquaredLength = box.SquaredDiagonal();
    return IsFinite(sum) ? box : Box{};
  }
};

} // namespace cudaflow
