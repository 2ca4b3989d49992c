#include "DlPack.h"

#include "Bridge/ArrayImport.h"
#include "Bridge/Failure.h"
#include "Runtime/Gpu.h"
#include "Runtime/Settings.h"

#include <vtkDataArray.h>

namespace cudaflow::python {
namespace {

struct Tensor {
  DLManagedTensor Managed;
  std::int64_t Size;
  vtkSmartPointer<vtkDataArray> Array;
  Gpu& Card;
};

void Delete(DLManagedTensor* managed) {
  const std::unique_ptr<Tensor> tensor(static_cast<Tensor*>(managed->manager_ctx));
  // The consumer's kernels may still be queued, on a stream that ours does not wait for.
  bridge::FailureOf([&] { tensor->Card.SynchronizeAllStreams(); });
}

DLDataType DlPackTypeOf(ScalarType type) {
  return WithScalarType(type, [](auto zero) {
    using T = decltype(zero);
    const auto whole = std::is_signed_v<T> ? kDLInt : kDLUInt;
    return DLDataType{static_cast<std::uint8_t>(std::is_floating_point_v<T> ? kDLFloat : whole),
                      8 * sizeof(T), 1};
  });
}

} // namespace

DLManagedTensor* ToDlPack(vtkDataArray* array) {
  const int index = GetSettings().GpuIndex;
  auto* tensor = new Tensor{{}, array->GetNumberOfValues(), array, Gpu::Open(index)};
  tensor->Managed = {{array->GetVoidPointer(0),
                      {kDLCUDA, index},
                      1,
                      DlPackTypeOf(bridge::ViewOf(array).Values.Type),
                      &tensor->Size,
                      nullptr,
                      0},
                     tensor,
                     Delete};
  return &tensor->Managed;
}

} // namespace cudaflow::python
