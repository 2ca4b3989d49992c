#pragma once

#include "Base/Matrix.h"
#include "Mesh/ExplicitMeshView.h"

namespace cudaflow {

/// The parametric step that moves by a world vector, given the derivatives along each axis.
CUDAFLOW_HOST_DEVICE inline Vec3d SolveStep(const Mat3d& jacobian, const Vec3d& vector) {
  const Vec3d across = Cross(jacobian[1], jacobian[2]);
  const Vec3d turned = Cross(jacobian[0], vector);
  return 1 / Dot(jacobian[0], across) *
         Vec3d{Dot(vector, across), Dot(jacobian[2], turned), -Dot(jacobian[1], turned)};
}

/// The map from a cell's parametric coordinates to the world, as its corners give it. It works with
/// offsets from the first corner, so a small cell far from the origin loses nothing.
struct CellMap {
  /// Returns the box round the corners, which is empty if one is not finite.
  CUDAFLOW_HOST_DEVICE Box LoadCorners(const ExplicitMeshView& mesh, double later) {
    const ReferenceCell reference = Reference();
    Vec<Vec3d, 8> p = mesh.CornersOf(Points, later);
    Origin = p[0];
    Box box;
    Vec3d sum{};
    const auto take = [&](int first) {
      CUDAFLOW_UNROLL
      for (int k = first; k < first + 4; ++k) {
        box.Merge({p[k], p[k]});
        p[k] = p[k] - Origin;
        sum = sum + p[k];
      }
    };
    take(0);
    SquaredLength = box.SquaredDiagonal();
    if (reference.IsSimplex()) {
      Terms = {p[1], p[2], p[3], {}, {}, {}, {}};
    } else if (reference.IsFlat()) {
      Terms = {p[1], p[3], {}, p[2] - p[1] - p[3], {}, {}, {}};
    } else {
      take(4);
      SquaredLength = box.SquaredDiagonal();
      const Vec3d twist = p[2] - p[1] - p[3];
      if (reference.HasTriangularBase()) {
        Terms = {p[1], p[2], p[3], {}, p[4] - p[1] - p[3], p[5] - p[2] - p[3], {}};
      } else { // a pyramid too, whose apex fills the last four corners
        Terms = {p[1],
                 p[3],
                 p[4],
                 twist,
                 p[5] - p[1] - p[4],
                 p[7] - p[3] - p[4],
                 p[6] - p[5] - (p[7] - p[4]) - twist};
      }
    }
    if (reference.IsFlat()) {
      Terms[2] = Length() * Normalized(Cross(Terms[0] + 0.5 * Terms[3], Terms[1] + 0.5 * Terms[3]));
    }
    return std::isfinite(sum[0] + sum[1] + sum[2]) ? box : Box{};
  }

  CUDAFLOW_HOST_DEVICE ReferenceCell Reference() const { return ReferenceCell(Points.Shape); }
  CUDAFLOW_HOST_DEVICE bool IsFlat() const { return Points.Shape <= CellShape::Quad; }
  CUDAFLOW_HOST_DEVICE bool IsAffine() const {
    return Points.Shape == CellShape::Triangle || Points.Shape == CellShape::Tetra;
  }

  /// The diagonal of its box, as in VTK.
  CUDAFLOW_HOST_DEVICE double Length() const { return std::sqrt(SquaredLength); }

  /// Drops the part of a vector that points off a flat cell.
  CUDAFLOW_HOST_DEVICE Vec3d Tangential(const Vec3d& vector) const {
    return IsFlat() ? vector - Dot(vector, Normal()) * Normal() : vector;
  }
  CUDAFLOW_HOST_DEVICE Vec3d Normal() const { return Normalized(Terms[2]); }

  /// Whether a place is in the cell, and not above or below a flat one.
  CUDAFLOW_HOST_DEVICE bool Holds(const CellPlace& place) const {
    return place.IsInside() && !(IsFlat() && std::abs(place.R[2]) > 1e-6);
  }

  /// A place's coordinates, with no height above a flat cell.
  CUDAFLOW_HOST_DEVICE Vec3d Within(const CellPlace& place) const {
    return {place.R[0], place.R[1], IsFlat() ? 0 : place.R[2]};
  }

  CUDAFLOW_HOST_DEVICE Vec3d Offset(const Vec3d& r) const {
    return r[2] * Terms[2] + r[1] * (Terms[1] + r[2] * Terms[5]) +
           r[0] * (Terms[0] + r[2] * Terms[4] + r[1] * (Terms[3] + r[2] * Terms[6]));
  }

  /// The derivatives of the position along each parametric axis.
  CUDAFLOW_HOST_DEVICE Mat3d Jacobian(const Vec3d& r) const {
    const Vec3d rs = Terms[3] + r[2] * Terms[6];
    const Vec3d alongS = Terms[1] + r[2] * Terms[5];
    return {Terms[0] + r[2] * Terms[4] + r[1] * rs, alongS + r[0] * rs,
            Terms[2] + r[1] * Terms[5] + r[0] * (Terms[4] + r[1] * Terms[6])};
  }

