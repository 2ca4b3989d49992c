#pragma once

#include "Base/Box.h"

namespace cudaflow {

/// A packed Hilbert R-tree: the cells in the order of a Hilbert curve, a box round each four of
/// them, a box round each four of those, and so on.
struct CellTree {
  static constexpr int Fanout = 4;

  struct Node {
    CUDAFLOW_HOST_DEVICE bool Meets(const Vec3<float>& low, const Vec3<float>& high) const {
      const auto along = [&](int a) { return int{Low[a] <= high[a]} & int{High[a] >= low[a]}; };
      return (along(0) & along(1) & along(2)) != 0; // with no branch, the loads wait together
    }

    /// Relative to the tree's origin, and rounded outwards.
    Vec3<float> Low;
    Vec3<float> High;
    /// The least id below it.
    int FirstCell;
  };

  /// Visits the cells of the leaves that are reached through nodes that pass a test.
  class Traversal {
  public:
    /// `later` is the share of the later boxes, if the mesh moves.
    CUDAFLOW_HOST_DEVICE Traversal(const CellTree& tree, double later)
        : Tree(tree), Later(later), Level(tree.Levels) {}

    /// -1 at the end. The test is `passes(node)`.
    template <class Test>
    CUDAFLOW_HOST_DEVICE int Next(const Test& passes) {
      while (Place == End) {
        if (Pending == 0) {
          return -1;
        }
        for (; Pending % (1U << Fanout) == 0; Pending >>= Fanout) {
          Parent /= Fanout;
          ++Level;
        }
        const auto lowestBit = static_cast<int>(Pending & (0 - Pending));
        const int number = Parent * Fanout + lowestBit / 2 - lowestBit / 8;
        Pending -= lowestBit;
        if (Level == 0) {
          Place = number * Fanout;
          End = Min(Tree.CellCount, Place + Fanout);
        } else {
          Parent = number;
          Pending =
              Pending << Fanout | Passing(Tree.LevelStarts[--Level] + number * Fanout, passes);
        }
      }
      return Tree.Order[Place++];
    }

  private:
    template <class Test>
    CUDAFLOW_HOST_DEVICE unsigned Passing(int first, const Test& passes) const {
      const auto bitsOf = [&](const auto& nodeAt) {
        unsigned bits = 0;
        CUDAFLOW_UNROLL
        for (int child = 0; child < Fanout; ++child) {
          bits |= (passes(nodeAt(first + child)) ? 1U : 0U) << child;
        }
        return bits;
      };
      return Tree.LaterNodes == nullptr
                 ? bitsOf([&](int node) { return Tree.Nodes[node]; })
                 : bitsOf([&](int node) { return Tree.NodeAt(node, Later); });
    }

    const CellTree& Tree;
    double Later;
    /// For this level and each above it, a bit for each node that has passed and is yet to be
    /// entered.
    std::uint64_t Pending = 1;
    int Level;
    int Parent = 0;
    int Place = 0;
    int End = 0;
  };

  /// A cell of the first leaf whose box has a position, or -1.
  CUDAFLOW_HOST_DEVICE int CellNear(const Vec3d& position, double later) const {
    const Vec3<float> local = Local(position, later);
    return Traversal(*this, later).Next([&](const Node& node) { return node.Meets(local, local); });
  }

  /// Points that move in straight lines stay within the blend of their boxes.
  CUDAFLOW_HOST_DEVICE Node NodeAt(int node, double later) const {
    const Node& own = Nodes[node];
    if (LaterNodes == nullptr) {
      return own;
    }
    const auto blend = [&](const Vec3<float>& a, const Vec3<float>& b) {
      return Cast<float>(Lerp(Cast<double>(a), Cast<double>(b), later));
    };
    return {blend(own.Low, LaterNodes[node].Low), blend(own.High, LaterNodes[node].High),
            own.FirstCell};
  }

  CUDAFLOW_HOST_DEVICE Vec3d OriginAt(double later) const {
    return LaterNodes == nullptr ? Origin : Lerp(Origin, LaterOrigin, later);
  }

  /// As nodes have it. Rounding keeps a position in any box that it is in.
  CUDAFLOW_HOST_DEVICE Vec3<float> Local(const Vec3d& position, double later) const {
    const Vec3d offset = position - OriginAt(later);
    return MakeVec<3>([&](int a) { return static_cast<float>(Clamp(offset[a], -3e38, 3e38)); });
  }

  CUDAFLOW_HOST_DEVICE Box BoxOf(const Node& node, double later) const {
    const Vec3d origin = OriginAt(later);
    return {origin + Cast<double>(node.Low), origin + Cast<double>(node.High)};
  }

  CUDAFLOW_HOST_DEVICE Box Bounds(double later) const {
    return BoxOf(NodeAt(LevelStarts[Levels - 1], later), later);
  }

  const int* Order = nullptr;
  /// Level by level from the leaves up, each filled to a multiple of Fanout with empty nodes.
  const Node* Nodes = nullptr;
  const Node* LaterNodes = nullptr;
  Vec3d Origin{};
  Vec3d LaterOrigin{};
  Vec<int, 16> LevelStarts{};
  int Levels = 0;
  int CellCount = 0;
};

} // namespace cudaflow
