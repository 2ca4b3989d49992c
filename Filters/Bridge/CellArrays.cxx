#include "Bridge/CellArrays.h"

#include "Base/Random.h"
#include "Bridge/ObjectTable.h"
#include "Field/Fingerprint.h"
#include "Runtime/CpuExecutor.h"

#include <vtkCellArray.h>
#include <vtkExplicitStructuredGrid.h>
#include <vtkGenericCell.h>
#include <vtkImageData.h>
#include <vtkPolyData.h>
#include <vtkRectilinearGrid.h>
#include <vtkStructuredGrid.h>
#include <vtkUnsignedCharArray.h>
#include <vtkUnstructuredGrid.h>
#include <vtkVersionMacros.h>

#include <algorithm>

namespace cudaflow::bridge {
namespace {

/// With the type of their cells, or none if an array gives it.
std::vector<std::pair<vtkCellArray*, int>> ListsOf(vtkDataSet* block) {
  std::vector<std::pair<vtkCellArray*, int>> lists;
  if (auto* mesh = vtkUnstructuredGrid::SafeDownCast(block)) {
    lists = {{mesh->GetCells(), VTK_EMPTY_CELL}};
  } else if (auto* grid = vtkExplicitStructuredGrid::SafeDownCast(block)) {
    lists = {{grid->GetCells(), VTK_HEXAHEDRON}};
  } else if (auto* surface = vtkPolyData::SafeDownCast(block)) {
    lists = {{surface->GetVerts(), VTK_POLY_VERTEX},
             {surface->GetLines(), VTK_POLY_LINE},
             {surface->GetPolys(), VTK_POLYGON},
             {surface->GetStrips(), VTK_TRIANGLE_STRIP}};
  }
  lists.erase(std::remove_if(lists.begin(), lists.end(),
                             [](const auto& list) {
                               return list.first == nullptr || list.first->GetNumberOfCells() <= 0;
                             }),
              lists.end());
  return lists;
}

vtkDataArray* TypesOf(vtkUnstructuredGrid* mesh) {
#if VTK_VERSION_NUMBER >= VTK_VERSION_CHECK(9, 6, 0)
  return mesh->GetCellTypes();
#else
  return mesh->GetCellTypesArray();
#endif
}

struct TypeSet {
  void Merge(const TypeSet& other) { Bits |= other.Bits; }

