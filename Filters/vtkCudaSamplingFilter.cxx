#include "vtkCudaSamplingFilter.h"

#include "Bridge/Blanking.h"
#include "Bridge/Selection.h"

using namespace cudaflow;

Domain vtkCudaSamplingFilter::DomainOf(vtkDataSet* data, Grid grid, unsigned char cellBits,
                                       bridge::ArrayImporter& importer) {
  const std::array logarithmic{this->LogarithmicX, this->LogarithmicY, this->LogarithmicZ};
  for (int a = 0; a < 3; ++a) {
    grid.Axes[a].InterpolatesInLogarithm = logarithmic[a];
  }
  Domain domain = bridge::DomainOf(data, std::move(grid), cellBits, importer);
  const bridge::ChosenArray mask =
      bridge::FindChosenScalars(data, this->GetInputArrayInformation(MASK), "Mask");
  if (mask.Array != nullptr) {
    const ArrayView values = importer.View(mask.Array);
    RequireTuples(values, domain.Geometry.Size(mask.At));
    BlankFlags& blank = mask.At == Centring::Points ? domain.BlankPoints : domain.BlankCells;
    blank = importer.BlankOutside(values, this->GetMaskThreshold(), blank);
  }
  return domain;
}

void vtkCudaSamplingFilter::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Interpolation: " << this->Interpolation << "\n";
  os << indent << "Logarithmic: " << this->LogarithmicX << " " << this->LogarithmicY << " "
     << this->LogarithmicZ << "\n";
}
