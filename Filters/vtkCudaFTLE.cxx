#include "vtkCudaFTLE.h"

#include "Analyses/Ftle.h"
#include "Bridge/ArrayExport.h"
#include "Bridge/Geometry.h"
#include "Bridge/Ranks.h"
#include "Bridge/SamplingRegion.h"
#include "Bridge/TimeSteps.h"

#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkStreamingDemandDrivenPipeline.h>

using namespace cudaflow;
using Pipeline = vtkStreamingDemandDrivenPipeline;

namespace {

double StartOf(vtkInformation* input, vtkInformation* output) {
  const std::vector<double> times = bridge::TimesOf(input);
  if (times.size() < 2) {
    return 0;
  }
  return output->Has(Pipeline::UPDATE_TIME_STEP()) != 0 ? output->Get(Pipeline::UPDATE_TIME_STEP())
                                                        : times.front();
}

} // namespace

vtkStandardNewMacro(vtkCudaFTLE);

vtkImageData* vtkCudaFTLE::GetOutput() {
  return vtkImageData::SafeDownCast(this->GetOutputDataObject(0));
}

int vtkCudaFTLE::FillOutputPortInformation(int /*port*/, vtkInformation* info) {
  info->Set(vtkDataObject::DATA_TYPE_NAME(), "vtkImageData");
  return 1;
}

int vtkCudaFTLE::RequestInformation(vtkInformation* /*request*/, vtkInformationVector** inputs,
                                    vtkInformationVector* outputs) {
  const int* whole = inputs[0]->GetInformationObject(0)->Get(Pipeline::WHOLE_EXTENT());
  AnnounceImage(outputs->GetInformationObject(0),
                MakeVec<3>([&](int a) {
                  const bool flat = whole != nullptr && whole[2 * a] == whole[2 * a + 1];
                  return flat ? 1 : this->SamplingDimensions[a];
                }).Values);
  return 1;
}

void vtkCudaFTLE::PlaceSamples(const Grid& grid, vtkImageData* output, FtleJob& job) {
  job.Samples = bridge::LatticeOf(output);
  if (!this->UseInputBounds && grid.IsOriented() && grid.Dimension() < 3) {
    throw Error("The input is flat and rotated, so a box along the world's axes misses it. Turn on "
                "Use Input Bounds.");
  }
  const Mat3d direction = this->UseInputBounds ? grid.Direction : Identity;
  Vec3d corner{};
  Vec3d spacing{};
  double finest = grid.Dimension() > 0 ? grid.SmallestCellSide() : 1;
  for (int a = 0; a < 3; ++a) {
    const Axis& axis = grid.Axes[a];
    const bool own = this->UseInputBounds || axis.IsFlat();
    const double shift = this->UseInputBounds ? 0 : grid.Origin[a];
    const double low = own ? shift + axis.Low() : this->SamplingBounds[2 * a];
    const double high = own ? shift + axis.High() : this->SamplingBounds[2 * a + 1];
    const int points = axis.Points == 1 ? 1 : this->SamplingDimensions[a];
    bridge::RequireSamplingDimension(this->SamplingDimensions[a]);
    bridge::RequireSamplingBounds(a, low, high);
    if (high == low && points > 1 && !axis.IsFlat()) {
      throw Error("Sampling Bounds have no depth along ", "XYZ"[a],
                  ". For a slice, set Sampling Dimensions to 1 there.");
    }
    corner[a] = points > 1 ? low : (low + high) / 2;
    spacing[a] = points > 1 ? (high - low) / (points - 1) : 0;
    finest = spacing[a] > 0 ? Min(finest, spacing[a]) : finest;
    job.Deforms[a] = !axis.IsFlat();
  }
  const Vec3d steps = MakeVec<3>([&](int a) { return spacing[a] > 0 ? spacing[a] : finest; });
  job.Samples.Origin = this->UseInputBounds ? grid.Origin + Apply(direction, corner) : corner;
  job.Samples.Steps = MakeVec<3>([&](int row) { return direction[row] * steps; });
  output->SetOrigin(job.Samples.Origin.Values);
  output->SetSpacing(steps.Values);
  output->SetDirectionMatrix(MakeVec<9>([&](int i) { return direction[i / 3][i % 3]; }).Values);
}

void vtkCudaFTLE::Execute(vtkInformationVector** inputs, vtkInformation* outInfo) {
  vtkInformation* input = inputs[0]->GetInformationObject(0);
  const Grid grid = this->GridOf(
      bridge::PartitionedDataset::In(vtkDataObject::GetData(input), this->Ranks()).One().Shape(),
      OPEN);
  grid.Validate();
  const double start = StartOf(input, outInfo);
  const bridge::TimeKeeper keeper(input);
  const Schedule schedule = this->ScheduleFor(start, start + this->IntegrationTime);
  std::vector<double> times;
  FtleJob job{this->SeriesOf(input, schedule, times, nullptr), schedule, {}};
  auto* output = vtkImageData::GetData(outInfo);
  // Only now is it known whether a composite is flat.
  AnnounceImage(outInfo, MakeVec<3>([&](int a) {
                           return grid.Axes[a].Points == 1 ? 1 : this->SamplingDimensions[a];
                         }).Values);
  bridge::SetExtentOfPiece(outInfo, output);
  this->PlaceSamples(grid, output, job);

  bridge::SampleCounts counts;
  this->RunOnDevice(EstimateCost(job).Times(this->Ranks().Size()), [&](Context& context) {
    Ftle result = ComputeFtle(context, job);
    const ScopedPhase phase(context, Phase::Assembly);
    counts = {result.Valid.Tuples, result.ValidCount};
    vtkPointData* points = output->GetPointData();
    points->SetScalars(bridge::Export(std::move(result.Exponent), "FTLE", VTK_DOUBLE));
    points->AddArray(bridge::Export(std::move(result.FlowMap), "FlowMap", VTK_DOUBLE));
    points->AddArray(
        bridge::Export(std::move(result.Reasons), "ReasonForTermination", VTK_SIGNED_CHAR));
    points->AddArray(bridge::Export(std::move(result.Valid), "vtkValidPointMask", VTK_CHAR));
  });
  if (!this->Ranks().IsSerial()) {
    counts = bridge::CountAllPieces(outInfo, output, this->Ranks());
  }
  this->Report("Samples", FormatCount(counts.Points));
  this->Report("Without an exponent", FormatCount(counts.Points - counts.Valid));
  if (counts.Valid == 0) {
    this->Warn(Concat("None of the ", counts.Points,
                      " samples has an exponent: their particles left the data, which spans ",
                      bridge::DescribeBounds(grid),
                      ", or met missing data. Shorten Integration Time, or check the bounds and "
                      "the boundaries."));
  }
  if (!job.Flow.IsSteady()) {
    output->GetInformation()->Set(vtkDataObject::DATA_TIME_STEP(), start);
  }
}

void vtkCudaFTLE::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "IntegrationTime: " << this->IntegrationTime << "\n";
  os << indent << "UseInputBounds: " << this->UseInputBounds << "\n" << indent << "SamplingBounds:";
  for (const double bound : this->SamplingBounds) {
    os << " " << bound;
  }
  os << "\n" << indent << "SamplingDimensions:";
  for (const int points : this->SamplingDimensions) {
    os << " " << points;
  }
  os << "\n";
}
