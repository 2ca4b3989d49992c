#include "LineVertices.h"

#include <vtkCellArray.h>
#include <vtkMapper.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkSMPTools.h>
#include <vtkScalarsToColors.h>
#include <vtkUnsignedCharArray.h>

#include <algorithm>
#include <cstring>
#include <vector>

namespace cudaflow {
namespace {

/// The array itself, if it is of this type, or else a copy.
template <class T>
vtkSmartPointer<vtkAOSDataArrayTemplate<T>> WithType(vtkDataArray* array) {
  vtkSmartPointer typed = vtkAOSDataArrayTemplate<T>::FastDownCast(array);
  if (typed == nullptr) {
    typed = vtkSmartPointer<vtkAOSDataArrayTemplate<T>>::New();
    typed->DeepCopy(array);
  }
  return typed;
}

/// What the mapper's lookup table makes of each tuple, on all threads.
std::vector<std::uint32_t> MapToColors(vtkMapper* mapper, vtkAbstractArray* values) {
  std::vector<std::uint32_t> colors(values->GetNumberOfTuples());
  vtkScalarsToColors* table = mapper->GetLookupTable();
  const int components = values->GetNumberOfComponents();
  const auto map = [&](vtkIdType first, vtkIdType end) {
    const auto part = vtk::TakeSmartPointer(values->NewInstance());
    part->SetNumberOfComponents(components);
    part->SetVoidArray(values->GetVoidPointer(first * components), (end - first) * components, 1);
    const auto mapped = vtk::TakeSmartPointer(
        table->MapScalars(part, mapper->GetColorMode(), mapper->GetArrayComponent()));
    std::memcpy(&colors[first], mapped->GetPointer(0), (end - first) * sizeof(std::uint32_t));
  };
  table->Build();
  map(0, 1); // after which the table has nothing left to build
  vtkSMPTools::For(1, values->GetNumberOfTuples(), 1 << 16, map);
  return colors;
}

} // namespace

ColorArray::ColorArray(vtkMapper* mapper, vtkPolyData* lines) {
  if (mapper->GetScalarVisibility() != 0) {
    Values = vtkAbstractMapper::GetAbstractScalars(
        lines, mapper->GetScalarMode(), mapper->GetArrayAccessMode(), mapper->GetArrayId(),
        mapper->GetArrayName(), Place);
    if (Values == nullptr) { // Flow's lines have on their points what its input has on cells
      Values = lines->GetPointData()->GetAbstractArray(mapper->GetArrayName());
      Place = 0;
    }
  }
}

bool ColorArray::IsPlain() const {
  return Values == nullptr ||
         (Place < 2 && Values->IsNumeric() != 0 && Values->HasStandardMemoryLayout() &&
          Values->GetDataType() != VTK_BIT);
}

LineVertices::LineVertices(vtkPolyData* lines)
    : Lines(lines), Offsets(WithType<vtkIdType>(lines->GetLines()->GetOffsetsArray())),
      Ids(WithType<vtkIdType>(lines->GetLines()->GetConnectivityArray())) {}

template <class T, class Value>
void LineVertices::Gather(T* vertices, const Value& atPoint) const {
  const vtkIdType* ids = Ids->GetPointer(0);
  vtkSMPTools::For(0, Count(), [&](vtkIdType first, vtkIdType end) {
    std::transform(ids + first, ids + end, vertices + first, atPoint);
  });
}

void LineVertices::WritePositions(const std::array<double, 3>& centre,
                                  std::array<float, 3>* vertices) const {
  const auto write = [&](const auto& points) {
    Gather(vertices, [xyz = points->GetPointer(0), centre](vtkIdType id) {
      const auto along = [&](int a) { return static_cast<float>(xyz[3 * id + a] - centre[a]); };
      return std::array{along(0), along(1), along(2)};
    });
  };
  vtkDataArray* points = Lines->GetPoints()->GetData();
  points->GetDataType() == VTK_FLOAT ? write(WithType<float>(points))
                                     : write(WithType<double>(points));
}

void LineVertices::WriteColors(vtkMapper* mapper, const ColorArray& array,
                               std::uint32_t* vertices) const {
  const std::vector<std::uint32_t> colors = MapToColors(mapper, array.Values);
  if (array.Place == 0) {
    return Gather(vertices, [&](vtkIdType id) { return colors[id]; });
  }
  vtkSMPTools::For(0, Lines->GetNumberOfLines(), [&](vtkIdType first, vtkIdType end) {
    for (vtkIdType line = first; line < end; ++line) {
      std::fill(vertices + Start(line), vertices + Start(line + 1), colors[line]);
    }
  });
}

void LineVertices::WritePairs(const char* pointArray, std::array<float, 2>* vertices) const {
  const auto pairs = WithType<float>(Lines->GetPointData()->GetArray(pointArray));
  Gather(vertices, [st = pairs->GetPointer(0)](vtkIdType id) {
    return std::array{st[2 * id], st[2 * id + 1]};
  });
}

} // namespace cudaflow
