#include "Filter.h"
#include "Shared/Projection.h"
#include "Solver/Decompose.h"

namespace cudaflow {
namespace {

class HelmholtzDecompositionFilter final : public Filter {
public:
  explicit HelmholtzDecompositionFilter(const HelmholtzDecompositionProperties& properties)
      : Properties(properties) {}

  void Execute(Update& update) override {
    ForEachProjection(
        update, Properties, [&](const ProjectionJob& job, const bridge::GridOutput& output) {
          update.RunOnDevice(EstimateDecompositionCost(job), [&](Context& context) {
            Decomposition result = Decompose(context, job);
            const ScopedPhase phase(context.GetProfile(), Phase::Assembly);
            const auto add = [&](HostArray& array, const char* name) {
              output.AddArray(context, std::move(array), result.Layout, job.Data.Fields[0].At,
                              name);
            };
            add(result.CurlFree, "CurlFree");
            add(result.DivergenceFree, "DivergenceFree");
            add(result.Harmonic, "Harmonic");
            add(result.Potential, "Potential");
            if (job.Data.Geometry.Dimension() == 2) {
              add(result.StreamFunction, "StreamFunction");
            }

            const Vec3d& shares = result.EnergyShares;
            output.AddFigure("CudaFlowEnergyShares", {shares[0], shares[1], shares[2]});
            constexpr std::array labels{"Curl-free energy", "Divergence-free energy",
                                        "Harmonic energy"};
            for (int part = 0; part < 3; ++part) {
              update.Report(labels[part],
                            Concat(std::fixed, std::setprecision(2), 100 * shares[part], '%'));
            }
            ReportSolve(update, job, result, result.FluidNodes, output);
          });
        });
  }

private:
  const HelmholtzDecompositionProperties& Properties;
};

} // namespace

std::unique_ptr<Filter> MakeFilter(HelmholtzDecompositionProperties& properties) {
  return std::make_unique<HelmholtzDecompositionFilter>(properties);
}

} // namespace cudaflow
