#include "Bridge/BlockInfo.h"

#include "Bridge/Attributes.h"
#include "Bridge/Blanking.h"
#include "Bridge/Geometry.h"

#include <vtkCellData.h>
#include <vtkImageData.h>
#include <vtkMatrix3x3.h>
#include <vtkPointData.h>
#include <vtkRectilinearGrid.h>

#if VTK_MODULE_ENABLE_VTK_ParallelMPI
#include <vtkMultiProcessStream.h>
#endif

#include <algorithm>

namespace cudaflow::bridge {
namespace {

void DescribeArrays(vtkDataSetAttributes* attributes, bool onCells, BlockInfo& block) {
  for (int i = 0; i < attributes->GetNumberOfArrays(); ++i) {
    vtkAbstractArray* array = attributes->GetAbstractArray(i);
    if (NameOf(array) == vtkDataSetAttributes::GhostArrayName()) {
      continue;
    }
    ArrayInfo& info = block.Arrays.emplace_back(ArrayInfo{std::string(NameOf(array)),
                                                          onCells,
                                                          array->GetDataType(),
                                                          array->GetNumberOfComponents(),
                                                          RolesOf(attributes, array),
                                                          {}});
    for (int c = 0; c < info.Components && array->HasAComponentName(); ++c) {
      const char* name = array->GetComponentName(c);
      info.ComponentNames.emplace_back(name != nullptr ? name : "");
    }
  }
}

BlockInfo DescribeBlock(vtkDataSet* data, int rank) {
  BlockInfo block;
  block.Rank = rank;
  DescribeArrays(data->GetPointData(), false, block);
  DescribeArrays(data->GetCellData(), true, block);
  if (!IsGrid(data)) {
    return block;
  }
  block.Points = GridOf(data).Size(); // which checks the coordinates too
  block.Own = OwnCells(data, block.Points);
  if (auto* image = vtkImageData::SafeDownCast(data)) {
    for (int a = 0; a < 3; ++a) {
      block.First[a] = image->GetExtent()[2 * a];
      block.Origin[a] = image->GetOrigin()[a];
      block.Spacing[a] = image->GetSpacing()[a];
      block.Direction[a] =
          MakeVec<3>([&](int c) { return image->GetDirectionMatrix()->GetElement(a, c); });
    }
  } else {
    auto* grid = vtkRectilinearGrid::SafeDownCast(data);
    const std::array lists{grid->GetXCoordinates(), grid->GetYCoordinates(),
                           grid->GetZCoordinates()};
    for (int a = 0; a < 3; ++a) {
      block.CoordinateTypes[a] = lists[a]->GetDataType();
      for (int i = 0; i < block.Points[a]; ++i) {
        block.Coordinates[a].push_back(lists[a]->GetComponent(i, 0));
      }
    }
  }
  return block;
}

/// Hands `visit` each number and each text in a value. That can pack it or unpack it, as lists take
/// their sizes from it.
template <class T, class Visit>
void ForEachItem(T& value, const Visit& visit) {
  const auto each = [&](auto&... parts) { (ForEachItem(parts, visit), ...); };
  if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
    visit(value);
  } else if constexpr (std::is_same_v<T, BlockInfo>) {
    each(value.Rank, value.First, value.Points, value.Own.Low, value.Own.High, value.Origin,
         value.Spacing, value.Direction, value.Coordinates[0], value.Coordinates[1],
         value.Coordinates[2], value.CoordinateTypes, value.Arrays);
  } else if constexpr (std::is_same_v<T, ArrayInfo>) {
    each(value.Name, value.OnCells, value.Type, value.Components, value.Roles,
         value.ComponentNames);
  } else if constexpr (std::is_trivially_copyable_v<T>) {
    each(value[0], value[1], value[2]);
  } else {
    auto size = static_cast<unsigned>(value.size());
    visit(size);
    value.resize(size);
    std::for_each(value.begin(), value.end(), each);
  }
}

} // namespace

std::vector<BlockInfo> DescribeBlocks(const std::vector<vtkDataSet*>& blocks, Communicator& comm) {
  std::vector<BlockInfo> infos;
  infos.reserve(blocks.size());
  for (vtkDataSet* block : blocks) {
    infos.push_back(DescribeBlock(block, comm.Rank()));
  }
#if VTK_MODULE_ENABLE_VTK_ParallelMPI
  if (!comm.IsSerial()) {
    vtkMultiProcessStream stream;
    ForEachItem(infos, [&](const auto& item) { stream << item; });
    std::vector<BlockInfo> all;
    for (const std::vector<unsigned char>& message : comm.AllGatherLists(stream.GetRawData())) {
      stream.SetRawData(message);
      ForEachItem(infos, [&](auto& item) { stream >> item; });
      all.insert(all.end(), infos.begin(), infos.end());
    }
    return all;
  }
#endif
  return infos;
}

void DropBareFaces(std::vector<BlockInfo>& pieces) {
  const auto dimensionOf = [](const BlockInfo& piece) {
    return std::count_if(piece.Points.Values, piece.Points.Values + 3, [](int n) { return n > 1; });
  };
  const auto boxOf = [](const BlockInfo& piece) {
    return IndexBox{piece.First, piece.First + piece.Points};
  };
  std::ptrdiff_t dimension = 0;
  for (const BlockInfo& piece : pieces) {
    dimension = Max(dimension, dimensionOf(piece));
  }
  IndexBox filled;
  for (const BlockInfo& piece : pieces) {
    filled.Merge(dimensionOf(piece) == dimension ? boxOf(piece) : IndexBox());
  }
  const auto isBare = [&](const BlockInfo& piece) {
    return dimensionOf(piece) < dimension && Overlap(boxOf(piece), filled) == boxOf(piece);
  };
  pieces.erase(std::remove_if(pieces.begin(), pieces.end(), isBare), pieces.end());
}

} // namespace cudaflow::bridge
