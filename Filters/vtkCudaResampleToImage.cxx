#include "vtkCudaResampleToImage.h"

#include "Base/Error.h"
#include "Bridge/Failure.h"
#include "Bridge/Geometry.h"
#include "Bridge/PartitionedDataset.h"
#include "Bridge/Ranks.h"
#include "Bridge/SamplingRegion.h"

#include <vtkAlgorithmOutput.h>
#include <vtkFieldData.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkStreamingDemandDrivenPipeline.h>

using namespace cudaflow;

namespace {

int PointsAlong(double low, double high, double spacing) {
  if (!(spacing > 0 && std::isfinite(spacing))) {
    throw Error("Sampling Spacing must be finite and above 0, but is ", spacing, '.');
  }
  // Bounds are often rounded to float.
  const double rounding = Min(1e-3 * spacing, 2e-7 * Max(std::abs(low), std::abs(high)));
  const double points = std::floor((high - low + rounding) / spacing) + 1;
  if (points > std::numeric_limits<int>::max()) {
    throw Error("A Sampling Spacing of ", spacing, " gives ", points,
                " points along one axis, more than an image can have. Raise it.");
  }
  return static_cast<int>(points);
}

} // namespace

vtkStandardNewMacro(vtkCudaResampleToImage);

vtkImageData* vtkCudaResampleToImage::GetOutput() {
  return vtkImageData::SafeDownCast(this->GetOutputDataObject(0));
}

int vtkCudaResampleToImage::FillOutputPortInformation(int /*port*/, vtkInformation* info) {
  info->Set(vtkDataObject::DATA_TYPE_NAME(), "vtkImageData");
  return 1;
}

Lattice vtkCudaResampleToImage::LatticeFor(const bridge::Grids& input) const {
  Grid::Box box{MakeVec<3>([&](int a) { return this->SamplingBounds[2 * a]; }),
                MakeVec<3>([&](int a) { return this->SamplingBounds[2 * a + 1]; })};
  if (this->UseInputBounds) {
    box = input.Bounds();
    const Vec3d inset = (this->UseSamplingSpacing ? 0 : 0.5e-6) * (box.High - box.Low); // as stock
    box = {box.Low + inset, box.High - inset};
  }
  Lattice lattice{{}, box.Low};
  for (int a = 0; a < 3; ++a) {
    bridge::RequireSamplingBounds(a, box.Low[a], box.High[a]);
    if (this->UseSamplingSpacing) {
      lattice.Steps[a][a] = this->SamplingSpacing[a];
      lattice.Size[a] = PointsAlong(box.Low[a], box.High[a], this->SamplingSpacing[a]);
      continue;
    }
    const int points = lattice.Size[a] = this->SamplingDimensions[a];
    bridge::RequireSamplingDimension(points);
    lattice.Steps[a][a] = points > 1 ? (box.High[a] - box.Low[a]) / (points - 1) : 0;
  }
  return lattice;
}

int vtkCudaResampleToImage::RequestInformation(vtkInformation* /*request*/,
                                               vtkInformationVector** inputs,
                                               vtkInformationVector* outputs) {
  Vec3i size = MakeVec<3>([&](int a) { return this->SamplingDimensions[a]; });
  if (this->UseSamplingSpacing) {
    const std::unique_ptr<CommunicatorBackend> backend =
        this->UseInputBounds ? bridge::GlobalBackend() : nullptr;
    Communicator comm(backend.get());
    if (this->UseInputBounds) {
      // The extent is due now, and only the data can be trusted to know its bounds.
      if (backend) {
        vtkInformation* input = inputs[0]->GetInformationObject(0);
        input->Set(vtkStreamingDemandDrivenPipeline::UPDATE_PIECE_NUMBER(), comm.Rank());
        input->Set(vtkStreamingDemandDrivenPipeline::UPDATE_NUMBER_OF_PIECES(), comm.Size());
      }
      this->RequestUpdateExtent(nullptr, inputs, outputs);
      this->GetInputAlgorithm()->Update(this->GetInputConnection(0, 0)->GetIndex());
    }
    size = {1, 1, 1};
    // Execute meets the same failure, and reports it.
    bridge::FailureOf([&] {
      comm.RunCollectively([&] {
        size = this->LatticeFor(this->UseInputBounds ? bridge::PartitionedDataset::In(
                                                           vtkDataObject::GetData(inputs[0]), comm)
                                                     : bridge::Grids{})
                   .Size;
      });
    });
  }
  AnnounceImage(outputs->GetInformationObject(0), size.Values);
  return 1;
}

void vtkCudaResampleToImage::Execute(vtkInformationVector** inputs, vtkInformation* outInfo) {
  const bridge::Grids input = this->GridsOn(inputs[0]);
  const Lattice lattice = this->LatticeFor(input);
  const Vec3d& origin = lattice.Origin;
  const Vec3d spacing = MakeVec<3>([&](int a) { return lattice.Steps[a][a]; });

  auto* output = vtkImageData::GetData(outInfo);
  bridge::SetExtentOfPiece(outInfo, output);
  const int* whole = outInfo->Get(vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT());
  if (lattice.Size != MakeVec<3>([&](int a) { return whole[2 * a + 1] + 1; })) {
    this->Warn(
        "The input's bounds change with time, but an image keeps its number of points, so it "
        "does not fit them now. Turn off Use Input Bounds, and give bounds for all times.");
  }
  output->SetOrigin(origin.Values);
  output->SetSpacing(spacing.Values);
  output->SetDirectionMatrix(1, 0, 0, 0, 1, 0, 0, 0, 1);
  outInfo->Set(vtkDataObject::ORIGIN(), origin.Values, 3);
  outInfo->Set(vtkDataObject::SPACING(), spacing.Values, 3);
  output->GetFieldData()->PassData(input.All.front().Shape()->GetFieldData());
  Options options;
  options.Blank = true;
  const vtkIdType valid = this->Sample(input, options, output);
  this->ReportSamples(input, this->Ranks().IsSerial()
                                 ? bridge::SampleCounts{output->GetNumberOfPoints(), valid}
                                 : bridge::CountAllPieces(outInfo, output, this->Ranks()));
}

void vtkCudaResampleToImage::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "UseInputBounds: " << this->UseInputBounds << "\n" << indent << "SamplingBounds:";
  for (const double bound : this->SamplingBounds) {
    os << " " << bound;
  }
  os << "\n" << indent << "SamplingDimensions:";
  for (const int points : this->SamplingDimensions) {
    os << " " << points;
  }
  os << "\n"
     << indent << "UseSamplingSpacing: " << this->UseSamplingSpacing << "\n"
     << indent << "SamplingSpacing:";
  for (const double spacing : this->SamplingSpacing) {
    os << " " << spacing;
  }
  os << "\n";
}
