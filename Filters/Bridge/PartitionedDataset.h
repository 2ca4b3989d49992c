#pragma once

#include "Bridge/BlockFit.h"
#include "Partition/BlockSet.h"

#include <optional>

namespace cudaflow::bridge {

/// What a filter keeps from one update to the next, while its input stays the same.
struct JoinCache {
  std::vector<vtkMTimeType> Signature;
  vtkSmartPointer<vtkDataSet> Joined;
  BlockCache Blocks;
};

struct Grids;

/// One grid, however it came: whole, as the blocks of a composite, or in pieces on several ranks.
class PartitionedDataset {
public:
  /// All ranks call this. Throws Error for an input that has anything but grids, or nothing.
  static Grids In(vtkDataObject* input, Communicator& comm, JoinCache* cache = nullptr);

  /// For its geometry.
  vtkDataSet* Shape() const { return Outline; }

  /// The grid with its arrays. On several ranks those have no tuples, and only say what there is.
  vtkDataSet* Data() const;
  static bool HasValues(vtkDataSet* data);

  /// On several ranks, what `read` makes of each of this one's pieces. Otherwise null.
  std::shared_ptr<const Pieces> Split(const std::function<DataSet(vtkDataSet*)>& read) const;

  /// This rank's blocks, as they came.
  const std::vector<vtkDataSet*>& Blocks() const { return Originals; }
  /// Cuts a result into an array for each of those. `layout` says where the ranks' results lie.
  std::vector<HostArray> Distribute(Context& context, HostArray result,
                                    const std::vector<ArrayExtent>& layout,
                                    Association association) const;

private:
  PartitionedDataset(const std::vector<BlockInfo>& infos, const std::vector<ArrayInfo>& arrays,
                     std::vector<vtkDataSet*> own, const Communicator& comm, JoinCache* cache);
  explicit PartitionedDataset(vtkDataSet* whole) : Outline(whole), Originals{whole}, Whole(whole) {}

  vtkSmartPointer<vtkDataSet> Join() const;

  vtkSmartPointer<vtkDataSet> Outline;
  std::optional<Tiling> Layout;
  std::vector<vtkDataSet*> Originals;
  /// The same, with just the arrays that all blocks have.
  std::vector<vtkSmartPointer<vtkDataSet>> Parts;
  bool IsOnRanks = false;
  JoinCache* Cache = nullptr;
  mutable vtkSmartPointer<vtkDataSet> Whole;
};

/// The grids of an input: one if it tiles a grid, and otherwise one for each block.
struct Grids {
  /// Throws Error if there are several.
  const PartitionedDataset& One() const;
  /// Throws Error if some touch, unless they have the same bounds: a field would go on across them.
  void RequireApart() const;
  /// Throws Error for a grid that is not valid.
  Grid::Box Bounds() const;

  std::vector<PartitionedDataset> All;
  std::string WhySeveral;
  /// A warning, if not all blocks have the same arrays.
  std::string LeftOut;
};

} // namespace cudaflow::bridge
