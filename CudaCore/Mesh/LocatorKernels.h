#pragma once

#include "Base/Random.h"
#include "Mesh/Cell.h"
#include "Runtime/Body.h"

namespace cudaflow {

// The kernels that build an explicit mesh's search structure.

/// Names a face by its points, in any order.
struct FaceName {
  CUDAFLOW_HOST_DEVICE FaceName(const CellPoints& points, int face) {
    points.ForEachOfFace(face, [&](int id) {
      Hash += MixBits(0, id);
      LeastPoint = Min(LeastPoint, static_cast<unsigned>(id));
    });
  }

  std::uint64_t Hash = 0;
  unsigned LeastPoint = ~0U;
};

/// Counts the listed faces whose least point is even (Half is 0) or odd (1).
struct CountFaces {
  CUDAFLOW_HOST_DEVICE void operator()(Index cell) const {
    const CellPoints points = Cells.PointsOf(static_cast<int>(cell));
    Index count = 0;
    points.ForEachFace(
        [&](int face) { count += FaceName(points, face).LeastPoint % 2 == Half ? 1 : 0; });
    Counts[cell] = points.Slots != nullptr ? count : 0;
  }

  CellSetView Cells;
  unsigned Half;
  Index* Counts;
};

/// Gives each of those a key that sorts it beside its twin, and by its place in the mesh. Until
/// they are matched, the faces' slots hold their own cells.
struct ListFaces {
  CUDAFLOW_HOST_DEVICE void operator()(Index cell) const {
    const CellPoints points = Cells.PointsOf(static_cast<int>(cell));
    if (points.Slots == nullptr) {
      return;
    }
    Index place = Starts[cell];
    points.ForEachFace([&](int face) {
      const FaceName name(points, face);
      if (name.LeastPoint % 2 != Half) {
        return;
      }
      Keys[place] =
          (name.LeastPoint << HashBits) | static_cast<unsigned>(name.Hash >> (64 - HashBits));
      Slots[place] = static_cast<int>(points.Slots - Cells.Connectivity) + face;
      Neighbours[Slots[place++]] = static_cast<int>(cell);
    });
  }

  CellSetView Cells;
  unsigned Half;
  const Index* Starts;
  int HashBits;
  std::uint32_t* Keys;
  int* Slots;
  int* Neighbours;
};

/// The first of each run of equal keys pairs the faces in it. A face that more than two cells share
/// gets no neighbour.
struct MatchFaces {
  static constexpr int LongestRun = 16;

  CUDAFLOW_HOST_DEVICE void operator()(Index first) const {
    if (first > 0 && Keys[first - 1] == Keys[first]) {
      return;
    }
    int size = 0;
    int cells[LongestRun];
    std::uint64_t hashes[LongestRun];
    for (; first + size < Count && Keys[first + size] == Keys[first]; ++size) {
      const int slot = Slots[first + size];
      if (size < LongestRun) {
        cells[size] = Neighbours[slot];
        const CellPoints points = Cells.PointsOf(cells[size]);
        hashes[size] =
            FaceName(points, slot - static_cast<int>(points.Slots - Cells.Connectivity)).Hash;
      }
      Neighbours[slot] = -1;
    }
    for (int i = 0; i < size && size <= LongestRun; ++i) {
      int twins = 0;
      int twin = -1;
      for (int j = 0; j < size; ++j) {
        if (j != i && hashes[j] == hashes[i]) {
          ++twins;
          twin = cells[j];
        }
      }
      Neighbours[Slots[first + i]] = twins == 1 ? twin : -1;
    }
  }

  CellSetView Cells;
  const std::uint32_t* Keys;
  const int* Slots;
  Index Count;
  int* Neighbours;
};

/// The place of each cell's centre on a Hilbert curve (Skilling, 2004), in two halves.
struct ComputeHilbertKeys {
  static constexpr int BitsPerAxis = 21;

  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    const Cell cell(Mesh, static_cast<int>(i), 0);
    const Vec3d centre = Scale * (0.5 * (cell.Bounds.Low + cell.Bounds.High) - Low);
    auto x = MakeVec<3>([&](int a) {
      return static_cast<unsigned>(Clamp(centre[a], 0.0, 1.0) * ((1U << BitsPerAxis) - 1));
    });
    std::uint64_t key = 0;
    for (int bit = BitsPerAxis - 1; bit >= 0; --bit) {
      const unsigned below = (1U << bit) - 1;
      CUDAFLOW_UNROLL
      for (int a = 0; a < 3; ++a) {
        const unsigned isSet = (x[a] >> bit) & 1U;
        const unsigned swapped = (x[0] ^ x[a]) & below & (isSet - 1);
        x[0] ^= swapped | (below & (0 - isSet));
        x[a] ^= swapped;
        key = 2 * key + ((key & 1U) ^ isSet); // from the Gray code
      }
    }
    LowKeys[i] = static_cast<std::uint32_t>(key);
    HighKeys[i] = static_cast<std::uint32_t>(key >> 32U);
    Order[i] = static_cast<int>(i);
  }

