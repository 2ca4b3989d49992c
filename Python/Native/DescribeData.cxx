#include "DescribeData.h"

#include "Bridge/Attributes.h"
#include "Bridge/RangedArray.h"
#include "Lifetimes.h"

#include <vtkCellArray.h>
#include <vtkDataSetAttributes.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkMatrix3x3.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkPolyData.h>
#include <vtkRectilinearGrid.h>
#include <vtkStringArray.h>
#include <vtkTable.h>

namespace cudaflow::python {
namespace {

template <class T>
std::vector<T> ListOf(const T* values, int count) {
  return {values, values + count};
}

/// Those of the components, and then that of the magnitude.
Json RangesOf(vtkDataArray* array) {
  const auto* primed = dynamic_cast<const bridge::KnownRanges*>(array);
  const ArrayRanges* known = primed != nullptr ? primed->Current(array) : nullptr;
  if (known == nullptr || !std::isfinite(known->SquaredMagnitude.High)) {
    return {};
  }
  Json ranges;
  for (const ValueRange& range : known->Components) {
    ranges.push_back({range.Low, range.High});
  }
  ranges.push_back(
      {std::sqrt(known->SquaredMagnitude.Low), std::sqrt(known->SquaredMagnitude.High)});
  return ranges;
}

Json DescribeArray(vtkAbstractArray* array) {
  Json description{{"name", array->GetName() != nullptr ? Json(array->GetName()) : Json()},
                   {"components", array->GetNumberOfComponents()}};
  const auto* mirror = dynamic_cast<const bridge::Mirror*>(array);
  if (mirror != nullptr && TokenOf(mirror->Owner) != 0) {
    description["token"] = TokenOf(mirror->Owner);
  } else if (auto* text = vtkStringArray::SafeDownCast(array)) {
    description["text"] = std::string(text->GetValue(0));
  } else {
    description.update({{"array", AddressOf(array)},
                        {"address", AddressOf(array->GetVoidPointer(0))},
                        {"gpu", bridge::IsOnGpu(array)},
                        {"type", array->GetDataType()},
                        {"tuples", array->GetNumberOfTuples()},
                        {"ranges", RangesOf(vtkDataArray::SafeDownCast(array))}});
    for (int c = 0; c < array->GetNumberOfComponents(); ++c) {
      if (const char* name = array->GetComponentName(c)) {
        description["component_names"][std::to_string(c)] = name;
      }
    }
  }
  return description;
}

Json DescribeArrays(vtkFieldData* arrays) {
  Json descriptions = Json::array();
  for (int i = 0; i < arrays->GetNumberOfArrays(); ++i) {
    vtkAbstractArray* array = arrays->GetAbstractArray(i);
    Json& description = descriptions.emplace_back(DescribeArray(array));
    if (auto* attributes = vtkDataSetAttributes::SafeDownCast(arrays)) {
      description["roles"] = bridge::RolesOf(attributes, array);
    }
  }
  return descriptions;
}

Json DescribeGeometry(vtkDataObject* data) {
  Json description = Json::object();
  if (auto* image = vtkImageData::SafeDownCast(data)) {
    description = {{"extent", ListOf(image->GetExtent(), 6)},
                   {"origin", ListOf(image->GetOrigin(), 3)},
                   {"spacing", ListOf(image->GetSpacing(), 3)},
                   {"direction", ListOf(image->GetDirectionMatrix()->GetData(), 9)}};
  } else if (auto* grid = vtkRectilinearGrid::SafeDownCast(data)) {
    description["extent"] = ListOf(grid->GetExtent(), 6);
    for (vtkDataArray* axis :
         {grid->GetXCoordinates(), grid->GetYCoordinates(), grid->GetZCoordinates()}) {
      description["coordinates"].push_back(DescribeArray(axis));
    }
  } else if (auto* lines = vtkPolyData::SafeDownCast(data);
             lines != nullptr && lines->GetPoints() != nullptr) {
    description["points"] = DescribeArray(lines->GetPoints()->GetData());
    for (const auto& [key, cells] : {std::pair{"verts", lines->GetVerts()},
                                     {"lines", lines->GetLines()},
                                     {"polys", lines->GetPolys()}}) {
      if (cells->GetNumberOfCells() > 0) {
        description[key] = Json::array({DescribeArray(cells->GetOffsetsArray()),
                                        DescribeArray(cells->GetConnectivityArray())});
      }
    }
  }
  return description;
}

} // namespace

Json Describe(vtkDataObject* output, bool hasOwnGeometry) {
  if (output == nullptr) {
    return {};
  }
  Json description = hasOwnGeometry ? DescribeGeometry(output) : Json::object();
  description["field_data"] = DescribeArrays(output->GetFieldData());
  if (output->GetInformation()->Has(vtkDataObject::DATA_TIME_STEP()) != 0) {
    description["time"] = output->GetInformation()->Get(vtkDataObject::DATA_TIME_STEP());
  }
  if (auto* data = vtkDataSet::SafeDownCast(output)) {
    description["point_data"] = DescribeArrays(data->GetAttributes(vtkDataObject::POINT));
    description["cell_data"] = DescribeArrays(data->GetAttributes(vtkDataObject::CELL));
  } else if (auto* table = vtkTable::SafeDownCast(output)) {
    description["row_data"] = DescribeArrays(table->GetRowData());
  } else if (auto* blocks = vtkMultiBlockDataSet::SafeDownCast(output)) {
    description["blocks"] = Json::array();
    for (unsigned b = 0; b < blocks->GetNumberOfBlocks(); ++b) {
      description["blocks"].push_back(Describe(blocks->GetBlock(b), false));
    }
  }
  return description;
}

} // namespace cudaflow::python
