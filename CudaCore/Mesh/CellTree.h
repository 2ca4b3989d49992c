#pragma once

#include "Base/Box.h"

namespace cudaflow {

/// A packed Hilbert R-tree: the cells in the order of a Hilbert curve, a box round each four of
/// them, a box round each four of those, and so on.
struct CellTree {
  static constexpr int Fanout = 4;

  struct Node {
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
        : Tree(tree), Later(later), Level(tree.Levels - 1) {}

    /// -1 at the end. The test is `passes(box, first cell)`.
    template <class Test>
    CUDAFLOW_HOST_DEVICE int Next(const Test& passes) {
      while (Place == End) {
        if (Level == Tree.Levels) {
          return -1;
        }
        const int node = Tree.LevelStarts[Level] + Number;
        const bool enters = passes(Tree.BoxOf(node, Later), Tree.Nodes[node].FirstCell);
        if (enters && Level > 0) {
          --Level;
          Number *= Fanout;
          continue;
        }
        if (enters) {
          Place = Number * Fanout;
          End = Min(Tree.CellCount, Place + Fanout);
        }
        for (; Number % Fanout == Fanout - 1; Number /= Fanout) {
          ++Level;
        }
        ++Number;
        Level += Level == Tree.Levels - 1 ? 1 : 0;
      }
      return Tree.Order[Place++];
    }

  private:
    const CellTree& Tree;
    double Later;
    int Level;
    int Number = 0;
    int Place = 0;
    int End = 0;
  };

  /// Points that move in straight lines stay within the blend of their boxes.
  CUDAFLOW_HOST_DEVICE Box BoxOf(int node, double later) const {
    const auto boxOf = [](const Node& own, const Vec3d& origin) {
      return Box{origin + Cast<double>(own.Low), origin + Cast<double>(own.High)};
    };
    const Box box = boxOf(Nodes[node], Origin);
    if (LaterNodes == nullptr) {
      return box;
    }
    const Box next = boxOf(LaterNodes[node], LaterOrigin);
    return {Lerp(box.Low, next.Low, later), Lerp(box.High, next.High, later)};
  }

  CUDAFLOW_HOST_DEVICE Box Bounds(double later) const {
    return BoxOf(LevelStarts[Levels - 1], later);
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
