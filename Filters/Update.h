#pragma once

#include "Bridge/ArrayImport.h"
#include "Bridge/ArrayMonitor.h"
#include "Partition/BlockSet.h"
#include "Runtime/DeviceChoice.h"
#include "vtkCudaProperties.h"

#include <vtkAlgorithm.h>
#include <vtkDataObject.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>

namespace cudaflow {

/// The ports of an algorithm, as VTK passes them to each request.
struct Request {
  /// Null if nothing is connected.
  vtkInformation* Input(int port = 0) const { return Inputs[port]->GetInformationObject(0); }
  vtkDataObject* InputData(int port = 0) const { return vtkDataObject::GetData(Inputs[port]); }
  vtkDataObject* OutputData() const { return vtkDataObject::GetData(Output); }

  vtkAlgorithm* Algorithm;
  vtkInformationVector** Inputs;
  vtkInformation* Output;
};

/// What a filter keeps of its inputs from one update to the next, while they stay the same.
struct InputCache {
  bridge::ArrayImporter Importer;
  BlockCache Blocks;
};

/// One run of a filter's Execute: its ranks, its device, and what it tells the user.
class Update : public Request {
public:
  Update(const Request& request, Communicator& comm, InputCache& cache, Device device)
      : Request(request), Ranks(comm), Importer(cache.Importer), Blocks(cache.Blocks),
        Chosen(device) {}

  /// Calls `work` on the chosen device, and again on the CPU if Auto's GPU fails on any rank. So
  /// `work` must leave the output alone until its last kernel has run. The cost is for all ranks.
  void RunOnDevice(const CostEstimate& cost, const std::function<void(Context&)>& work);

  /// Throws Error under MPI.
  void RequireOneRank() const;

  /// Adds a line to the panel's Last Run.
  void Report(const std::string& label, const std::string& text);
  void ReportCount(const std::string& label, Index count) { Report(label, FormatCount(count)); }
  void ReportOnce(const std::string& label, const std::string& text);
  /// Gives a VTK warning and reports it, unless `text` is empty.
  void Warn(const std::string& text);

  /// Adds the device and the times to the output's field data, and returns the text of Last Run.
  std::string Finish() const;

  Communicator& Ranks;
  bridge::ArrayImporter& Importer;
  BlockCache& Blocks;
  bridge::ArrayMonitor Monitor;
  std::string Reported;
  std::vector<std::string> Warnings;

private:
  Device Chosen;
  bool GpuFailed = false;
  std::string UsedDevice;
  std::vector<double> Seconds = std::vector<double>(PhaseNames.size());
  double UploadedBytes = 0;
};

/// Of Last Run.
inline std::string ReportLine(const std::string& label, const std::string& text) {
  return Concat(label, '\t', text, '\n');
}

} // namespace cudaflow
