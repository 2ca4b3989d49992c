#include "Bridge/InputGrids.h"

#include "Bridge/BlockFit.h"
#include "Bridge/Geometry.h"

#include <vtkCompositeDataSet.h>

#include <set>

namespace cudaflow::bridge {
namespace {

std::vector<vtkDataSet*> GridsAmong(vtkDataObject* input) {
  if (input != nullptr && input->IsA("vtkOverlappingAMR") != 0) {
    throw Error("The input is an AMR data set, whose levels overlap. Make one image of it with "
                "ParaView's Resample To Image.");
  }
  std::vector<vtkDataSet*> grids;
  for (vtkDataObject* leaf : vtkCompositeDataSet::GetDataSets<vtkDataObject>(input)) {
    if (leaf->IsA("vtkDataSet") == 0 || leaf->GetNumberOfElements(vtkDataObject::POINT) > 0) {
      grids.push_back(RequireGrid(leaf));
    }
  }
  return grids;
}

/// Those that every block has. The names of the others go into `leftOut`.
std::vector<ArrayInfo> CommonArrays(const std::vector<BlockInfo>& blocks, std::string& leftOut) {
  const auto isIn = [](const std::vector<ArrayInfo>& arrays, const ArrayInfo& array) {
    return std::any_of(arrays.begin(), arrays.end(),
                       [&](const ArrayInfo& other) { return other.Matches(array); });
  };
  std::vector<ArrayInfo> common;
  for (const ArrayInfo& array : blocks.front().Arrays) {
    if (!isIn(common, array) &&
        std::all_of(blocks.begin(), blocks.end(),
                    [&](const BlockInfo& block) { return isIn(block.Arrays, array); })) {
      common.push_back(array);
    }
  }
  std::set<std::string> names;
  for (const BlockInfo& block : blocks) {
    for (const ArrayInfo& array : block.Arrays) {
      if (!isIn(common, array) && names.insert(array.Name).second) {
        leftOut += Concat(leftOut.empty() ? "" : ", ", '"', array.Name, '"');
      }
    }
  }
  return common;
}

} // namespace

InputGrids::InputGrids(vtkDataObject* input, Communicator& comm) {
  if (comm.IsSerial() && vtkCompositeDataSet::SafeDownCast(input) == nullptr) {
    All.emplace_back(RequireGrid(input));
    return;
  }
  std::vector<vtkDataSet*> own = GridsAmong(input);
  std::vector<BlockInfo> infos = DescribeBlocks(own, comm);
  if (vtkCompositeDataSet::SafeDownCast(input) == nullptr) {
    DropBareFaces(infos);
    if (std::none_of(infos.begin(), infos.end(),
                     [&](const BlockInfo& piece) { return piece.Rank == comm.Rank(); })) {
      own.clear();
    }
  }
  if (infos.empty()) {
    throw Error("The input has no points. Check that the reader could read its file.");
  }
  const std::vector<ArrayInfo> arrays = CommonArrays(infos, LeftOut);
  if (!LeftOut.empty()) {
    LeftOut = Concat("Arrays that are not in every block, with one type, are left out: ", LeftOut,
                     ". Remove them with Pass Arrays to silence this.");
  }
  try {
    All.push_back({infos, arrays, own, comm});
  } catch (const BlocksDoNotFit& reason) {
    WhySeveral = reason.what();
    auto next = own.begin();
    for (BlockInfo info : infos) {
      info.Own = {{}, MakeVec<3>([&](int a) { return Max(1, info.Points[a] - 1); })};
      All.push_back({{info},
                     arrays,
                     info.Rank == comm.Rank() ? std::vector{*next++} : std::vector<vtkDataSet*>(),
                     comm});
    }
  }
}

const PartitionedDataset& InputGrids::One() const {
  if (All.size() > 1) {
    throw Error("The blocks of the input are not one grid: ", WhySeveral,
                ". Choose one with Extract Block, or make one image of them with GPU Resample To "
                "Image and open boundaries.");
  }
  return All.front();
}

void InputGrids::RequireApart() const {
  std::vector<Grid::Box> boxes;
  for (const PartitionedDataset& dataset : All) {
    const Grid grid = GridOf(dataset.Outline());
    const Grid::Box box = grid.Bounds();
    for (const Grid::Box& other : boxes) {
      bool touches = box.Low != other.Low || box.High != other.High;
      for (int a = 0; a < 3; ++a) { // with one cell between them they may be halves of one field
        const double gap = Max(box.Low[a] - other.High[a], other.Low[a] - box.High[a]);
        touches = touches && gap <= (box.Low[a] < box.High[a] ? grid.CellDiagonal() : 0);
      }
      if (touches) {
        One();
      }
    }
    boxes.push_back(box);
  }
}

Grid::Box InputGrids::Bounds() const {
  Grid::Box all{{Infinity, Infinity, Infinity}, {-Infinity, -Infinity, -Infinity}};
  for (const PartitionedDataset& dataset : All) {
    const Grid grid = GridOf(dataset.Outline());
    grid.Validate();
    const Grid::Box box = grid.Bounds();
    all = {MakeVec<3>([&](int a) { return Min(all.Low[a], box.Low[a]); }),
           MakeVec<3>([&](int a) { return Max(all.High[a], box.High[a]); })};
  }
  return all;
}

} // namespace cudaflow::bridge