  CellPoints Points;
  Vec3d Origin;
  /// The factors of r, s, t, rs, rt, st and rst.
  Vec<Vec3d, 7> Terms;
  double SquaredLength;
};

/// Finds a position's coordinates in a CellMap or a Cell, by Newton's method from `r`. It goes on
/// to rounding, or until a step's square is below `shortStep`.
template <class Map>
CUDAFLOW_HOST_DEVICE CellPlace Invert(const Map& map, const Vec3d& position, Vec3d r,
                                      double shortStep = 0) {
  constexpr int mostSteps = 12;
  const Vec3d target = position - map.Origin;
  if (map.IsAffine()) {
    r = SolveStep({map.Terms[0], map.Terms[1], map.Terms[2]}, target);
  } else {
    // The miss, unlike the step, also shrinks on a collapsed edge.
    const double limit = Square(1e-13) * (map.SquaredLength + Dot(target, target));
    CUDAFLOW_NO_UNROLL
    for (int count = 0;; ++count) {
      const Vec3d miss = target - map.Offset(r);
      if (Dot(miss, miss) <= limit) {
        break;
      }
      if (count == mostSteps) {
        return {};
      }
      const Vec3d step = SolveStep(map.Jacobian(r), miss);
      r = r + step;
      if (Dot(step, step) < shortStep) {
        break;
      }
    }
  }
  CellPlace place{r, Infinity, -1};
  map.Reference().ForEachDistance(r, [&](int face, double distance) {
    place.Face = distance < place.Margin ? face : place.Face;
    place.Margin = Min(place.Margin, distance);
  });
  return std::isfinite(r[0] + r[1] + r[2]) ? place : CellPlace{};
}

/// The cells that a vector crosses, squared. For a box that is as on a grid, and it does not depend
/// on the order of the points.
template <class Map>
CUDAFLOW_HOST_DEVICE double SquaredRateIn(const Map& map, const Vec3d& r, const Vec3d& vector) {
  const ReferenceCell reference = map.Reference();
  double least = Infinity;
  // The centre's is for the neighbourhood of a collapsed edge, where the other has no bound.
  CUDAFLOW_NO_UNROLL
  for (int i = 0; i < (map.IsAffine() ? 1 : 2); ++i) {
    double sum = 0;
    reference.ForEachDistance(SolveStep(map.Jacobian(i == 0 ? r : reference.Centre()), vector),
                              [&](int face, double distance) {
                                sum += Square(distance - reference.DistanceToFace(face, {}));
                              });
    least = Min(least, sum / 2);
  }
  return least;
}

/// Whether a place that a cell holds is its alone. One on a face between linear 3-D cells belongs
/// to the cell that a fixed direction leads into, so that a lattice along the faces needs no
/// search.
CUDAFLOW_HOST_DEVICE inline bool Owns(const CellMap& map, const CellPlace& place) {
  if (place.Margin > CellPlace::Slack || map.IsFlat() || !map.Points.IsLinear()) {
    return place.Margin > CellPlace::Slack;
  }
  const ReferenceCell reference = map.Reference();
  const Vec3d step = SolveStep(map.Jacobian(place.R), map.Length() * SkewDirection());
  bool leadsIn = true;
  reference.ForEachDistance(place.R, [&](int face, double distance) {
    leadsIn = leadsIn && (distance > CellPlace::Slack || reference.DistanceToFace(face, step) >
                                                             reference.DistanceToFace(face, {}));
  });
  return leadsIn;
}

/// The cell of the last position, as a hot loop keeps it in registers. It serves the usual case
/// alone: a position a few cells away, through linear cells that no other overlaps.
///
/// `Common` may be the mesh's CommonShape. A loop that is compiled for one shape is a fifth faster.
template <CellShape Common = CellShape::Empty>
struct CellHint : CellMap {
  CUDAFLOW_HOST_DEVICE CellHint() : CellMap{} { SetCommonShape(); }

  /// Hops over the nearest face, from a cell, which a few hops cannot take round a wall. Unless
  /// `start` is null, it has coordinates nearby in that cell, and the result may be a ten
  /// millionth off. Returns an unknown place if that fails.
  CUDAFLOW_HOST_DEVICE CellPlace Approach(const ExplicitMeshView& mesh, int cell,
                                          const Vec3d& position, double later,
                                          const Vec3d* start = nullptr) {
    constexpr int mostHops = 10;
    CUDAFLOW_NO_UNROLL
    for (int hop = 0; hop < mostHops && cell >= 0; ++hop) {
      if (cell != Id || later != Later) {
        Points = mesh.Cells.PointsOf(cell);
        SetCommonShape();
        Id = cell;
        Later = later;

        IsUsual = Points.IsLinear() && !mesh.NeedsSearch(cell, Points) &&
                  !LoadCorners(mesh, later).IsEmpty();
      }
      if (!IsUsual || Dot(position - Origin, position - Origin) > 36 * SquaredLength) {
        break;
      }
      const CellPlace place =
          Invert(*this, position, hop == 0 && start != nullptr ? *start : Reference().Centre(),
                 start != nullptr ? 1e-7 : 0);
      if (Holds(place)) {
        return place;
      }
      cell = place.IsInside() || place.Margin < -6 ? -1
                                                   : mesh.Cells.Neighbour(cell, Points, place.Face);
    }
    return {};
  }

  CUDAFLOW_HOST_DEVICE void SetCommonShape() {
    if constexpr (Common != CellShape::Empty) {
      Points.Shape = Common;
      Points.Count = Reference().CornerCount();
    }
  }

  double Later = 0;
  int Id = -1;
  bool IsUsual = false;
};

} // namespace cudaflow
