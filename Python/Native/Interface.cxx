// All that the wheel's library exports. cudaflow/_library.py calls it through ctypes.

#include "DlPack.h"
#include "Lifetimes.h"
#include "Methods.h"
#include "PrivateFilter.h"
#include "Runtime/DeviceChoice.h"
#include "Runtime/OperatingSystem.h"
#include "Runtime/Settings.h"
#include "vtkCudaFlowSettings.h"

#include <vtkLogger.h>
#include <vtkOutputWindow.h>

namespace cudaflow::python {
namespace {

/// Python leaves Answer null if it is interrupted.
struct Exchange {
  const char* Question;
  const char* Answer;
};
using Callback = void (*)(Exchange*);

Json CallMethod(const Json& request) {
  const Method& method = Classes().at(request.at("class")).Methods.at(request.at("method"));
  if (!request.contains("filter")) {
    return {{"value", method(nullptr, request.at("arguments"))}};
  }
  vtkObject* object = PointerIn<PrivateFilter>(request["filter"])->Algorithm();
  const vtkMTimeType before = object->GetMTime();
  const Json value = method(object, request.at("arguments"));
  return {{"value", value}, {"modified", object->GetMTime() != before}};
}

void ChooseArray(vtkAlgorithm* algorithm, const Json& request) {
  const int index = request.at("index");
  const int association = request.at("association");
  const Json& array = request.at("array");
  array.is_string() ? algorithm->SetInputArrayToProcess(index, 0, 0, association,
                                                        array.get<std::string>().c_str())
                    : algorithm->SetInputArrayToProcess(index, 0, 0, association, array.get<int>());
}

Json DescribeMachine() {
  Json machine{{"cpu", DeviceName(nullptr)}, {"why_no_gpu", vtkCudaFlowSettings::CheckGpu()}};
  if (void* ask = DriverFunction("cuDriverGetVersion")) {
    int version = 0;
    reinterpret_cast<int (*)(int*)>(ask)(&version);
    machine["driver_cuda"] = Concat(version / 1000, '.', version % 1000 / 10);
  }
  if (const Gpu* gpu = Gpu::IfOpen(GetSettings().GpuIndex)) {
    machine["gpu"] = Concat(gpu->Name(), ", ", FormatBytes(static_cast<double>(gpu->TotalBytes())));
  }
  return machine;
}

Json Serve(const Json& request, const PrivateFilter::Ask& ask) {
  const std::string operation = request.at("operation");
  const auto filter = [&] { return PointerIn<PrivateFilter>(request.at("filter")); };
  if (operation == "new") {
    // A filter's own messages go to Python. The rest only say that it has failed.
    vtkLogger::SetStderrVerbosity(vtkLogger::VERBOSITY_OFF);
    vtkOutputWindow::GetInstance()->SetDisplayModeToNever();
    vtkObject* object = Classes().at(request.at("class")).New();
    return AddressOf(
        new PrivateFilter(vtk::TakeSmartPointer(vtkCudaAlgorithm::SafeDownCast(object))));
  }
  if (operation == "method") {
    return CallMethod(request);
  }
  if (operation == "inform") {
    return filter()->Inform(request.at("inputs"), ask);
  }
  if (operation == "update") {
    return filter()->Update(request, ask);
  }
  if (operation == "machine") {
    return DescribeMachine();
  }
  if (operation == "dlpack") {
    return AddressOf(ToDlPack(PointerIn<vtkDataArray>(request.at("array"))));
  }
  if (operation == "choose") {
    ChooseArray(filter()->Algorithm(), request);
  } else if (operation == "release") {
    filter()->Release();
  } else if (operation == "synchronize") {
    Gpu::Open(GetSettings().GpuIndex).SynchronizeAllStreams();
  }
  return {};
}

} // namespace
} // namespace cudaflow::python

using namespace cudaflow::python;

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

/// Answers {"result": ...} or {"error": ..., "exception": ...}, which holds until the thread's next
/// call. During a pass, `callback` is asked for data and told of progress.
const char* cudaflow_call(const char* request, Callback callback) {
  const auto ask = [callback](const Json& question) {
    const std::string text = Encode(question);
    Exchange exchange{text.c_str(), nullptr};
    callback(&exchange);
    return exchange.Answer != nullptr ? Decode(exchange.Answer) : Json();
  };
  Json answer;
  try {
    answer = {{"result", Serve(Decode(request), ask)}};
  } catch (const Json::type_error&) {
    answer = {{"error", "A value has the wrong type."}, {"exception", "TypeError"}};
  } catch (const std::invalid_argument& error) {
    answer = {{"error", error.what()}, {"exception", "TypeError"}};
  } catch (const std::exception& error) {
    answer = {{"error", error.what()}, {"exception", "RuntimeError"}};
  }
  thread_local std::string text;
  text = Encode(std::move(answer));
  return text.c_str();
}

void cudaflow_delete(PrivateFilter* filter) {
  delete filter;
}

void cudaflow_lend(vtkDataArray* array, Token token, std::int64_t version) {
  Lend(array, token, version);
}

void cudaflow_free(void* memory) {
  Free(memory);
}

void cudaflow_forget(Token token) {
  Forget(token);
}

Token cudaflow_next_released() {
  return NextReleased();
}
}
// NOLINTEND(readability-identifier-naming)
