#pragma once

#include "Bridge/ArrayImport.h"

#include <bitset>
#include <optional>

class vtkDataSet;

namespace cudaflow::bridge {

/// One of a data set's lists of cells.
struct CellArray {
  Index Count() const { return Max<Index>(0, Offsets.Tuples - 1); }
  Index Start(Index cell) const { return static_cast<Index>(Offsets.Values[cell]); }
  Index Size(Index cell) const { return Start(cell + 1) - Start(cell); }

  /// One of VTK's cell types.
  int TypeOf(Index cell) const;

  ArrayView Offsets;
  ArrayView Ids;
  /// Empty if all have one type, as far as that does not follow from their sizes.
  ArrayView Types;
  int Type = 0;
  /// The number of its first cell in the data set.
  Index First = 0;
};

/// In the order of the cells' ids. They are read in place, as a call to VTK for each cell would
/// take longer than the search structure does.
std::vector<CellArray> CellArraysOf(vtkDataSet* block, ArrayImporter& importer);

/// The points along those axes that have several, and then ones, if the cells are not listed.
std::optional<Vec3i> StructuredSizeOf(vtkDataSet* block);

/// What VTK knows of a cell type.
struct CellType {
  explicit CellType(int type);

  /// Empty for a number that is no type.
  std::string Name;
  int Dimension = 0;
  /// 0 if that varies.
  Index Points = 0;
  bool IsLinear = true;
};

/// What is known of a block's cells before they are converted.
struct CellSurvey {
  /// Tells these cells from any others, even in a copy of the block.
  std::uint64_t Checksum = 0;
  std::bitset<256> Types;
  /// Bit d is set if there are cells of d dimensions.
  unsigned Dimensions = 0;
};

/// It is kept until the block is modified. Throws Error for a cell of no known type.
CellSurvey SurveyCells(vtkDataSet* block);

/// Adds an array's bytes to a checksum.
void AddToChecksum(std::uint64_t& checksum, const ArrayView& array);

} // namespace cudaflow::bridge
