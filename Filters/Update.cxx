#include "Update.h"

#include "Bridge/ArrayExport.h"
#include "Bridge/Failure.h"
#include "Bridge/Mirror.h"
#include "Bridge/RasterizedLines.h"
#include "vtkCudaFlowSettings.h"

#include <vtkFieldData.h>

#include <numeric>

namespace cudaflow {
namespace {

std::string FormatTime(double seconds) {
  const long tenths = std::lround(1e4 * seconds); // so that a small update needs no stream
  return seconds < 1 ? Concat(FormatCount(tenths / 10), '.', FormatCount(tenths % 10), " ms")
                     : Concat(std::fixed, std::setprecision(2), seconds, " s");
}

/// Either all of a data set's arrays are there, or none.
bool HasArraysOnGpu(const Request& request) {
  bool found = false;
  for (int port = 0; port < request.Algorithm->GetNumberOfInputPorts(); ++port) {
    for (const int kind : {vtkDataObject::POINT, vtkDataObject::CELL}) {
      vtkDataObject* data = request.InputData(port);
      vtkFieldData* arrays = data != nullptr ? data->GetAttributesAsFieldData(kind) : nullptr;
      found = found || (arrays != nullptr && bridge::IsOnGpu(arrays->GetAbstractArray(0)));
    }
  }
  return found;
}

} // namespace

void Update::RunOnDevice(const CostEstimate& cost, const std::function<void(Context&)>& work) {
  const Progress::Callback progress = bridge::ProgressOf(Algorithm);
  const bool isOnGpu = HasArraysOnGpu(*this);
  if (isOnGpu && Chosen == Device::Cpu) {
    throw Error("The input lies on the GPU, but Device is CPU. Move the arrays to the host.");
  }
  Chosen = isOnGpu ? Device::Gpu : Chosen;
  const Device byDefault =
      GpuFailed ? Device::Cpu : static_cast<Device>(vtkCudaFlowSettings::GetDefaultDevice());
  const auto open = [&] {
    return OpenDevice(Chosen == Device::Auto ? byDefault : Chosen, cost.Times(1.0 / Ranks.Size()),
                      progress);
  };
  const auto run = [&](Context& context) {
    if (context.OnGpu()) {
      Monitor.ExpectCopies();
    }
    context.KeepsResultsOnGpu = isOnGpu;
    context.KeepsLinesForView = bridge::RasterizedLines::AnyIsOnGpu();
    work(context);
    UsedDevice = DeviceName(context.GetGpu());
    UploadedBytes += static_cast<double>(context.GetProfile().UploadedBytes);
    const auto seconds = context.GetProfile().Seconds();
    std::transform(seconds.begin(), seconds.end(), Seconds.begin(), Seconds.begin(), std::plus<>());
  };
  const std::function<void(const GpuError&)> fallBack = [&](const GpuError& error) {
    GpuFailed = true;
    Warn(Concat(error.what(), " This update runs on the CPU instead."));
  };
  cudaflow::RunOnDevice(Ranks, progress, open, run, Chosen == Device::Auto ? fallBack : nullptr);
}

void Update::Report(const std::string& label, const std::string& text) {
  Reported += ReportLine(label, text);
}

void Update::ReportOnce(const std::string& label, const std::string& text) {
  if (Reported.find(ReportLine(label, text)) == std::string::npos) {
    Report(label, text);
  }
}

void Update::Warn(const std::string& text) {
  // The blocks of a composite would each give the same one.
  if (!text.empty() && Reported.find(text) == std::string::npos) {
    Report("Warning", text);
    Warnings.push_back(text);
  }
}

void Update::RequireOneRank() const {
  if (!Ranks.IsSerial()) {
    throw Error("The input is split among ", Ranks.Size(),
                " MPI ranks, and this filter needs all of it in one process. Run pvserver or "
                "pvbatch on one rank.");
  }
}

std::string Update::Finish() const {
  if (UsedDevice.empty()) {
    return Reported;
  }
  bridge::AddText(OutputData(), "CudaFlowDevice", UsedDevice);
  bridge::AddFigure(OutputData(), "CudaFlowSeconds", Seconds);
  bridge::AddFigure(OutputData(), "CudaFlowUploadedBytes", {UploadedBytes});
  std::string text =
      ReportLine("Device", UsedDevice) +
      ReportLine("Time", FormatTime(std::accumulate(Seconds.begin(), Seconds.end(), 0.0)));
  if (!Ranks.IsSerial()) {
    bridge::AddFigure(OutputData(), "CudaFlowSent", {Ranks.Sent().Bytes, Ranks.Sent().Messages});
    text += ReportLine("Ranks", FormatCount(Ranks.Size()));
  } else if (Blocks.PiecesCopied > 1) {
    text += ReportLine("Blocks joined", FormatCount(static_cast<Index>(Blocks.PiecesCopied)));
  }
  return text + Reported;
}

} // namespace cudaflow
