#include "vtkCudaGridFilter.h"

#include "Bridge/Blanking.h"
#include "Bridge/Failure.h"
#include "Bridge/FillValues.h"
#include "Bridge/Fluid.h"
#include "Bridge/Geometry.h"
#include "Bridge/PartitionedDataset.h"

#include <vtkDataSet.h>
#include <vtkDataSetAttributes.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkStreamingDemandDrivenPipeline.h>

using namespace cudaflow;
using Pipeline = vtkStreamingDemandDrivenPipeline;

vtkCudaGridFilter::vtkCudaGridFilter()
    : MissingValues{bridge::AutomaticFillValue}, Joined(std::make_unique<bridge::JoinCache>()) {}

vtkCudaGridFilter::~vtkCudaGridFilter() = default;

void vtkCudaGridFilter::SetMissingValue(double value) {
  if (this->MissingValues != std::vector{value}) {
    this->MissingValues = {value};
    this->Modified();
  }
}

void vtkCudaGridFilter::AddMissingValue(double value) {
  this->MissingValues.push_back(value);
  this->Modified();
}

void vtkCudaGridFilter::SetMissingValueToAutomatic() {
  this->SetMissingValue(bridge::AutomaticFillValue);
}

void vtkCudaGridFilter::SetMissingValueToNone() {
  if (!this->MissingValues.empty()) {
    this->MissingValues.clear();
    this->Modified();
  }
}

MaskRule vtkCudaGridFilter::InMask() const {
  return {this->MaskThreshold, this->InvertMask};
}

int vtkCudaGridFilter::FillInputPortInformation(int /*port*/, vtkInformation* info) {
  // Taking any type lets us give our own message, and stops VTK from running us on each block.
  info->Set(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkDataObject");
  return 1;
}

int vtkCudaGridFilter::RequestUpdateExtent(vtkInformation* /*request*/,
                                           vtkInformationVector** inputs,
                                           vtkInformationVector* /*outputs*/) {
  for (int port = 0; port < this->GetNumberOfInputPorts(); ++port) {
    bridge::RequestWholeGrid(inputs[port]->GetInformationObject(0));
  }
  return 1;
}

int vtkCudaGridFilter::CreateOutputLikeInput(vtkInformationVector** inputs,
                                             vtkInformationVector* outputs) {
  vtkDataObject* input = vtkDataObject::GetData(inputs[0]);
  vtkDataObject* output = vtkDataObject::GetData(outputs);
  if (input == nullptr) {
    return 0;
  }
  if (output == nullptr || output->GetDataObjectType() != input->GetDataObjectType()) {
    outputs->GetInformationObject(0)->Set(vtkDataObject::DATA_OBJECT(),
                                          vtk::TakeSmartPointer(input->NewInstance()));
  }
  return 1;
}

void vtkCudaGridFilter::AnnounceImage(vtkInformation* outInfo, const int points[3]) {
  const auto last = [&](int a) { return Max(1, points[a]) - 1; };
  const std::array extent{0, last(0), 0, last(1), 0, last(2)};
  outInfo->Set(Pipeline::WHOLE_EXTENT(), extent.data(), 6);
  // These were copied from the input, and are not ours.
  outInfo->Remove(vtkDataObject::ORIGIN());
  outInfo->Remove(vtkDataObject::SPACING());
  outInfo->Remove(vtkDataObject::DIRECTION());
}

bridge::Grids vtkCudaGridFilter::GridsOn(vtkInformationVector* input) {
  bridge::Grids grids = bridge::PartitionedDataset::In(vtkDataObject::GetData(input), this->Ranks(),
                                                       this->Joined.get());
  this->Warn(grids.LeftOut);
  this->FindFillValues(input->GetInformationObject(0), grids, this->Importer(), false);
  const auto earlier = this->Joined->Signature;
  grids.All.front().Data();
  if (!this->Joined->Signature.empty() && this->Joined->Signature != earlier) {
    this->Report("Blocks joined", FormatCount(static_cast<Index>(this->Joined->Signature.size())));
  }
  return grids;
}

void vtkCudaGridFilter::FindFillValues(vtkInformation* input, const bridge::Grids& grids,
                                       bridge::ArrayImporter& importer, bool isSeries) {
  bridge::FillValueSearch search{bridge::ProducerOf(input), this->MissingValues, {}, isSeries};
  for (const int index : {COMPONENT_X, COMPONENT_Y, COMPONENT_Z}) {
    if (const char* name =
            this->GetInputArrayInformation(index)->Get(vtkDataObject::FIELD_NAME())) {
      search.Components.insert(name);
    }
  }
  for (const double fill :
       bridge::FindFillValues(grids, search, this->Ranks(), this->Monitor(), importer)) {
    this->ReportOnce("Missing value", Concat(fill));
  }
}

Grid vtkCudaGridFilter::GridOf(vtkDataSet* data, Boundaries extraBoundary) const {
  const std::array chosen{this->BoundaryX, this->BoundaryY, this->BoundaryZ};
  std::array<Boundary, 3> boundaries{};
  for (int a = 0; a < 3; ++a) {
    if (chosen[a] >= CLAMP && chosen[a] != extraBoundary) {
      throw Error("Boundary ", "XYZ"[a], " is ", chosen[a] == CLAMP ? "Clamp" : "Wall",
                  ", which this filter does not have. Choose Open or a periodic boundary.");
    }
    boundaries[a] = static_cast<Boundary>(chosen[a]);
  }
  return bridge::GridOf(data, boundaries);
}

bridge::ChosenVectors vtkCudaGridFilter::FindVectors(vtkDataSet* data, Grid& grid,
                                                     bridge::ArrayImporter& importer) {
  const auto choice = [&](int index) { return this->GetInputArrayInformation(index); };
  bridge::ChosenVectors chosen = bridge::FindVectors(
      data, grid, {choice(VECTORS), choice(COMPONENT_X), choice(COMPONENT_Y), choice(COMPONENT_Z)},
      importer);
  if (chosen.Vectors.At == Association::Cells) {
    grid.ClosePeriodsAtLastPoint();
  }
  return chosen;
}

Fluid vtkCudaGridFilter::FluidOf(vtkDataSet* data, bridge::ArrayImporter& importer, bool atRest) {
  Grid grid = this->GridOf(data, WALL);
  const bridge::ChosenArray mask =
      bridge::FindChosenScalars(data, this->GetInputArrayInformation(MASK), "Mask");
  Fluid fluid;
  fluid.Velocity = atRest ? Field{{}, mask.At} : this->FindVectors(data, grid, importer).Vectors;
  if (fluid.Velocity.At == Association::Cells) {
    grid.ClosePeriodsAtLastPoint();
  }
  fluid.Space = bridge::DomainOf(data, std::move(grid), bridge::BlankCellBits, importer);
  if (mask.Array != nullptr) {
    fluid.Mask = bridge::ViewBeside(fluid.Velocity, mask, "the mask", importer);
  }
  fluid.InMask = this->InMask();
  return fluid;
}

void vtkCudaGridFilter::WarnOfUnsupportedArrays(const std::string& names) {
  if (!names.empty()) {
    this->Warn(Concat("Text arrays cannot be interpolated, and are left out: ", names,
                      ". Remove them with Pass Arrays to silence this."));
  }
}

void vtkCudaGridFilter::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Boundaries: " << this->BoundaryX << " " << this->BoundaryY << " "
     << this->BoundaryZ << "\n";
  os << indent << "MaskThreshold: " << this->MaskThreshold << "\n";
  os << indent << "InvertMask: " << this->InvertMask << "\n";
}
