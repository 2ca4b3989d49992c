#include "Bridge/VtkModules.h"

#include <vtkCellData.h>
#include <vtkHyperTreeGridToUnstructuredGrid.h>
#include <vtkMetaReader.h>
#include <vtkNetCDFCFReader.h>
#include <vtkNew.h>
#include <vtkTemporalShiftScale.h>

#include <algorithm>
#include <set>

namespace cudaflow::bridge {
namespace {

void FindReaders(vtkAlgorithm* algorithm, std::set<vtkAlgorithm*>& seen,
                 std::vector<vtkNetCDFReader*>& readers) {
  if (algorithm == nullptr || !seen.insert(algorithm).second) {
    return;
  }
  if (auto* series = vtkMetaReader::SafeDownCast(algorithm)) {
    FindReaders(series->GetReader(), seen, readers);
  } else if (auto* reader = vtkNetCDFReader::SafeDownCast(algorithm);
             reader != nullptr && reader->GetFileName() != nullptr) {
    readers.push_back(reader);
  }
  for (int port = 0; port < algorithm->GetNumberOfInputPorts(); ++port) {
    for (int i = 0; i < algorithm->GetNumberOfInputConnections(port); ++i) {
      FindReaders(algorithm->GetInputAlgorithm(port, i), seen, readers);
    }
  }
}

std::vector<vtkNetCDFReader*> ReadersOf(vtkAlgorithm* algorithm) {
  std::set<vtkAlgorithm*> seen;
  std::vector<vtkNetCDFReader*> readers;
  FindReaders(algorithm, seen, readers);
  return readers;
}

} // namespace

std::vector<std::string> NetCdfFilesOf(vtkAlgorithm* algorithm) {
  std::vector<std::string> files;
  for (vtkNetCDFReader* reader : ReadersOf(algorithm)) {
    files.emplace_back(reader->GetFileName());
  }
  return files;
}

bool ReadsOntoGlobe(vtkAlgorithm* algorithm) {
  const std::vector<vtkNetCDFReader*> readers = ReadersOf(algorithm);
  return std::any_of(readers.begin(), readers.end(), [](vtkNetCDFReader* reader) {
    auto* conventional = vtkNetCDFCFReader::SafeDownCast(reader);
    return conventional != nullptr && conventional->GetSphericalCoordinates() != 0 &&
           conventional->GetOutputType() != VTK_IMAGE_DATA &&
           conventional->GetOutputType() != VTK_RECTILINEAR_GRID;
  });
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