  std::bitset<256> Bits;
};

/// Each version of VTK stores the faces in its own way, so they are read cell by cell.
std::uint64_t ChecksumOfFaces(Context& host, vtkUnstructuredGrid* mesh, const CellArray& cells) {
  constexpr Index run = 4096;
  std::vector<std::uint64_t> parts(DivideUp(cells.Count(), run));
  RunTasks(host, static_cast<Index>(parts.size()), [&](Index task) {
    const vtkNew<vtkIdList> stream;
    for (Index cell = task * run; cell < Min(cells.Count(), (task + 1) * run); ++cell) {
      if (cells.TypeOf(cell) == VTK_POLYHEDRON) {
        mesh->GetFaceStream(cell, stream);
        for (const vtkIdType number : *stream) {
          parts[task] = MixBits(parts[task], number);
        }
      }
    }
  });
  std::uint64_t checksum = 0;
  AddToChecksum(checksum, ArrayView::Of(parts));
  return checksum;
}

CellSurvey Survey(vtkDataSet* block) {
  CellSurvey survey;
  if (const std::optional<Vec3i> size = StructuredSizeOf(block)) {
    AddToChecksum(survey.Checksum, ArrayView::Of(std::vector<int>(size->Values, size->Values + 3)));
    survey.Dimensions =
        1U << std::count_if(size->Values, size->Values + 3, [](int n) { return n > 1; });
    return survey;
  }
  Context host;
  ArrayImporter importer;
  for (const CellArray& cells : CellArraysOf(block, importer)) {
    survey.Checksum += cells.Type;
    for (const ArrayView& array : {cells.Offsets, cells.Ids, cells.Types}) {
      AddToChecksum(survey.Checksum, array);
    }
    const auto types = CpuExecutor{host}(cells.Count(), [&](Index i) {
                         return TypeSet{std::bitset<256>().set(cells.TypeOf(i))};
                       }).Bits;
    for (int type = 0; type < 256; ++type) {
      if (!types[type]) {
        continue;
      }
      const CellType known(type);
      for (Index cell = 0; known.Name.empty(); ++cell) {
        if (cells.TypeOf(cell) == type) {
          throw Error("Cell ", cell, " has the type ", type,
                      ", which VTK does not know. Check the reader.");
        }
      }
      survey.Dimensions |= 1U << known.Dimension;
    }
    if (types[VTK_POLYHEDRON]) {
      survey.Checksum += ChecksumOfFaces(host, vtkUnstructuredGrid::SafeDownCast(block), cells);
    }
    survey.Types |= types;
  }
  return survey;
}

} // namespace

int CellArray::TypeOf(Index cell) const {
  const int type = Types.Tuples > 0 ? Types.Values.As<std::uint8_t>()[cell] : Type;
  if (type != VTK_POLYGON && type != VTK_TRIANGLE_STRIP) {
    return type;
  }
  const Index size = Size(cell);
  return size == 3 ? VTK_TRIANGLE : size == 4 && type == VTK_POLYGON ? VTK_QUAD : type;
}

std::vector<CellArray> CellArraysOf(vtkDataSet* block, ArrayImporter& importer) {
  std::vector<CellArray> arrays;
  Index first = 0;
  for (const auto& [list, type] : ListsOf(block)) {
    CellArray& cells =
        arrays.emplace_back(CellArray{importer.ViewAsIs(list->GetOffsetsArray()),
                                      importer.ViewAsIs(list->GetConnectivityArray()),
                                      {},
                                      type,
                                      first});
    first += cells.Count();
    if (auto* mesh = vtkUnstructuredGrid::SafeDownCast(block)) {
      cells.Types = TypesOf(mesh) != nullptr ? importer.ViewAsIs(TypesOf(mesh)) : ArrayView{};
      if (cells.Types.Tuples < cells.Count() || cells.Types.TupleBytes() != 1) {
        throw Error("Cell ", cells.Types.Tuples, " has no type. Check the reader.");
      }
    }
  }
  return arrays;
}

std::optional<Vec3i> StructuredSizeOf(vtkDataSet* block) {
  Vec3i size{};
  if (auto* image = vtkImageData::SafeDownCast(block)) {
    image->GetDimensions(size.Values);
  } else if (auto* rectilinear = vtkRectilinearGrid::SafeDownCast(block)) {
    rectilinear->GetDimensions(size.Values);
  } else if (auto* curvilinear = vtkStructuredGrid::SafeDownCast(block)) {
    const int* extent = curvilinear->GetExtent();
    size = MakeVec<3>([&](int a) { return extent[2 * a + 1] - extent[2 * a] + 1; });
  } else {
    return std::nullopt;
  }
  std::stable_partition(size.Values, size.Values + 3, [](int n) { return n > 1; });
  return size;
}

CellType::CellType(int type) {
  if (const auto cell = vtk::TakeSmartPointer(vtkGenericCell::InstantiateCell(type))) {
    Name = cell->GetClassName();
    Dimension = cell->GetCellDimension();
    const bool varies = type == VTK_QUADRATIC_POLYGON || type >= VTK_CONVEX_POINT_SET;
    Points = varies ? 0 : cell->GetNumberOfPoints();
    IsLinear = cell->IsLinear() != 0;
  }
}

CellSurvey SurveyCells(vtkDataSet* block) {
  using Surveys = ObjectTable<std::pair<vtkMTimeType, CellSurvey>>;
  vtkMTimeType time = VersionOf(block);
  for (const auto& [list, type] : ListsOf(block)) {
    if (OriginalOf(block) == block) { // a mirror's version covers its cells
      time = std::max({time, list->GetMTime(), list->GetOffsetsArray()->GetMTime(),
                       list->GetConnectivityArray()->GetMTime()});
    }
  }
  auto known = Surveys::With(block, [](const auto& entry) { return entry; });
  if (known.first != time) {
    known = {time, Survey(block)};
    Surveys::With(block, [&](auto& entry) { entry = known; });
  }
  return known.second;
}

void AddToChecksum(std::uint64_t& checksum, const ArrayView& array) {
  Context host;
  checksum = MixBits(MixBits(checksum, FingerprintOf(host, array).Checksum),
                     array.Bytes() + array.TupleBytes());
}

} // namespace cudaflow::bridge
