#pragma once

#include "Mesh/CellShape.h"

namespace cudaflow {

/// One of the data sets that a mesh is joined from. Ids and offsets count from each block's start.
struct CellBlock {
  CUDAFLOW_HOST_DEVICE bool IsStructured() const { return Points[0] > 0; }
  CUDAFLOW_HOST_DEVICE Vec3i Cells() const {
    return {Points[0] - 1, Points[1] - 1, Max(1, Points[2] - 1)};
  }

  /// The size of a structured block, whose cells are not listed. A flat one is flat along z.
  Vec3i Points{};
  int FirstCell = 0;
  int FirstPoint = 0;
  int FirstOffset = 0;
  int FirstSlot = 0;
};

/// The ids of a cell's points. A polyhedron's slots hold each face's size and then its ids,
/// anticlockwise from outside.
struct CellPoints {
  CUDAFLOW_HOST_DEVICE int operator[](int k) const {
    if (Slots != nullptr) {
      return First + Slots[k];
    }
    const Vec3i corner = ReferenceCell::BoxCorner(k);
    return First + corner[0] + corner[1] * Row + corner[2] * Layer;
  }

  /// Calls `visit(face)` for each number that stands for a face: in a polyhedron, its slot.
  template <class Visitor>
  CUDAFLOW_HOST_DEVICE void ForEachFace(const Visitor& visit) const {
    const bool isListed = Shape == CellShape::Polyhedron;
    const int end = isListed ? Count : ReferenceCell(Shape).FaceCount();
    CUDAFLOW_NO_UNROLL
    for (int face = 0; face < end; face += isListed ? Slots[face] + 1 : 1) {
      visit(face);
    }
  }

  template <class Visitor>
  CUDAFLOW_HOST_DEVICE void ForEachOfFace(int face, const Visitor& visit) const {
    if (Shape == CellShape::Polyhedron) {
      for (int k = 1; k <= Slots[face]; ++k) {
        visit((*this)[face + k]);
      }
      return;
    }
    const CornerList corners = ReferenceCell(Shape).FaceCorners(face);
    CUDAFLOW_UNROLL
    for (int k = 0; k < 4; ++k) {
      if (corners.Has(k)) {
        visit((*this)[corners[k]]);
      }
    }
  }

  /// A polyhedron's come once for each of their faces.
  template <class Visitor>
  CUDAFLOW_HOST_DEVICE void ForEach(const Visitor& visit) const {
    CUDAFLOW_NO_UNROLL
    for (int k = 0, face = Shape == CellShape::Polyhedron ? 0 : -1; k < Count; ++k) {
      if (k == face) {
        face += Slots[k] + 1;
      } else {
        visit((*this)[k]);
      }
    }
  }

  /// The vectors at the corners, with the last repeated up to the fourth or the eighth. No load
  /// waits for a branch, so they all wait for memory together.
  template <class To, class From>
  CUDAFLOW_HOST_DEVICE Vec<Vec3<To>, 8> Gather(const Vec3<From>* vectors) const {
    const int last = ReferenceCell(Shape).CornerCount() - 1;
    const auto at = [&](int id) { return Cast<To>(vectors[First + id]); };
    if (Slots == nullptr) {
      const int up = last > 3 ? Layer : 0;
      return {at(0),  at(1),      at(Row + 1),      at(Row),
              at(up), at(up + 1), at(up + Row + 1), at(up + Row)};
    }
    if (last <= 3) {
      return {at(Slots[0]), at(Slots[1]), at(Slots[2]), at(Slots[last]), {}, {}, {}, {}};
    }
    return MakeVec<8>([&](int k) { return at(Slots[k < 5 ? k : Min(k, last)]); });
  }

  CUDAFLOW_HOST_DEVICE bool IsLinear() const {
    return Shape != CellShape::Empty && Shape <= CellShape::Hexahedron;
  }
  CUDAFLOW_HOST_DEVICE int Any() const { return (*this)[1]; }

  /// Null in a structured block.
  const int* Slots = nullptr;
  int Count = 0;
  int First = 0;
  int Row = 0;
  int Layer = 0;
  CellShape Shape = CellShape::Empty;
};

/// The topology of an explicit mesh, as kernels see it.
struct CellSetView {
  CUDAFLOW_HOST_DEVICE const CellBlock& BlockOf(int cell) const {
    return Blocks[LastReached(0, BlockCount - 1,
                              [&](int n) { return Blocks[n].FirstCell <= cell; })];
  }

  CUDAFLOW_HOST_DEVICE CellPoints PointsOf(int cell) const {
    const CellBlock& block = BlockOf(cell);
    if (CommonSize > 0) {
      return {Connectivity + cell * CommonSize, CommonSize, block.FirstPoint, 0, 0, CommonShape};
    }
    const CellShape shape = Shapes[cell];
    if (!block.IsStructured()) {
      const int* offset = Offsets + block.FirstOffset + (cell - block.FirstCell);
      return {Connectivity + block.FirstSlot + offset[0],
              offset[1] - offset[0],
              block.FirstPoint,
              0,
              0,
              shape};
    }
    const int row = block.Points[0];
    const int layer = row * block.Points[1];
    const Vec3i node = NodeOf(block, cell);
    return {nullptr,
            ReferenceCell(shape).CornerCount(),
            block.FirstPoint + node[0] + node[1] * row + node[2] * layer,
            row,
            layer,
            shape};
  }

  /// The cell that shares the points of a face, or -1.
  CUDAFLOW_HOST_DEVICE int Neighbour(int cell, const CellPoints& points, int face) const {
    if (points.Slots != nullptr) {
      const bool isApex = points.Shape == CellShape::Pyramid && face == 5;
      return isApex ? -1 : Neighbours[points.Slots - Connectivity + face];
    }
    const CellBlock& block = BlockOf(cell);
    const Vec3i cells = block.Cells();
    const Vec3i step = MakeVec<3>([&](int a) {
      return face == 2 * a ? -1 : face == 2 * a + 1 ? 1 : 0;
    });
    const Vec3i node = NodeOf(block, cell) + step;
    const auto isIn = [&](int a) { return node[a] >= 0 && node[a] < cells[a]; };
    return isIn(0) && isIn(1) && isIn(2) ? cell + static_cast<int>(Offset(cells, step)) : -1;
  }

  const CellBlock* Blocks = nullptr;
  const CellShape* Shapes = nullptr;
  const int* Offsets = nullptr;
  const int* Connectivity = nullptr;
  /// Has the slots of Connectivity: a cell's first ones are for its faces.
  const int* Neighbours = nullptr;
  int BlockCount = 0;
  int Count = 0;
  /// Whether the cells have two dimensions.
  bool IsSurface = false;
  /// Of all cells, if they are alike.
  CellShape CommonShape = CellShape::Empty;
  /// If they are all listed too, this spares a kernel the wait for Shapes and Offsets.
  int CommonSize = 0;

private:
  CUDAFLOW_HOST_DEVICE static Vec3i NodeOf(const CellBlock& block, int cell) {
    const Vec3i cells = block.Cells();
    const int row = (cell - block.FirstCell) / cells[0];
    return {(cell - block.FirstCell) % cells[0], row % cells[1], row / cells[1]};
  }
};

} // namespace cudaflow
