#include "vtkCudaResampleWithDataset.h"

#include "Bridge/Blanking.h"
#include "Bridge/PartitionedDataset.h"
#include "Bridge/Ranks.h"

#include <vtkCellData.h>
#include <vtkCompositeDataIterator.h>
#include <vtkCompositeDataSet.h>
#include <vtkDataSet.h>
#include <vtkInformation.h>
#include <vtkInformationDoubleVectorKey.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkSmartPointer.h>
#include <vtkStreamingDemandDrivenPipeline.h>

using namespace cudaflow;

vtkStandardNewMacro(vtkCudaResampleWithDataset);

vtkCudaResampleWithDataset::vtkCudaResampleWithDataset() {
  this->vtkAlgorithm::SetNumberOfInputPorts(2);
}

void vtkCudaResampleWithDataset::SetSourceConnection(vtkAlgorithmOutput* source) {
  this->SetInputConnection(1, source);
}

void vtkCudaResampleWithDataset::SetSourceData(vtkDataObject* source) {
  this->SetInputData(1, source);
}

int vtkCudaResampleWithDataset::RequestDataObject(vtkInformation* /*request*/,
                                                  vtkInformationVector** inputs,
                                                  vtkInformationVector* outputs) {
  return CreateOutputLikeInput(inputs, outputs);
}

int vtkCudaResampleWithDataset::RequestInformation(vtkInformation* /*request*/,
                                                   vtkInformationVector** inputs,
                                                   vtkInformationVector* outputs) {
  // The destination's time steps are there already, and stay if the source has none.
  vtkInformation* source = inputs[1]->GetInformationObject(0);
  using Pipeline = vtkStreamingDemandDrivenPipeline;
  if (source->Has(Pipeline::TIME_STEPS()) != 0 || source->Has(Pipeline::TIME_RANGE()) != 0) {
    outputs->GetInformationObject(0)->CopyEntry(source, Pipeline::TIME_STEPS());
    outputs->GetInformationObject(0)->CopyEntry(source, Pipeline::TIME_RANGE());
  }
  return 1;
}

int vtkCudaResampleWithDataset::RequestUpdateExtent(vtkInformation* request,
                                                    vtkInformationVector** inputs,
                                                    vtkInformationVector* outputs) {
  // NOLINTNEXTLINE(bugprone-parent-virtual-call): here the grid is the second input
  this->vtkCudaGridFilter::RequestUpdateExtent(request, inputs, outputs);
  bridge::RequestHalo(inputs[1]->GetInformationObject(0));
  return 1;
}

void vtkCudaResampleWithDataset::Execute(vtkInformationVector** inputs, vtkInformation* outInfo) {
  const bridge::Grids source = this->GridsOn(inputs[1]);
  if (!this->ComputeTolerance && !(this->Tolerance >= 0)) {
    throw Error("Tolerance must be 0 or more, but is ", this->Tolerance, '.');
  }
  vtkDataObject* destination = vtkDataObject::GetData(inputs[0]);
  vtkDataObject* output = vtkDataObject::GetData(outInfo);
  std::vector<vtkDataSet*> results;
  if (auto* blocks = vtkCompositeDataSet::SafeDownCast(destination)) {
    auto* outputBlocks = vtkCompositeDataSet::SafeDownCast(output);
    outputBlocks->CopyStructure(blocks);
    const auto place = vtk::TakeSmartPointer(blocks->NewIterator());
    for (place->InitTraversal(); place->IsDoneWithTraversal() == 0; place->GoToNextItem()) {
      if (auto* block = vtkDataSet::SafeDownCast(place->GetCurrentDataObject())) {
        const auto result = vtk::TakeSmartPointer(block->NewInstance());
        this->PassDestination(block, results.emplace_back(result));
        outputBlocks->SetDataSet(place, result);
      }
    }
  } else if (auto* mesh = vtkDataSet::SafeDownCast(destination)) {
    this->PassDestination(mesh, results.emplace_back(vtkDataSet::SafeDownCast(output)));
  } else {
    throw Error("The destination is a ", destination->GetClassName(),
                ", which has no points. Choose a mesh, or apply Table To Points first.");
  }

  // A rank with fewer blocks than the others must still answer for its part of the source.
  const vtkNew<vtkPolyData> nothing;
  results.resize(this->Ranks().Maximum(static_cast<Index>(results.size())), nothing);
  const Options options{this->ComputeTolerance ? -1 : this->Tolerance, this->CategoricalData,
                        this->PassPartialArrays, this->MarkBlankPointsAndCells};
  bridge::SampleCounts counts;
  for (vtkDataSet* result : results) {
    counts.Merge({result->GetNumberOfPoints(), this->Sample(source, options, result)});
  }
  this->ReportSamples(source, this->Ranks().AllReduce(counts));
}

void vtkCudaResampleWithDataset::PassDestination(vtkDataSet* destination, vtkDataSet* output) {
  output->CopyStructure(destination);
  if (!this->Ranks().IsSerial()) {
    bridge::PassGhosts(destination, output);
  }
  if (this->PassPointArrays) {
    output->GetPointData()->PassData(destination->GetPointData());
  }
  if (this->PassCellArrays) {
    output->GetCellData()->PassData(destination->GetCellData());
  }
  if (this->PassFieldArrays) {
    output->GetFieldData()->PassData(destination->GetFieldData());
  } else {
    output->GetFieldData()->Initialize(); // the pipeline has passed it already
  }
}

void vtkCudaResampleWithDataset::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "CategoricalData: " << this->CategoricalData << "\n";
  os << indent << "PassPointArrays: " << this->PassPointArrays << "\n";
  os << indent << "PassCellArrays: " << this->PassCellArrays << "\n";
  os << indent << "PassFieldArrays: " << this->PassFieldArrays << "\n";
  os << indent << "PassPartialArrays: " << this->PassPartialArrays << "\n";
  os << indent << "ComputeTolerance: " << this->ComputeTolerance << "\n";
  os << indent << "Tolerance: " << this->Tolerance << "\n";
  os << indent << "MarkBlankPointsAndCells: " << this->MarkBlankPointsAndCells << "\n";
}
