#include "Bridge/ArrayExport.h"

#include "Bridge/ArrayImport.h"
#include "Bridge/ArrayMonitor.h"
#include "Bridge/RangedArray.h"
#include "Field/ResidentField.h"

#include <vtkCharArray.h>
#include <vtkDataObject.h>
#include <vtkDoubleArray.h>
#include <vtkFieldData.h>
#include <vtkFloatArray.h>
#include <vtkIdTypeArray.h>
#include <vtkIntArray.h>
#include <vtkLongArray.h>
#include <vtkLongLongArray.h>
#include <vtkNew.h>
#include <vtkPoints.h>
#include <vtkShortArray.h>
#include <vtkSignedCharArray.h>
#include <vtkStringArray.h>
#include <vtkUnsignedCharArray.h>
#include <vtkUnsignedIntArray.h>
#include <vtkUnsignedLongArray.h>
#include <vtkUnsignedLongLongArray.h>
#include <vtkUnsignedShortArray.h>

namespace cudaflow::bridge {
namespace {

vtkDataArray* NewRangedArray(int vtkType) {
  // clang-format off
  switch (vtkType) {
    case VTK_CHAR: return RangedArray<vtkCharArray>::New();
    case VTK_SIGNED_CHAR: return RangedArray<vtkSignedCharArray>::New();
    case VTK_UNSIGNED_CHAR: return RangedArray<vtkUnsignedCharArray>::New();
    case VTK_SHORT: return RangedArray<vtkShortArray>::New();
    case VTK_UNSIGNED_SHORT: return RangedArray<vtkUnsignedShortArray>::New();
    case VTK_INT: return RangedArray<vtkIntArray>::New();
    case VTK_UNSIGNED_INT: return RangedArray<vtkUnsignedIntArray>::New();
    case VTK_LONG: return RangedArray<vtkLongArray>::New();
    case VTK_UNSIGNED_LONG: return RangedArray<vtkUnsignedLongArray>::New();
    case VTK_LONG_LONG: return RangedArray<vtkLongLongArray>::New();
    case VTK_UNSIGNED_LONG_LONG: return RangedArray<vtkUnsignedLongLongArray>::New();
    case VTK_ID_TYPE: return RangedArray<vtkIdTypeArray>::New();
    case VTK_FLOAT: return RangedArray<vtkFloatArray>::New();
    default: return RangedArray<vtkDoubleArray>::New();
  }
  // clang-format on
}

/// `describe` makes every change that counts as a modification, before the array is primed.
template <class Describe>
vtkSmartPointer<vtkDataArray> ExportWith(HostArray result, int vtkType, const Describe& describe) {
  const ArrayView values = result.View();
  auto array = Wrap(values, vtkType, values.OnGpu ? result.DeviceCopy : nullptr);
  if (result.Tuples > 0 && !values.OnGpu) {
    array->SetVoidArray(result.Memory.release(), result.Tuples * result.Components, 0,
                        vtkAbstractArray::VTK_DATA_ARRAY_USER_DEFINED);
    array->SetArrayFreeFunction(host_pool::Free);
  }
  describe(array.Get());
  dynamic_cast<KnownRanges&>(*array).Prime(array, std::move(result.Ranges));
  if (result.DeviceCopy) {
    CacheDeviceCopy(result, ViewOf(array));
    Remember(array, {result.DeviceCopyFingerprint, {}});
  }
  return array;
}

int RealTypeOf(const HostArray& result) {
  return result.Type == ScalarType::Float32 ? VTK_FLOAT : VTK_DOUBLE;
}

} // namespace

vtkSmartPointer<vtkDataArray> Wrap(const ArrayView& values, int vtkType,
                                   std::shared_ptr<const void> owner) {
  auto array = vtk::TakeSmartPointer(NewRangedArray(vtkType));
  array->SetNumberOfComponents(values.Components);
  if (values.Tuples > 0) {
    array->SetVoidArray(const_cast<void*>(values.Values.Data), values.Tuples * values.Components,
                        1);
  }
  auto& mirror = dynamic_cast<Mirror&>(*array);
  mirror.Owner = std::move(owner);
  mirror.OnGpu = values.OnGpu;
  return array;
}

vtkSmartPointer<vtkDataArray> Export(HostArray result, const char* name, int vtkType) {
  return ExportWith(std::move(result), vtkType, [&](vtkDataArray* array) { array->SetName(name); });
}

vtkSmartPointer<vtkDataArray> ExportLike(HostArray result, vtkDataArray* model) {
  const int wholeType = model->GetDataType() == VTK_BIT ? VTK_UNSIGNED_CHAR : model->GetDataType();
  const int vtkType = IsReal(result.Type) ? RealTypeOf(result) : wholeType;
  return ExportWith(std::move(result), vtkType, [&](vtkDataArray* array) {
    array->SetName(model->GetName());
    array->CopyComponentNames(model);
  });
}

vtkSmartPointer<vtkPoints> ExportPoints(HostArray result) {
  auto points = vtkSmartPointer<vtkPoints>::New();
  const int vtkType = RealTypeOf(result);
  ExportWith(std::move(result), vtkType, [&](vtkDataArray* array) { points->SetData(array); });
  return points;
}

void AddFigure(vtkDataObject* output, const char* name, const std::vector<double>& values) {
  const vtkNew<vtkDoubleArray> array;
  array->SetName(name);
  for (const double value : values) {
    array->InsertNextValue(value);
  }
  output->GetFieldData()->AddArray(array);
}

void AddText(vtkDataObject* output, const char* name, const std::string& text) {
  const vtkNew<vtkStringArray> array;
  array->SetName(name);
  array->InsertNextValue(text);
  output->GetFieldData()->AddArray(array);
}

} // namespace cudaflow::bridge
