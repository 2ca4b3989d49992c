#include "vtkCudaHelmholtzDecomposition.h"

#include "Bridge/ArrayExport.h"
#include "Bridge/Fluid.h"
#include "Projection/Decompose.h"

#include <vtkDataSet.h>
#include <vtkDataSetAttributes.h>
#include <vtkObjectFactory.h>

using namespace cudaflow;

vtkStandardNewMacro(vtkCudaHelmholtzDecomposition);

void vtkCudaHelmholtzDecomposition::Execute(vtkInformationVector** inputs,
                                            vtkInformation* outInfo) {
  vtkDataSet* input = RequireWholeGrid(inputs[0], outInfo);
  const ProjectionJob job = this->JobFor(input);
  this->RunOnDevice(ForecastDecomposition(job), [&](Context& context) {
    Decomposition result = Decompose(context, job);
    const ScopedPhase phase(context, Phase::Assembly);
    vtkDataObject* output = vtkDataObject::GetData(outInfo);
    vtkDataSetAttributes* arrays = bridge::PassInput(input, job.Velocity.At, output);
    arrays->AddArray(bridge::ExportReal(std::move(result.CurlFree), "CurlFree"));
    arrays->AddArray(bridge::ExportReal(std::move(result.DivergenceFree), "DivergenceFree"));
    arrays->AddArray(bridge::ExportReal(std::move(result.Harmonic), "Harmonic"));
    arrays->AddArray(bridge::ExportReal(std::move(result.Potential), "Potential"));

    const Vec3d& shares = result.EnergyShares;
    bridge::AddFigure(output, "CudaFlowEnergyShares", {shares[0], shares[1], shares[2]});
    constexpr std::array labels{"Curl-free energy", "Divergence-free energy", "Harmonic energy"};
    for (int part = 0; part < 3; ++part) {
      this->Report(labels[part], Concat(std::fixed, std::setprecision(2), 100 * shares[part], '%'));
    }
    this->ReportSolve(job, result, result.FluidNodes, output);
  });
}
