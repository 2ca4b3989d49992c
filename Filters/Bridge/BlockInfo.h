#pragma once

#include "Mesh/Grid.h"
#include "Partition/ArrayExtent.h"
#include "Runtime/Communicator.h"

#include <vtkType.h>

#include <string>

class vtkDataSet;

namespace cudaflow::bridge {

struct ArrayInfo {
  /// Whether the two can be parts of one array. A float part is then widened beside a double one.
  bool Matches(const ArrayInfo& other) const {
    const auto widened = [](int type) { return type == VTK_FLOAT ? VTK_DOUBLE : type; };
    return Name == other.Name && OnCells == other.OnCells && widened(Type) == widened(other.Type) &&
           Components == other.Components;
  }

  std::string Name;
  bool OnCells = false;
  int Type = 0;
  int Components = 0;
  /// Bit i is set if it is the active attribute of type i.
  unsigned Roles = 0;
  std::vector<std::string> ComponentNames;
};

/// What all ranks get to know of a block of the input: everything but its values.
struct BlockInfo {
  bool IsImage() const { return Coordinates[0].empty(); }

  int Rank = 0;
  /// The index of its first point, and its number of points.
  Vec3i First{};
  Vec3i Points{};
  /// Its cells less the ghosts, counted from its first.
  IndexBox Own;

  // Of an image.
  Vec3d Origin{};
  Vec3d Spacing{};
  Mat3d Direction = Identity;
  // Of a rectilinear grid.
  std::array<std::vector<double>, 3> Coordinates;
  Vec3i CoordinateTypes{};

  /// In the block's own order, less vtkGhostType.
  std::vector<ArrayInfo> Arrays;
};

/// All ranks' blocks, rank by rank. Each gives its own. Only grids have a geometry here.
std::vector<BlockInfo> DescribeBlocks(const std::vector<vtkDataSet*>& blocks, Communicator& comm);

/// Of the pieces of one data set, takes out those that are only a face of the others. A rank gets
/// one where a subset ends on its border, or where there are few cells to share.
void DropBareFaces(std::vector<BlockInfo>& pieces);

} // namespace cudaflow::bridge
