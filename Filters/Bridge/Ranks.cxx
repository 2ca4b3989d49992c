#include "Bridge/Ranks.h"

#include "Bridge/Failure.h"
#include "Partition/BlockSet.h"

#include <vtkAlgorithm.h>
#include <vtkDataArray.h>
#include <vtkExtentTranslator.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationExecutivePortKey.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkStreamingDemandDrivenPipeline.h>

namespace cudaflow::bridge {
namespace {

using Pipeline = vtkStreamingDemandDrivenPipeline;
using Extent = std::array<int, 6>;

/// Whether all that is upstream starts from sources of surfaces or lines that can make pieces.
bool IsMadeFromShapes(vtkAlgorithm* algorithm) {
  bool hasInputs = false;
  for (int port = 0; port < algorithm->GetNumberOfInputPorts(); ++port) {
    for (int i = 0; i < algorithm->GetNumberOfInputConnections(port); ++i) {
      hasInputs = true;
      if (!IsMadeFromShapes(algorithm->GetInputAlgorithm(port, i))) {
        return false;
      }
    }
  }
  vtkInformation* output = algorithm->GetOutputInformation(0);
  vtkDataObject* data = vtkDataObject::GetData(output);
  return hasInputs || (data != nullptr && data->IsA("vtkPolyData") != 0 &&
                       output->Get(vtkAlgorithm::CAN_HANDLE_PIECE_REQUEST()) != 0);
}

void RequestSeeds(vtkAlgorithm* algorithm, int port) {
  if (algorithm->GetNumberOfInputConnections(port) == 0) {
    return;
  }
  vtkInformation* seeds = algorithm->GetInputInformation(port, 0);
  vtkAlgorithm* source = algorithm->GetInputAlgorithm(port, 0);
  if (!IsSplit(seeds)) {
    return;
  }
  // Our own pass the request on to the field, and must not undo the one for its halo.
  const bool isOurs =
      source->IsA("vtkCudaAlgorithm") != 0 && vtkPolyData::GetData(seeds) != nullptr;
  seeds->Set(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS(), isOurs ? UsualHalo : 0);
  if (IsMadeFromShapes(source)) { // whose pieces would number the points in another way
    seeds->Set(Pipeline::UPDATE_PIECE_NUMBER(), 0);
    seeds->Set(Pipeline::UPDATE_NUMBER_OF_PIECES(), 1);
  }
}

Extent ExtentOfPiece(vtkInformation* output, int ghostLevels) {
  Extent extent{};
  output->Get(Pipeline::WHOLE_EXTENT(), extent.data());
  if (IsSplit(output)) {
    Extent whole = extent;
    vtkNew<vtkExtentTranslator>()->PieceToExtentThreadSafe(
        output->Get(Pipeline::UPDATE_PIECE_NUMBER()),
        output->Get(Pipeline::UPDATE_NUMBER_OF_PIECES()), ghostLevels, whole.data(), extent.data(),
        vtkExtentTranslator::BLOCK_MODE, 0);
  }
  return extent;
}

} // namespace

bool IsSplit(vtkInformation* output) {
  return output->Get(Pipeline::UPDATE_NUMBER_OF_PIECES()) > 1;
}

std::unique_ptr<CommunicatorBackend> BackendFor(vtkInformation* output) {
  std::unique_ptr<CommunicatorBackend> backend = IsSplit(output) ? GlobalBackend() : nullptr;
  const bool matches = backend &&
                       backend->Size() == output->Get(Pipeline::UPDATE_NUMBER_OF_PIECES()) &&
                       backend->Rank() == output->Get(Pipeline::UPDATE_PIECE_NUMBER());
  return matches ? std::move(backend) : nullptr;
}

void UpdateInputsCollectively(vtkAlgorithm* algorithm, vtkInformation* request,
                              Communicator& comm) {
  const int ownPort = request->Get(vtkExecutive::FROM_OUTPUT_PORT());
  for (int port = 0; port < algorithm->GetNumberOfInputPorts(); ++port) {
    for (int i = 0; i < algorithm->GetNumberOfInputConnections(port); ++i) {
      vtkInformation* input = algorithm->GetInputInformation(port, i);
      vtkExecutive* producer = vtkExecutive::PRODUCER()->GetExecutive(input);
      request->Set(vtkExecutive::FROM_OUTPUT_PORT(), vtkExecutive::PRODUCER()->GetPort(input));
      const int updated = producer->ProcessRequest(request, producer->GetInputInformation(),
                                                   producer->GetOutputInformation());
      request->Set(vtkExecutive::FROM_OUTPUT_PORT(), ownPort);
      comm.RunCollectively([&] {
        RequireUpdated(input, updated != 0,
                       "The input could not be read or computed; the server's messages say why.");
      });
    }
  }
}

void RequestHalo(vtkInformation* input) {
  if (input != nullptr && IsSplit(input)) {
    input->Set(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS(), UsualHalo);
  }
}

void RequestFlowAndSeeds(vtkAlgorithm* algorithm) {
  RequestHalo(algorithm->GetInputInformation());
  for (int port = 1; port < algorithm->GetNumberOfInputPorts(); ++port) {
    RequestSeeds(algorithm, port);
  }
}

void SetExtentOfPiece(vtkInformation* output, vtkImageData* image) {
  const int ghostLevels =
      IsSplit(output) ? output->Get(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS()) : 0;
  image->SetExtent(ExtentOfPiece(output, ghostLevels).data());
  if (ghostLevels > 0 && image->GetNumberOfPoints() > 0) {
    image->GenerateGhostArray(ExtentOfPiece(output, 0).data());
  }
}

SampleCounts CountAllPieces(vtkInformation* output, vtkImageData* image, Communicator& comm) {
  const Extent own = ExtentOfPiece(output, 0);
  const int* whole = output->Get(Pipeline::WHOLE_EXTENT());
  const int* held = image->GetExtent();
  const IndexBox box{
      MakeVec<3>([&](int a) { return own[2 * a] - held[2 * a]; }), MakeVec<3>([&](int a) {
        return own[2 * a + 1] - held[2 * a] + (own[2 * a + 1] == whole[2 * a + 1] ? 1 : 0);
      })};
  const Vec3i size = MakeVec<3>([&](int a) { return image->GetDimensions()[a]; });
  const auto* valid = static_cast<const std::int8_t*>(
      image->GetPointData()->GetArray("vtkValidPointMask")->GetVoidPointer(0));
  Context host;
  return comm.AllReduce(CpuExecutor{host}(box.Size(), [&](const Vec3i& node) {
    return SampleCounts{1, valid[Offset(size, box.Low + node)]};
  }));
}

void MarkAsWhole(vtkInformation* output) {
  vtkDataObject* data = vtkDataObject::GetData(output);
  if (data->GetExtentType() == VTK_3D_EXTENT && output->Has(Pipeline::WHOLE_EXTENT()) != 0) {
    data->GetInformation()->Set(vtkDataObject::ALL_PIECES_EXTENT(),
                                output->Get(Pipeline::WHOLE_EXTENT()), 6);
  }
}

} // namespace cudaflow::bridge
