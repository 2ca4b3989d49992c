#include "Bridge/Blanking.h"

#include "Bridge/ArrayExport.h"
#include "Bridge/Geometry.h"
#include "Bridge/RangedArray.h"
#include "Field/Ranges.h"

#include <vtkCellData.h>
#include <vtkIdList.h>
#include <vtkImageData.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkUnsignedCharArray.h>

#include <cstring>

namespace cudaflow::bridge {
namespace {

using Flag = std::uint8_t;
constexpr Flag HiddenPoint = vtkDataSetAttributes::HIDDENPOINT;
constexpr Flag HiddenCell = vtkDataSetAttributes::HIDDENCELL;

/// Most ghost arrays hide nothing, and are then left out so that kernels need not look.
BlankFlags FlagsOf(vtkUnsignedCharArray* ghosts, Flag bits, ArrayImporter& importer) {
  if (ghosts == nullptr) {
    return {};
  }
  const auto* primed = dynamic_cast<const KnownRanges*>(ghosts);
  const ArrayRanges* ranges = primed != nullptr ? primed->Current(ghosts) : nullptr;
  if ((ranges != nullptr && ranges->Components[0].High == 0) ||
      !AnyFlagged(ghosts->GetPointer(0), ghosts->GetNumberOfValues(), bits)) {
    return {};
  }
  return {importer.View(ghosts), bits};
}

HostArray ZeroFlags(Context& context, Index count) {
  HostArray flags = AllocateHostArray<Flag>(count);
  constexpr auto run = static_cast<Index>(2 * MiB);
  RunTasks(context, DivideUp(count, run), [&](Index task) {
    std::memset(flags.As<Flag>() + task * run, 0, Min(run, count - task * run));
  });
  flags.Ranges.Components = {{0, 0}};
  return flags;
}

void HideImageCells(Context& context, const Vec3i& points, const std::int8_t* valid, Flag* flags) {
  const Vec3i cells = MakeVec<3>([&](int a) { return Max(1, points[a] - 1); });
  const Vec3i far = MakeVec<3>([&](int a) { return Min(1, points[a] - 1); });
  CpuExecutor{context}(cells, [=](const Vec3i& cell) {
    int all = 1;
    for (int corner = 0; corner < 8; ++corner) {
      all &= valid[Offset(points, CornerOf(cell, cell + far, corner))];
    }
    flags[Offset(cells, cell)] = all != 0 ? 0 : HiddenCell;
  });
}

void HideCells(Context& context, vtkDataSet* data, const std::int8_t* valid, Flag* flags) {
  const Index count = data->GetNumberOfCells();
  if (count == 0) {
    return;
  }
  if (auto* image = vtkImageData::SafeDownCast(data)) {
    HideImageCells(context, LatticeOf(image).Size, valid, flags);
    return;
  }
  data->GetCellPoints(0, vtkNew<vtkIdList>()); // thread-safe only after one serial call
  constexpr Index run = 8192;
  RunTasks(context, DivideUp(count, run), [&](Index task) {
    const vtkNew<vtkIdList> ids;
    for (Index cell = task * run; cell < Min(count, (task + 1) * run); ++cell) {
      data->GetCellPoints(cell, ids);
      const bool whole =
          std::all_of(ids->begin(), ids->end(), [&](vtkIdType id) { return valid[id] != 0; });
      flags[cell] = whole ? 0 : HiddenCell;
    }
  });
}

/// `hide(flags)` is called only if some point is invalid.
template <class Hide>
void AddGhosts(Context& context, vtkDataSetAttributes* attributes, Index count, bool allValid,
               const Hide& hide) {
  HostArray array = ZeroFlags(context, count);
  auto* flags = array.As<Flag>();
  if (!allValid) {
    hide(flags);
  }
  // An array that came with the destination is shared with it, and must not be written to.
  vtkUnsignedCharArray* old = GhostsOf(attributes, count);
  if (old != nullptr) {
    CpuExecutor{context}(count,
                         [flags, more = old->GetPointer(0)](Index i) { flags[i] |= more[i]; });
  }
  if (!allValid || old != nullptr) {
    array.Ranges = {};
    MeasureRangesOnHost(context, array);
  }
  attributes->AddArray(
      Export(std::move(array), vtkDataSetAttributes::GhostArrayName(), VTK_UNSIGNED_CHAR));
}

} // namespace

vtkUnsignedCharArray* GhostsOf(vtkDataSetAttributes* attributes, Index count) {
  auto* ghosts = vtkUnsignedCharArray::SafeDownCast(
      attributes->GetArray(vtkDataSetAttributes::GhostArrayName()));
  if (ghosts != nullptr && ghosts->GetNumberOfValues() != count) {
    throw Error("vtkGhostType has ", ghosts->GetNumberOfValues(),
                " values, but the data set needs ", count, ". Check the reader.");
  }
  return ghosts;
}

Mesh BlankingOf(vtkDataSet* data, unsigned char cellBits, ArrayImporter& importer,
                const ChosenArray& mask, const MaskRule& rule) {
  Mesh mesh{
      {},
      FlagsOf(GhostsOf(data->GetPointData(), data->GetNumberOfPoints()), HiddenPoint, importer),
      FlagsOf(GhostsOf(data->GetCellData(), data->GetNumberOfCells()), cellBits, importer)};
  if (mask.Array != nullptr) {
    const ArrayView values = importer.View(mask.Array);
    RequireTuples(values, CountOf(data, mask.At));
    BlankFlags& blank = mask.At == Association::Points ? mesh.BlankPoints : mesh.BlankCells;
    blank = importer.BlankOutside(values, rule, blank);
  }
  return mesh;
}

IndexBox OwnCells(vtkDataSet* data, const Vec3i& points) {
  const Vec3i cells = MakeVec<3>([&](int a) { return Max(1, points[a] - 1); });
  vtkUnsignedCharArray* ghosts = GhostsOf(data->GetCellData(), Volume(cells));
  if (ghosts == nullptr) {
    return {{}, cells};
  }
  const auto isOwn = [](Flag flag) { return (flag & vtkDataSetAttributes::DUPLICATECELL) == 0; };
  IndexBox own;
  for (Index first = 0; first < Volume(cells); first += cells[0]) {
    const Flag* row = ghosts->GetPointer(first);
    const Flag* begin = std::find_if(row, row + cells[0], isOwn);
    const Flag* end =
        std::find_if(std::reverse_iterator(row + cells[0]), std::reverse_iterator(begin), isOwn)
            .base();
    const Vec3i start = NodeAt(cells, first);
    own.Merge({start + Vec3i{static_cast<int>(begin - row), 0, 0},
               start + Vec3i{static_cast<int>(end - row), 1, 1}});
  }
  return own;
}

void PassGhosts(vtkDataSet* from, vtkDataSet* to) {
  for (const int kind : {vtkDataObject::POINT, vtkDataObject::CELL}) {
    if (auto* ghosts =
            from->GetAttributes(kind)->GetAbstractArray(vtkDataSetAttributes::GhostArrayName())) {
      to->GetAttributes(kind)->AddArray(ghosts);
    }
  }
}

void BlankInvalid(Context& context, const std::int8_t* valid, vtkDataSet* output) {
  const Index points = output->GetNumberOfPoints();
  AddGhosts(context, output->GetPointData(), points, valid == nullptr, [&](Flag* flags) {
    CpuExecutor{context}(points, [=](Index i) { flags[i] = valid[i] != 0 ? 0 : HiddenPoint; });
  });
  AddGhosts(context, output->GetCellData(), output->GetNumberOfCells(), valid == nullptr,
            [&](Flag* flags) { HideCells(context, output, valid, flags); });
}

} // namespace cudaflow::bridge
