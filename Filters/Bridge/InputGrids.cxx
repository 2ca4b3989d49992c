#include "Bridge/InputGrids.h"

#include "Bridge/BlockFit.h"
#include "Bridge/Geometry.h"
#include "Bridge/VtkModules.h"

#include <vtkCompositeDataSet.h>

#include <set>

namespace cudaflow::bridge {
namespace {

constexpr const char* NoPoints =
    "The input has no points. Check that the reader could read its file.";

bool HasLevels(vtkDataObject* input) {
  return std::string_view(input->GetClassName()) == "vtkOverlappingAMR"; // or a mirror of one
}

[[noreturn]] void RefuseMesh(vtkDataObject* mesh) {
  throw Error("The input is ", mesh->GetClassName(),
              ", but this filter needs an image or a rectilinear grid. "
              "Put GPU Resample To Image first: its points outside the mesh become the mask.");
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
      for (ArrayInfo& kept : common) {
        kept.Type = kept.Matches(array) && array.Type == VTK_DOUBLE ? VTK_DOUBLE : kept.Type;
      }
      if (!isIn(common, array) && names.insert(array.Name).second) {
        leftOut += Concat(leftOut.empty() ? "" : ", ", '"', array.Name, '"');
      }
    }
  }
  return common;
}

} // namespace

InputGrids::InputGrids(vtkDataObject* input, Communicator& comm, const BlockChoice& choice) {
  const MeshUse use = choice.Use;
  if (input == nullptr) {
    throw Error("The input is missing. Connect one.");
  }
  std::vector<vtkDataSet*> own = BlocksOf(input, use);
  if (comm.Sum(static_cast<Index>(own.size())) == 0) {
    throw Error(NoPoints);
  }
  for (std::size_t b = 0; b < own.size() && choice.Convert; ++b) {
    own[b] = Converted.emplace_back(choice.Convert(own[b]));
  }
  if (comm.IsSerial() && input->IsA("vtkDataSet") != 0 && IsGrid(own.front())) {
    All.emplace_back(own.front());
    return;
  }
  if (choice.HasField && comm.Any(std::any_of(own.begin(), own.end(), choice.HasField))) {
    own.erase(std::remove_if(own.begin(), own.end(), std::not_fn(choice.HasField)), own.end());
  }
  if (!HasLevels(input) && !comm.Any(!std::all_of(own.begin(), own.end(), IsGrid))) {
    AddGrids(input, own, comm, use);
  }
  if (All.empty()) {
    const JoinedMesh mesh(own, use == MeshUse::Surface, comm);
    mesh.KeepFor(input);
    const std::vector<BlockInfo> infos = DescribeBlocks(own, comm);
    All.emplace_back(infos, ArraysOf(infos), own, comm, mesh);
  }
}

std::vector<vtkDataSet*> InputGrids::BlocksOf(vtkDataObject* input, MeshUse use) {
  if (use == MeshUse::None && HasLevels(input)) {
    RefuseMesh(input);
  }
  std::vector<vtkDataSet*> blocks;
  for (vtkDataObject* leaf : vtkCompositeDataSet::GetDataSets<vtkDataObject>(input)) {
    auto* block = vtkDataSet::SafeDownCast(leaf);
    if (block != nullptr && block->GetNumberOfPoints() <= 0) {
      continue;
    }
    if (use == MeshUse::None && !IsGrid(leaf)) {
      RefuseMesh(leaf);
    }
    block = Converted.emplace_back(AsDataSet(leaf));
    if (block == nullptr) {
      throw Error("The input is ", leaf->GetClassName(),
                  ", but CudaFlow needs a grid or a mesh. For a table, apply Table To Structured "
                  "Grid first.");
    }
    if (block->GetNumberOfPoints() > 0) {
      blocks.push_back(block);
    }
  }
  return blocks;
}

std::vector<ArrayInfo> InputGrids::ArraysOf(const std::vector<BlockInfo>& blocks) {
  std::string names;
  std::vector<ArrayInfo> arrays = CommonArrays(blocks, names);
  LeftOut = names.empty()
                ? ""
                : Concat("Arrays that are not in every block, with one type, are left out: ", names,
                         ". Remove them with Pass Arrays to silence this.");
  return arrays;
}

void InputGrids::AddGrids(vtkDataObject* input, std::vector<vtkDataSet*> own, Communicator& comm,
                          MeshUse use) {
  std::vector<BlockInfo> infos = DescribeBlocks(own, comm);
  if (vtkCompositeDataSet::SafeDownCast(input) == nullptr) {
    DropBareFaces(infos);
    if (std::none_of(infos.begin(), infos.end(),
                     [&](const BlockInfo& piece) { return piece.Rank == comm.Rank(); })) {
      own.clear();
    }
  }
  const std::vector<ArrayInfo> arrays = ArraysOf(infos);
  try {
    All.push_back({infos, arrays, own, comm});
  } catch (const BlocksDoNotFit& reason) {
    if (use > (infos.size() > 8 ? MeshUse::UnlessGrids : MeshUse::UnlessFewGrids)) {
      return;
    }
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
  std::vector<Box> boxes;
  for (const PartitionedDataset& dataset : All) {
    const Grid grid = dataset.Geometry();
    const Box box = grid.Bounds();
    for (const Box& other : boxes) {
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

Box InputGrids::Bounds() const {
  Box all;
  for (const PartitionedDataset& dataset : All) {
    const Grid grid = dataset.Geometry();
    grid.Validate();
    all.Merge(dataset.Joined ? dataset.Joined->Explicit->Bounds : grid.Bounds());
  }
  return all;
}

} // namespace cudaflow::bridge
