#include "vtkCudaResampleToImage.h"

#include "Base/Error.h"
#include "Field/Grid.h"

#include <vtkFieldData.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkStreamingDemandDrivenPipeline.h>

using namespace cudaflow;

vtkStandardNewMacro(vtkCudaResampleToImage);

vtkImageData* vtkCudaResampleToImage::GetOutput() {
  return vtkImageData::SafeDownCast(this->GetOutputDataObject(0));
}

int vtkCudaResampleToImage::FillOutputPortInformation(int /*port*/, vtkInformation* info) {
  info->Set(vtkDataObject::DATA_TYPE_NAME(), "vtkImageData");
  return 1;
}

int vtkCudaResampleToImage::RequestInformation(vtkInformation* /*request*/,
                                               vtkInformationVector** /*inputs*/,
                                               vtkInformationVector* outputs) {
  const auto last = [&](int a) { return Max(1, this->SamplingDimensions[a]) - 1; };
  const std::array extent{0, last(0), 0, last(1), 0, last(2)};
  vtkInformation* info = outputs->GetInformationObject(0);
  info->Set(vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT(), extent.data(), 6);
  // These were copied from the input, and are not ours.
  info->Remove(vtkDataObject::ORIGIN());
  info->Remove(vtkDataObject::SPACING());
  info->Remove(vtkDataObject::DIRECTION());
  return 1;
}

void vtkCudaResampleToImage::Execute(vtkInformationVector** inputs, vtkInformation* outInfo) {
  vtkDataSet* input = RequireWholeGrid(inputs[0], outInfo);
  const Grid grid = this->GridOf(input, CLAMP);
  const Grid::Box box = grid.Bounds();
  Vec3d origin{};
  Vec3d spacing{};
  const double* bounds = this->SamplingBounds;
  for (int a = 0; a < 3; ++a, bounds += 2) {
    const int points = this->SamplingDimensions[a];
    if (points < 1) {
      throw Error("Sampling Dimensions must all be at least 1, but one is ", points, '.');
    }
    const double inset = 0.5e-6 * (box.High[a] - box.Low[a]);
    origin[a] = this->UseInputBounds ? box.Low[a] + inset : bounds[0];
    const double length = (this->UseInputBounds ? box.High[a] - inset : bounds[1]) - origin[a];
    if (!this->UseInputBounds && !(length >= 0 && std::isfinite(length))) {
      throw Error("Sampling Bounds along ", "XYZ"[a], " run from ", bounds[0], " to ", bounds[1],
                  ". Give two finite numbers, the lower one first.");
    }
    spacing[a] = points > 1 ? length / (points - 1) : 0;
  }

  auto* output = vtkImageData::GetData(outInfo);
  output->SetDimensions(this->SamplingDimensions);
  output->SetOrigin(origin.Values);
  output->SetSpacing(spacing.Values);
  output->SetDirectionMatrix(1, 0, 0, 0, 1, 0, 0, 0, 1);
  outInfo->Set(vtkDataObject::ORIGIN(), origin.Values, 3);
  outInfo->Set(vtkDataObject::SPACING(), spacing.Values, 3);
  output->GetFieldData()->PassData(input->GetFieldData());
  Options options;
  options.Blank = true;
  const vtkIdType valid = this->Sample(input, options, output);
  this->ReportSamples(input, output->GetNumberOfPoints(), valid);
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
  os << "\n";
}
