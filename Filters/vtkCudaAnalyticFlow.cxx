#include "vtkCudaAnalyticFlow.h"

#include "Bridge/ArrayExport.h"
#include "Field/AnalyticFlow.h"
#include "Runtime/DeviceChoice.h"

#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkStreamingDemandDrivenPipeline.h>

using namespace cudaflow;
using Pipeline = vtkStreamingDemandDrivenPipeline;

namespace {

Vec3d SpacingOf(const Grid& grid) {
  return MakeVec<3>([&](int a) { return grid.Axes[a].Spacing; });
}

} // namespace

vtkStandardNewMacro(vtkCudaAnalyticFlow);

vtkCudaAnalyticFlow::vtkCudaAnalyticFlow() {
  this->vtkAlgorithm::SetNumberOfInputPorts(0);
}

vtkImageData* vtkCudaAnalyticFlow::GetOutput() {
  return vtkImageData::SafeDownCast(this->GetOutputDataObject(0));
}

int vtkCudaAnalyticFlow::FillOutputPortInformation(int /*port*/, vtkInformation* info) {
  info->Set(vtkDataObject::DATA_TYPE_NAME(), "vtkImageData");
  return 1;
}

int vtkCudaAnalyticFlow::RequestInformation(vtkInformation* /*request*/,
                                            vtkInformationVector** /*inputs*/,
                                            vtkInformationVector* outputs) {
  // Bad dimensions are reported by Execute.
  const Grid grid = GridFor(static_cast<FlowKind>(this->Flow),
                            MakeVec<3>([&](int a) { return Max(1, this->Dimensions[a]); }));
  const Vec3i size = grid.Size();
  const std::array extent{0, size[0] - 1, 0, size[1] - 1, 0, size[2] - 1};
  vtkInformation* info = outputs->GetInformationObject(0);
  info->Set(Pipeline::WHOLE_EXTENT(), extent.data(), 6);
  info->Set(vtkDataObject::ORIGIN(), grid.Origin.Values, 3);
  info->Set(vtkDataObject::SPACING(), SpacingOf(grid).Values, 3);
  info->Set(CAN_PRODUCE_SUB_EXTENT(), 1);

  info->Remove(Pipeline::TIME_STEPS());
  info->Remove(Pipeline::TIME_RANGE());
  if (this->Flow == DOUBLE_GYRE) {
    constexpr int mostSteps = 1000000;
    const int count = Clamp(this->NumberOfTimeSteps, 1, mostSteps);
    std::vector<double> times(count);
    for (int i = 1; i < count; ++i) {
      times[i] = 2 * DoubleGyrePeriod * i / (count - 1);
    }
    info->Set(Pipeline::TIME_STEPS(), times.data(), count);
    info->Set(Pipeline::TIME_RANGE(), std::array{0.0, times.back()}.data(), 2);
  }
  return 1;
}

void vtkCudaAnalyticFlow::Execute(vtkInformationVector** /*inputs*/, vtkInformation* outInfo) {
  AnalyticFlow flow{static_cast<FlowKind>(this->Flow)};
  Grid grid = GridFor(flow.Kind, MakeVec<3>([&](int a) { return this->Dimensions[a]; }));
  auto* output = vtkImageData::GetData(outInfo);
  output->SetExtent(outInfo->Get(Pipeline::UPDATE_EXTENT()));
  output->SetOrigin(grid.Origin.Values);
  output->SetSpacing(SpacingOf(grid).Values);
  const int* extent = output->GetExtent();
  double points = 1;
  for (int a = 0; a < 3; ++a, extent += 2) {
    grid.Axes[a].Held = {extent[0], Max(0, extent[1] - extent[0] + 1)};
    points *= grid.Size()[a];
  }
  if (flow.Kind == FlowKind::DoubleGyre) {
    flow.Time = outInfo->Get(Pipeline::UPDATE_TIME_STEP());
    output->GetInformation()->Set(vtkDataObject::DATA_TIME_STEP(), flow.Time);
  }

  CostEstimate piece;
  piece.CpuThreadSeconds = points * (this->Noise > 0 ? 200e-9 : 70e-9);
  piece.BusBytes = points * (this->DoubleOutput ? 24 : 12);
  this->RunOnDevice(piece.Times(this->Ranks().Size()), [&](Context& context) {
    HostArray vectors =
        Discretize(context, flow, {this->Noise, static_cast<std::uint64_t>(this->NoiseSeed)}, grid,
                   this->DoubleOutput ? ScalarType::Float64 : ScalarType::Float32);
    output->GetPointData()->SetVectors(bridge::Export(std::move(vectors), "Velocity",
                                                      this->DoubleOutput ? VTK_DOUBLE : VTK_FLOAT));
  });
}

void vtkCudaAnalyticFlow::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Dimensions: " << this->Dimensions[0] << " " << this->Dimensions[1] << " "
     << this->Dimensions[2] << "\n";
  os << indent << "Flow: " << this->Flow << "\n";
  os << indent << "Noise: " << this->Noise << "\n";
  os << indent << "NoiseSeed: " << this->NoiseSeed << "\n";
  os << indent << "NumberOfTimeSteps: " << this->NumberOfTimeSteps << "\n";
  os << indent << "DoubleOutput: " << this->DoubleOutput << "\n";
}
