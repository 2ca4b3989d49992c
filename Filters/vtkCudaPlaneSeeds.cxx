#include "vtkCudaPlaneSeeds.h"

#include "Analyses/Seeds.h"
#include "Base/Error.h"
#include "Bridge/Geometry.h"

#include <vtkObjectFactory.h>

using namespace cudaflow;

vtkStandardNewMacro(vtkCudaPlaneSeeds);

HostArray vtkCudaPlaneSeeds::Place(Context& context, const bridge::PartitionedDataset& /*input*/,
                                   const Grid& grid) {
  HostArray seeds = PlaceSeedsOnPlane(context, grid,
                                      {MakeVec<3>([&](int a) { return this->Origin[a]; }),
                                       MakeVec<3>([&](int a) { return this->Normal[a]; }),
                                       {this->Resolution[0], this->Resolution[1]}});
  if (seeds.Tuples == 0) {
    throw Error("The seed plane misses the data, which spans ", bridge::DescribeBounds(grid),
                ". Move its Origin inside.");
  }
  return seeds;
}

void vtkCudaPlaneSeeds::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Origin: " << this->Origin[0] << " " << this->Origin[1] << " " << this->Origin[2]
     << "\n";
  os << indent << "Normal: " << this->Normal[0] << " " << this->Normal[1] << " " << this->Normal[2]
     << "\n";
  os << indent << "Resolution: " << this->Resolution[0] << " " << this->Resolution[1] << "\n";
}
