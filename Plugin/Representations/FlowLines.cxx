#include "FlowLines.h"

#include "LineStyle.h"
#include "vtkCudaRandomSeeds.h"
#include "vtkCudaStreamTracer.h"

#include <vtkBoundingBox.h>
#include <vtkCallbackCommand.h>
#include <vtkCellData.h>
#include <vtkDoubleArray.h>
#include <vtkFloatArray.h>
#include <vtkIdList.h>
#include <vtkInformation.h>
#include <vtkInformationDoubleKey.h>
#include <vtkInformationIntegerKey.h>
#include <vtkMath.h>
#include <vtkMultiProcessController.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace cudaflow {
namespace {

constexpr double DiagonalsPerLife = 0.15;
constexpr int StepsPerLife = 32;

struct FlowScale {
  double Diagonal;
  /// 0 if nothing moves.
  double MedianSpeed;
};

/// From the first step of each line, and so in the output's units, whatever the vectors' are.
FlowScale ScaleOf(vtkPolyData* lines) {
  vtkDataArray* times = lines->GetPointData()->GetArray("IntegrationTime");
  vtkBoundingBox box;
  const vtkNew<vtkDoubleArray> speeds;
  const vtkNew<vtkIdList> ids;
  for (vtkIdType line = 0; line < lines->GetNumberOfLines(); ++line) {
    lines->GetCellPoints(line, ids);
    std::array<std::array<double, 3>, 2> ends{};
    lines->GetPoint(ids->GetId(0), ends[0].data());
    lines->GetPoint(ids->GetId(1), ends[1].data());
    box.AddPoint(ends[0].data());
    const double length =
        std::sqrt(vtkMath::Distance2BetweenPoints(ends[0].data(), ends[1].data()));
    speeds->InsertNextValue(length / times->GetComponent(ids->GetId(1), 0));
  }
  vtkBoundingBox allBoxes;
  const vtkNew<vtkDoubleArray> all;
  vtkMultiProcessController* ranks = vtkMultiProcessController::GetGlobalController();
  ranks->AllReduce(box, allBoxes);
  ranks->AllGatherV(speeds, all);
  const vtkIdType count = all->GetNumberOfValues();
  if (count == 0) {
    return {0, 0};
  }
  std::sort(all->GetPointer(0), all->GetPointer(count));
  return {allBoxes.GetDiagonalLength(), all->GetValue(count / 2)};
}

void AddAgesAndPhases(vtkPolyData* lines, double life) {
  vtkDataArray* times = lines->GetPointData()->GetArray("IntegrationTime");
  vtkDataArray* seeds = lines->GetCellData()->GetArray("SeedIds");
  const vtkNew<vtkFloatArray> ages;
  ages->SetName(LineStyle::AgesName);
  ages->SetNumberOfComponents(2);
  ages->SetNumberOfTuples(lines->GetNumberOfPoints());
  ages->FillValue(0);
  const vtkNew<vtkIdList> ids;
  for (vtkIdType line = 0; line < lines->GetNumberOfLines(); ++line) {
    const double goldenRatio = (1 + std::sqrt(5.0)) / 2; // whose multiples spread most evenly
    const double phase = std::fmod(goldenRatio * seeds->GetComponent(line, 0), 1.0);
    lines->GetCellPoints(line, ids);
    for (const vtkIdType id : *ids) {
      ages->SetTuple2(id, times->GetComponent(id, 0) / life, phase);
    }
  }
  lines->GetPointData()->AddArray(ages);
}

} // namespace

vtkSmartPointer<vtkPolyData> TraceFlowLines(const FlowRequest& request) {
  using Pipeline = vtkStreamingDemandDrivenPipeline;
  const vtkNew<vtkInformation> update;
  for (auto* key : {Pipeline::UPDATE_PIECE_NUMBER(), Pipeline::UPDATE_NUMBER_OF_PIECES()}) {
    update->CopyEntry(request.Update, key);
  }
  update->CopyEntry(request.Update, Pipeline::UPDATE_TIME_STEP());

  const vtkNew<vtkCudaRandomSeeds> seeds;
  seeds->SetInputConnection(request.Input);
  seeds->SetNumberOfPoints(500);
  const vtkNew<vtkCudaStreamTracer> tracer;
  tracer->SetInputConnection(request.Input);
  tracer->SetSeedSource(seeds);
  if (!request.Vectors.empty()) {
    tracer->SetInputArrayToProcess(0, 0, 0, request.Association, request.Vectors.c_str());
  }
  tracer->SetIntegrationDirection(vtkCudaStreamTracer::FORWARD);
  tracer->SetComputeVorticity(false);
  tracer->SetMaximumPropagation(VTK_DOUBLE_MAX);
  tracer->SetMaximumNumberOfSteps(1);
  // Their messages are about settings that the representation does not have.
  const vtkNew<vtkCallbackCommand> silence;
  for (vtkObject* speaker :
       std::array<vtkObject*, 4>{seeds, seeds->GetExecutive(), tracer, tracer->GetExecutive()}) {
    speaker->AddObserver(vtkCommand::WarningEvent, silence);
    speaker->AddObserver(vtkCommand::ErrorEvent, silence);
  }
  tracer->Update(update);
  const FlowScale scale = ScaleOf(tracer->GetOutput());
  const double life = DiagonalsPerLife * scale.Diagonal / scale.MedianSpeed;

  auto lines = vtkSmartPointer<vtkPolyData>::New();
  if (std::isfinite(life) && life > 0) {
    seeds->SetNumberOfPoints(request.Particles);
    tracer->SetIntegrationStepUnit(vtkCudaStreamTracer::TIME_UNIT);
    tracer->SetInitialIntegrationStep(life / StepsPerLife);
    tracer->SetMaximumIntegrationStep(life / StepsPerLife);
    tracer->SetMinimumIntegrationStep(life / 1000);
    tracer->SetMaximumError(1e-4 * scale.Diagonal); // well under a pixel
    tracer->SetMaximumNumberOfSteps(StepsPerLife + StepsPerLife / 4);
    tracer->Update(update);
    lines->ShallowCopy(tracer->GetOutput());
    AddAgesAndPhases(lines, life);
  }
  return lines;
}

} // namespace cudaflow
