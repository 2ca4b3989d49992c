#pragma once

#include "Runtime/Buffer.h"
#include "Solver/MultigridKernels.h"
#include "Solver/Subdomain.h"

#include <array>
#include <utility>
#include <variant>

namespace cudaflow {

/// How the nodes of a level are joined along one axis.
struct LinkedAxis {
  /// From each node's next; the previous ones follow.
  static LinkedAxis FromNext(const std::vector<int>& next, double spacing, int reach);

  int Size() const { return static_cast<int>(Links.size()); }
  /// As a rank's kernels take them.
  std::vector<Link> LinksIn(const Subdomain& share, int axis) const;

  std::vector<Link> Links;
  double Spacing = 1;
  /// How far apart joined nodes are: 2 for the central stencil, which keeps even and odd apart.
  int Reach = 2;
};
using LinkedAxes = std::array<LinkedAxis, 3>;

/// One table for each axis, where kernels can read it.
template <class Entry>
class AxisTables {
public:
  AxisTables() = default;

  /// `tableOf(axis)` returns a vector of entries.
  template <class TableOf>
  AxisTables(Context& context, const TableOf& tableOf) {
    std::vector<Entry> joined; // one upload rather than three
    for (int a = 0; a < 3; ++a) {
      Starts[a] = static_cast<Index>(joined.size());
      const std::vector<Entry>& table = tableOf(a);
      joined.insert(joined.end(), table.begin(), table.end());
    }
    Entries = Buffer<Entry>(context, joined);
  }

  Vec3<const Entry*> View() const {
    return MakeVec<3>([&](int a) -> const Entry* { return Entries.Data() + Starts[a]; });
  }

private:
  Buffer<Entry> Entries;
  Vec3<Index> Starts{};
};

/// One symmetric V-cycle in float32: the preconditioner of the conjugate gradients.
class Multigrid {
public:
  using AnyLaplacian = std::variant<FineLaplacian<float>, CoarseLaplacian>;

  /// `axes` are those of all ranks' nodes, and the levels are those that one rank alone would have.
  /// `share` must outlive this.
  Multigrid(Context& context, const AnyLaplacian& finest, LinkedAxes axes, const Subdomain& share);

  /// An approximate solution of A x = b, valid until the next call.
  const float* Solve(Context& context, const float* b);

  Buffer<float> SolveToKeep(Context& context, const float* b) {
    Solve(context, b);
    return std::exchange(FinestWork.X, {context, FinestWork.X.Size()});
  }

private:
  struct Scratch {
    Buffer<float> X;
    Buffer<float> Spare;
  };

  struct CoarseLevel {
    CoarseLaplacian Matrix() const { return {{Share.Size, Links.View()}, Nodes.Data()}; }

    Subdomain Share;
    AxisTables<Link> Links;
    AxisTables<Children> Families;
    AxisTables<int> Parents; // of the nodes one level finer
    Buffer<CoarseNode> Nodes;
    Buffer<float> B;
    Scratch Work;
  };

  template <class Laplacian>
  CoarseLevel CoarsenOnce(Context& context, const Laplacian& finer, const Subdomain& finerShare,
                          LinkedAxes& axes);
  template <class Laplacian>
  const float* Cycle(Context& context, const Laplacian& a, const Subdomain& share, const float* b,
                     Scratch& work, std::size_t coarser);

  AnyLaplacian Finest;
  const Subdomain& FinestShare;
  Scratch FinestWork;
  std::vector<CoarseLevel> Levels;
};

} // namespace cudaflow
