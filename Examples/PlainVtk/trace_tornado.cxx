// CudaFlow's filters in a C++ program, with no ParaView running.

#include <vtkCudaAnalyticFlow.h>
#include <vtkCudaRandomSeeds.h>
#include <vtkCudaStreamTracer.h>
#include <vtkNew.h>
#include <vtkPolyData.h>

#include <iostream>

int main() {
  const vtkNew<vtkCudaAnalyticFlow> flow;
  flow->SetFlow(vtkCudaAnalyticFlow::TORNADO);

  const vtkNew<vtkCudaRandomSeeds> seeds;
  seeds->SetInputConnection(flow->GetOutputPort());
  seeds->SetNumberOfPoints(500);

  const vtkNew<vtkCudaStreamTracer> tracer;
  tracer->SetInputConnection(flow->GetOutputPort());
  tracer->SetSourceConnection(seeds->GetOutputPort());
  tracer->SetMaximumPropagation(5);
  tracer->Update();

  std::cout << tracer->GetOutput()->GetNumberOfLines() << " lines\n" << tracer->GetLastRun();
}
