#include "vtkCudaSamplingFilter.h"

#include "Bridge/Attributes.h"
#include "Bridge/Blanking.h"
#include "Bridge/PartitionedDataset.h"
#include "Bridge/Ranks.h"
#include "Particles/FlowSeries.h"

#include <vtkDataSetAttributes.h>
#include <vtkInformationVector.h>

using namespace cudaflow;

int vtkCudaSamplingFilter::RequestUpdateExtent(vtkInformation* request,
                                               vtkInformationVector** inputs,
                                               vtkInformationVector* outputs) {
  this->Superclass::RequestUpdateExtent(request, inputs, outputs);
  bridge::RequestHalo(inputs[0]->GetInformationObject(0));
  if (this->GetNumberOfInputPorts() > 1) {
    bridge::RequestSeeds(this, 1);
  }
  return 1;
}

Mesh vtkCudaSamplingFilter::DomainOf(vtkDataSet* data, Grid grid, unsigned char cellBits,
                                     bridge::ArrayImporter& importer) {
  const std::array logarithmic{this->LogarithmicX, this->LogarithmicY, this->LogarithmicZ};
  for (int a = 0; a < 3; ++a) {
    grid.Axes[a].InterpolatesInLogarithm = logarithmic[a];
  }
  Mesh domain = bridge::DomainOf(data, std::move(grid), cellBits, importer);
  const bridge::ChosenArray mask =
      bridge::FindChosenScalars(data, this->GetInputArrayInformation(MASK), "Mask");
  if (mask.Array != nullptr && bridge::PartitionedDataset::HasValues(data)) {
    const ArrayView values = importer.View(mask.Array);
    RequireTuples(values, domain.Geometry.Size(mask.At));
    BlankFlags& blank = mask.At == Association::Points ? domain.BlankPoints : domain.BlankCells;
    blank = importer.BlankOutside(values, this->InMask(), blank);
  }
  return domain;
}

FlowSlice vtkCudaSamplingFilter::FlowOn(const bridge::PartitionedDataset& grid,
                                        bridge::ArrayImporter& importer,
                                        bridge::SampledArrays* arrays, bool byName) {
  const auto read = [&](vtkDataSet* data, bridge::SampledArrays& along) {
    Grid shape = this->GridOf(data, OPEN);
    const bridge::ChosenVectors chosen = this->FindVectors(data, shape, importer);
    if (arrays != nullptr) {
      along = bridge::ArraysAlongLines(data, chosen,
                                       static_cast<cudaflow::Interpolation>(this->Interpolation));
    }
    if (byName) {
      along.SortByName();
    }
    return FlowSlice{this->DomainOf(data, std::move(shape), bridge::BlankCellBits, importer),
                     chosen.Vectors, along.Requests(importer)};
  };
  bridge::SampledArrays unwanted;
  FlowSlice slice = read(grid.Data(), arrays != nullptr ? *arrays : unwanted);
  slice.Space.Split = grid.Split([&](vtkDataSet* piece) { return read(piece, unwanted).Data(); });
  if (arrays != nullptr) {
    this->WarnOfUnsupportedArrays(arrays->Unsupported);
  }
  return slice;
}

void vtkCudaSamplingFilter::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Interpolation: " << this->Interpolation << "\n";
  os << indent << "Logarithmic: " << this->LogarithmicX << " " << this->LogarithmicY << " "
     << this->LogarithmicZ << "\n";
}
