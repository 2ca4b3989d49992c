#include "vtkCudaHelmholtzDecomposition.h"

#include "Bridge/Fluid.h"
#include "Bridge/GridOutput.h"
#include "Solver/Decompose.h"

#include <vtkObjectFactory.h>

using namespace cudaflow;

vtkStandardNewMacro(vtkCudaHelmholtzDecomposition);

void vtkCudaHelmholtzDecomposition::Solve(const ProjectionJob& job,
                                          const bridge::GridOutput& output) {
  this->RunOnDevice(EstimateDecompositionCost(job), [&](Context& context) {
    Decomposition result = Decompose(context, job);
    const ScopedPhase phase(context, Phase::Assembly);
    const auto add = [&](HostArray& array, const char* name) {
      output.AddArray(context, std::move(array), result.Layout, job.Velocity.At, name);
    };
    add(result.CurlFree, "CurlFree");
    add(result.DivergenceFree, "DivergenceFree");
    add(result.Harmonic, "Harmonic");
    add(result.Potential, "Potential");

    const Vec3d& shares = result.EnergyShares;
    output.AddFigure("CudaFlowEnergyShares", {shares[0], shares[1], shares[2]});
    constexpr std::array labels{"Curl-free energy", "Divergence-free energy", "Harmonic energy"};
    for (int part = 0; part < 3; ++part) {
      this->Report(labels[part], Concat(std::fixed, std::setprecision(2), 100 * shares[part], '%'));
    }
    this->ReportSolve(job, result, result.FluidNodes, output);
  });
}