  ExplicitMeshView Mesh;
  Vec3d Low;
  double Scale;
  std::uint32_t* LowKeys;
  std::uint32_t* HighKeys;
  int* Order;
};

struct GatherKeys {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const { Gathered[i] = Keys[Order[i]]; }

  const std::uint32_t* Keys;
  const int* Order;
  std::uint32_t* Gathered;
};

/// Fills one level of the tree from the one below. Returns one over the least thickness of a cell
/// that is not collapsed.
struct FitNodes {
  CUDAFLOW_HOST_DEVICE Greatest operator()(Index number) const {
    const CellTree& tree = Mesh.Tree;
    Box box;
    int firstCell = tree.CellCount;
    Greatest thinness;
    CUDAFLOW_NO_UNROLL
    for (Index child = number * CellTree::Fanout;
         child < Min<Index>(Children, (number + 1) * CellTree::Fanout); ++child) {
      if (Level > 0) {
        const CellTree::Node& node = tree.Nodes[tree.LevelStarts[Level - 1] + child];
        box.Merge({Cast<double>(node.Low), Cast<double>(node.High)});
        firstCell = Min(firstCell, node.FirstCell);
      } else if (const Cell cell(Mesh, tree.Order[child], 0); !cell.IsEmpty()) {
        const auto pad = [&](int a) {
          const double farthest = Max(std::abs(cell.Bounds.Low[a] - tree.Origin[a]),
                                      std::abs(cell.Bounds.High[a] - tree.Origin[a]));
          return 1.2e-7 * farthest + 1e-6 * cell.Length() + 1e-44; // more than a float's rounding
        };
        box.Merge({cell.Bounds.Low - tree.Origin - MakeVec<3>(pad),
                   cell.Bounds.High - tree.Origin + MakeVec<3>(pad)});
        firstCell = Min(firstCell, cell.Id);
        thinness.Merge(ThinnessOf(cell));
      }
    }
    Nodes[tree.LevelStarts[Level] + number] = {Cast<float>(box.Low), Cast<float>(box.High),
                                               firstCell};
    return thinness;
  }

  CUDAFLOW_HOST_DEVICE static Greatest ThinnessOf(const Cell& cell) {
    double rate = 0;
    if (cell.IsPolyhedron()) {
      CUDAFLOW_NO_UNROLL
      for (int a = 0; a < 3; ++a) {
        rate = Max(rate, cell.SquaredRate({}, ReferenceCell::Along(a)));
      }
    } else {
      const Mat3d inverse = Transpose(Inverse(cell.Jacobian(cell.Centre())));
      rate = Max(Dot(inverse[0], inverse[0]),
                 Max(Dot(inverse[1], inverse[1]), Dot(inverse[2], inverse[2])));
    }
    return {rate * cell.Bounds.SquaredDiagonal() < 1e20 ? std::sqrt(rate) : 0};
  }

  ExplicitMeshView Mesh;
  int Level;
  int Children;
  CellTree::Node* Nodes;
};

/// Flags the cells whose boxes those of an earlier block reach into.
struct FlagOverlaps {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    Cell cell(Mesh, static_cast<int>(i), 0);
    const int firstOfBlock = Mesh.Cells.BlockOf(cell.Id).FirstCell;
    const Vec3d inset = 1e-5 * cell.Bounds.Sides();
    const Box inner{cell.Bounds.Low + inset, cell.Bounds.High - inset};
    const Vec3<float> low = Mesh.Tree.Local(inner.Low, 0);
    const Vec3<float> high = Mesh.Tree.Local(inner.High, 0);
    const auto passes = [&](const CellTree::Node& node) {
      return node.FirstCell < firstOfBlock && node.Meets(low, high);
    };
    bool isOverlapped = false;
    CellTree::Traversal others(Mesh.Tree, 0);
    for (int id = 0; !isOverlapped && (id = others.Next(passes)) >= 0;) {
      cell.Load(Mesh, id, 0);
      isOverlapped = id < firstOfBlock && cell.Bounds.Meets(inner);
    }
    Flags[i] = isOverlapped ? 1 : 0;
  }

  ExplicitMeshView Mesh;
  std::uint8_t* Flags;
};

} // namespace cudaflow
