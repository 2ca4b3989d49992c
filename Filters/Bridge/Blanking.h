#pragma once

#include "Bridge/ArrayImport.h"
#include "Bridge/Selection.h"
#include "Mesh/Mesh.h"
#include "Partition/ArrayExtent.h"

#include <vtkDataSetAttributes.h>

class vtkDataSet;
class vtkUnsignedCharArray;

namespace cudaflow::bridge {

/// The cells that VTK does not show: those that are hidden, and those that finer ones replace.
constexpr unsigned char BlankCellBits =
    vtkDataSetAttributes::HIDDENCELL | vtkDataSetAttributes::REFINEDCELL;

/// Null if there are none. Throws Error unless there are `count`.
vtkUnsignedCharArray* GhostsOf(vtkDataSetAttributes* attributes, Index count);

/// The hidden points, the cells that have any of `cellBits` in vtkGhostType, and what any mask
/// leaves out. It has no grid.
Mesh BlankingOf(vtkDataSet* data, unsigned char cellBits, ArrayImporter& importer,
                const ChosenArray& mask = {}, const MaskRule& rule = {});

/// The box round a grid's cells that are not ghosts.
IndexBox OwnCells(vtkDataSet* data, const Vec3i& points);
void PassGhosts(vtkDataSet* from, vtkDataSet* to);

/// Hides the points that got no value, and every cell that has one, in vtkGhostType arrays of the
/// output's own. Flags that it already has are kept. `valid` is null if every point is.
void BlankInvalid(Context& context, const std::int8_t* valid, vtkDataSet* output);

} // namespace cudaflow::bridge
