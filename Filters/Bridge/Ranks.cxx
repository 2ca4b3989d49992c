#include "Bridge/Ranks.h"

#include "Bridge/Failure.h"
#include "Partition/BlockSet.h"

#include <vtkAlgorithm.h>
#include <vtkDataArray.h>
#include <vtkExtentTranslator.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationExecutivePortKey.h>
#include <vtkMultiProcessController.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkStreamingDemandDrivenPipeline.h>

namespace cudaflow::bridge {
namespace {

using Pipeline = vtkStreamingDemandDrivenPipeline;
using Extent = std::array<int, 6>;

class MpiBackend final : public CommunicatorBackend {
public:
  explicit MpiBackend(vtkMultiProcessController* controller) : Controller(controller) {}

  int Rank() const override { return Controller->GetLocalProcessId(); }
  int Size() const override { return Controller->GetNumberOfProcesses(); }

  void AllGather(const void* mine, void* all, std::size_t bytes) override {
    Controller->AllGather(static_cast<const char*>(mine), static_cast<char*>(all),
                          static_cast<vtkIdType>(bytes));
  }

  void Send(int to, const void* data, std::size_t bytes) override {
    for (std::size_t done = 0; done < bytes; done += GiB) { // MPI counts in int
      Controller->Send(static_cast<const char*>(data) + done, Min(GiB, bytes - done), to, Tag);
    }
  }

  void Receive(int from, void* data, std::size_t bytes) override {
    for (std::size_t done = 0; done < bytes; done += GiB) {
      Controller->Receive(static_cast<char*>(data) + done, Min(GiB, bytes - done), from, Tag);
    }
  }

private:
  static constexpr int Tag = 23767; // any that ParaView does not use

  vtkMultiProcessController* Controller;
};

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

std::unique_ptr<CommunicatorBackend> GlobalBackend() {
  vtkMultiProcessController* controller = vtkMultiProcessController::GetGlobalController();
  if (controller == nullptr || controller->GetNumberOfProcesses() < 2) {
    return nullptr;
  }
  return std::make_unique<MpiBackend>(controller);
}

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
  seeds->Set(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS(),
             source->IsA("vtkCudaSeedSource") != 0 ? UsualHalo : 0);
  if (IsMadeFromShapes(source)) { // whose pieces would number the points in another way
    seeds->Set(Pipeline::UPDATE_PIECE_NUMBER(), 0);
    seeds->Set(Pipeline::UPDATE_NUMBER_OF_PIECES(), 1);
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
