#pragma once

#include "Partition/BlockSet.h"
#include "Solver/Project.h"

namespace cudaflow {

/// A job on a flat Geographic grid as one on Mercator's map. The map is conformal, so vectors times
/// the cosine of their latitude have the same parts, potentials and energy there as on the sphere.
class MercatorMap {
public:
  /// Throws Error for a grid that is not flat, or not on one rank's host.
  MercatorMap(Context& context, const ProjectionJob& job);

  /// Brings vectors, or a potential, from the map back to the grid.
  void Restore(Context& context, HostArray& result) const;

  ProjectionJob Job;
  /// Of the restored arrays.
  std::vector<ArrayExtent> Layout;

private:
  /// A row of the map, which is a row of the grid's or a blend of two.
  struct Row {
    double Latitude;
    int Own;
    int Other;
    double OtherShare = 0;
    /// Whether the other is the same ring, seen across the pole.
    bool IsOpposite = false;
  };

  void ListRows(const Grid& grid, bool mayAddRows);
  void AddRowsBetween(const Row& from, const Row& to);
  /// The grid's two tuples for one of the map's.
  std::array<Index, 2> SourcesOf(Index tuple) const;
  ArrayView MapVectors(Context& host, const ArrayView& vectors);
  /// Takes the value of either source that `isLeftOut`.
  ArrayView MapFlags(const ArrayView& flags, const std::function<bool(double)>& isLeftOut);

  int ColumnsInTurn = 1;
  Vec3i Size;
  std::vector<Row> Rows;
  /// For each of the grid's rows, the map's that stands for it.
  std::vector<int> RowFor;
  // What Job points to.
  std::vector<HostArray> Copies;
  std::shared_ptr<const BlockSet> Blocks;
};

} // namespace cudaflow
