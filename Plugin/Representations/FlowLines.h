#pragma once

#include <vtkSmartPointer.h>

#include <string>

class vtkAlgorithmOutput;
class vtkInformation;
class vtkPolyData;

namespace cudaflow {

struct FlowRequest {
  vtkAlgorithmOutput* Input;
  /// The piece and the time that the input has.
  vtkInformation* Update;
  /// With no name, the tracer chooses the vectors.
  std::string Vectors;
  int Association;
  int Particles;
};

/// The path of each particle of the Flow representation through its life, in which one of the
/// median speed gets a fixed share of the way across the data. It has the ages that LineStyle
/// describes. All ranks call this.
vtkSmartPointer<vtkPolyData> TraceFlowLines(const FlowRequest& request);

} // namespace cudaflow
