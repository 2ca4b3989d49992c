#include "Bridge/VtkModules.h"

#include <vtkCellData.h>
#include <vtkHyperTreeGridToUnstructuredGrid.h>
#include <vtkMetaReader.h>
#include <vtkNetCDFReader.h>
#include <vtkNew.h>
#include <vtkTemporalShiftScale.h>

#include <set>

namespace cudaflow::bridge {
namespace {

void FindNetCdfFiles(vtkAlgorithm* algorithm, std::set<vtkAlgorithm*>& seen,
                     std::vector<std::string>& files) {
  if (algorithm == nullptr || !seen.insert(algorithm).second) {
    return;
  }
  if (auto* series = vtkMetaReader::SafeDownCast(algorithm)) {
    FindNetCdfFiles(series->GetReader(), seen, files);
  } else if (auto* reader = vtkNetCDFReader::SafeDownCast(algorithm);
             reader != nullptr && reader->GetFileName() != nullptr) {
    files.emplace_back(reader->GetFileName());
  }
  for (int port = 0; port < algorithm->GetNumberOfInputPorts(); ++port) {
    for (int i = 0; i < algorithm->GetNumberOfInputConnections(port); ++i) {
      FindNetCdfFiles(algorithm->GetInputAlgorithm(port, i), seen, files);
    }
  }
}

} // namespace

std::vector<std::string> NetCdfFilesOf(vtkAlgorithm* algorithm) {
  std::set<vtkAlgorithm*> seen;
  std::vector<std::string> files;
  FindNetCdfFiles(algorithm, seen, files);
  return files;
}

double TimeScaleOf(vtkAlgorithm* algorithm) {
  auto* shift = vtkTemporalShiftScale::SafeDownCast(algorithm);
  const bool hasInput =
      algorithm->GetNumberOfInputPorts() > 0 && algorithm->GetNumberOfInputConnections(0) > 0;
  return (shift != nullptr ? shift->GetScale() : 1) *
         (hasInput ? TimeScaleOf(algorithm->GetInputAlgorithm()) : 1);
}

vtkSmartPointer<vtkDataSet> AsDataSet(vtkDataObject* data) {
  if (data->IsA("vtkHyperTreeGrid") == 0) {
    return vtkDataSet::SafeDownCast(data);
  }
  const vtkNew<vtkHyperTreeGridToUnstructuredGrid> converter;
  converter->SetInputData(data);
  converter->Update();
  auto* leaves = vtkDataSet::SafeDownCast(converter->GetOutputDataObject(0));
  leaves->GetCellData()->RemoveArray("OriginalIds"); // its length counts masked cells too
  return leaves;
}

} // namespace cudaflow::bridge
