#include "Bridge/PathExport.h"

#include "Analyses/PolylineWriter.h"
#include "Bridge/ArrayExport.h"
#include "Bridge/Geometry.h"

#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkPolyData.h>

#include <numeric>

namespace cudaflow::bridge {

void ExportPaths(Context& context, Paths paths, PathOutput kind, const SampledArrays& attributes,
                 vtkPolyData* output) {
  const vtkNew<vtkCellArray> cells;
  cells->SetData(Export(std::move(paths.Offsets), nullptr, VTK_ID_TYPE),
                 Export(CountUp(context, paths.Points.Tuples), nullptr, VTK_ID_TYPE));
  if (kind == PathOutput::Particles) {
    output->SetVerts(cells);
  } else {
    output->SetLines(cells);
  }
  output->SetPoints(ExportPoints(std::move(paths.Points)));

  vtkPointData* points = output->GetPointData();
  if (!paths.Attributes.empty()) {
    attributes.Export(std::move(paths.Attributes), points);
  }
  points->AddArray(Export(std::move(paths.Time), "IntegrationTime", VTK_DOUBLE));
  points->AddArray(Export(std::move(paths.Age), "ParticleAge", VTK_DOUBLE));
  points->AddArray(Export(std::move(paths.ParticleIds), "ParticleId", VTK_INT));
  points->AddArray(Export(std::move(paths.Reasons), "ReasonForTermination", VTK_INT));
  output->GetCellData()->AddArray(Export(std::move(paths.CellSeedIds), "SeedIds", VTK_INT));
  output->GetCellData()->AddArray(
      Export(std::move(paths.CellReasons), "ReasonForTermination", VTK_INT));

  std::vector<double> byReason(ReasonCode(ParticleState::MetMissingData) + 1);
  for (int state = 0; state < ParticleStateCount; ++state) {
    byReason[PathReasonCode(static_cast<ParticleState>(state))] +=
        static_cast<double>(paths.Tally.ByState[state]);
  }
  AddFigure(output, "CudaFlowParticlesByReason", byReason);
  AddFigure(output, "CudaFlowSteps", {static_cast<double>(paths.Tally.Steps)});
}

std::vector<std::pair<const char*, Index>> CountParticles(const Paths& paths) {
  std::vector<std::pair<const char*, Index>> counts{{"Steps", paths.Tally.Steps}};
  for (const auto& [label, state] : {std::pair{"Still moving", ParticleState::Moving},
                                     {"Left the data", ParticleState::LeftDomain},
                                     {"Met missing data", ParticleState::MetMissingData},
                                     {"Seeded outside", ParticleState::SeedOutside}}) {
    if (state == ParticleState::Moving || paths.Tally[state] > 0) {
      counts.emplace_back(label, paths.Tally[state]);
    }
  }
  return counts;
}

std::string ExplainMissingPaths(const PathJob& job, const Paths& paths) {
  const Index seeds = job.Seeds.Tuples;
  if (seeds == 0) {
    return "There are no particles, because the seed source has no points.";
  }
  const Index releases = std::accumulate(std::begin(paths.Tally.ByState.Values),
                                         std::end(paths.Tally.ByState.Values), Index{0}) /
                         seeds;
  if (const Index outside = paths.Tally[ParticleState::SeedOutside] / releases; outside > 0) {
    return Concat(outside, " of ", seeds, " seeds ", outside == 1 ? "is" : "are",
                  " outside the data, which spans ", DescribeBounds(paths.Geometry),
                  ". Move the seeds inside.");
  }
  if (job.Times.Start == job.Times.End && job.Output != PathOutput::Particles) {
    return "There are no lines, because Start Time and End Time are the same.";
  }
  if (paths.AllPoints == 0 && paths.Tally[ParticleState::Moving] < seeds * releases) {
    return Concat(
        "There are no lines: ", paths.Tally[ParticleState::LeftDomain],
        " particles left the data and ", paths.Tally[ParticleState::MetMissingData],
        " met missing data (NaN, blanked cells or outside the mask) too soon. Move the seeds.");
  }
  return {};
}

} // namespace cudaflow::bridge
