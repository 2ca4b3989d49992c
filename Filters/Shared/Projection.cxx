#include "Shared/Projection.h"

#include "Shared/GridReader.h"

namespace cudaflow {

void SetLimits(ProjectionJob& job, const SolveLimitsProperties& properties) {
  job.Limits = {properties.Tolerance, properties.MaximumIterations};
  const bool staysFloat =
      job.Data.Fields[0].Array.Values.Type == ScalarType::Float32 && !properties.DoubleOutput;
  job.OutputType = staysFloat ? ScalarType::Float32 : ScalarType::Float64;
}

void ForEachProjection(
    Update& update, const ProjectionProperties& properties,
    const std::function<void(const ProjectionJob&, const bridge::GridOutput&)>& solve) {
  const GridReader reader(update, properties, bridge::MeshUse::None, Boundary::Wall);
  const bridge::InputGrids grids = reader.Open();
  grids.RequireApart();
  for (const bridge::GridOutput& output :
       bridge::GridOutput::In(update.InputData(), grids, update.OutputData())) {
    ProjectionJob job;
    job.Options.Outside = static_cast<OutsideMask>(properties.OutsideMask);
    const auto openingsOn = [&](vtkDataSet* data, Association vectors) {
      const bool isSolid = job.Options.HasMask && job.Options.Outside == OutsideMask::Solid;
      return isSolid ? reader.ImportChoice(ArrayChoice::Openings, "Openings", data, vectors)
                     : std::vector<Field>();
    };
    job.Data = reader.ImportFluid(*output.Source, update.Importer, job.Options, openingsOn);
    job.Options.HasOpenings = job.Data.Fields.size() > job.Options.FieldCount();
    SetLimits(job, properties);
    solve(job, output);
  }
}

bool ReportSolve(Update& update, const ProjectionJob& job, const Convergence& solve,
                 Index fluidNodes, const bridge::GridOutput& output) {
  update.ReportCount("Iterations", solve.Iterations);
  output.AddFigure("CudaFlowIterations", {static_cast<double>(solve.Iterations)});
  output.AddFigure("CudaFlowConverged", {solve.Converged ? 1.0 : 0.0});
  const std::string warning = fluidNodes == 0 ? bridge::ExplainNoFluid(job.Options)
                                              : bridge::ExplainFailure(solve, job.Limits);
  update.Warn(warning);
  return warning.empty();
}

} // namespace cudaflow
