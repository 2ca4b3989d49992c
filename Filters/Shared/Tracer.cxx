#include "Shared/Tracer.h"

#include "Bridge/Geometry.h"
#include "Bridge/LineExport.h"

#include <vtkPointData.h>
#include <vtkPolyData.h>

namespace cudaflow {
namespace {

/// A sentence to add to an error, if none of the seeds is within the grid's bounds.
std::string RemarkOnSeeds(const Grid& grid, const ArrayView& seeds) {
  const Box box = grid.Bounds();
  bool anyInside = seeds.Tuples == 0 || grid.HasPeriodicAxis();
  for (Index i = 0; i < seeds.Tuples && !anyInside; ++i) {
    const Vec3d seed = seeds.Values.Load<3>(3 * i);
    const Vec3d inside = MakeVec<3>([&](int a) { return Clamp(seed[a], box.Low[a], box.High[a]); });
    anyInside = Norm(seed - inside) <= grid.SeedTolerance();
  }
  return anyInside ? ""
                   : Concat(" The seeds are also outside the data, which spans ",
                            bridge::DescribeBounds(grid), '.');
}

/// Says how many seeds gave no line, and why. Empty if all did.
std::string ExplainMissingLines(const TraceJob& job, const ParticleTally& tally, Index cells) {
  const Index seeds = job.Seeds.Tuples;
  if (seeds == 0) {
    return "There are no streamlines, because the seed source has no points.";
  }
  if (cells > 0 &&
      tally[ParticleState::SeedOutside] + tally[ParticleState::SeedInMissingData] + tally.AtRest ==
          0) {
    return "";
  }
  std::string text;
  const auto explain = [&](Index lines, const std::string& cause) {
    if (const Index count = lines / (job.LineCount() / seeds); count > 0) {
      text += Concat(text.empty() ? "" : " ", count, " of ", seeds, " seeds ",
                     count == 1 ? "is " : "are ", cause);
    }
  };
  explain(tally[ParticleState::SeedOutside],
          Concat("outside the data, which spans ", bridge::DescribeBounds(job.Data.Geometry),
                 ". Move the seeds inside."));
  explain(tally[ParticleState::SeedInMissingData],
          "in missing data (NaN, infinity, blanked cells or outside the mask), where no line can "
          "start. Random Points with a Mask keeps seeds out of it.");
  explain(tally.AtRest, Concat("at rest: the speed there",
                               job.Data.Geometry.Dimension() < 3 ? ", along the grid," : "",
                               " is at most Terminal Speed (", job.Options.TerminalSpeed, ")."));
  if (text.empty() && cells == 0 && tally[ParticleState::OutOfLength] > 0) {
    return Concat("There are no streamlines: Maximum Streamline Length (",
                  job.Options.MaximumLength, ") is too short to leave a seed. Raise it.");
  }
  if (text.empty() && cells == 0) {
    return Concat("There are no streamlines: all ended within their first step, ",
                  tally[ParticleState::LeftDomain], " by leaving the data and ",
                  tally[ParticleState::MetMissingData],
                  " at missing data. Move the seeds, change the direction, or shorten the step.");
  }
  return text;
}

} // namespace

TraceOptions OptionsOf(const IntegrationProperties& properties) {
  TraceOptions options;
  options.Method = static_cast<Integrator>(properties.IntegratorType);
  options.Blend = static_cast<Interpolation>(properties.Interpolation);
  options.Unit = static_cast<StepUnit>(properties.IntegrationStepUnit);
  options.InitialStep = properties.InitialIntegrationStep;
  options.MinimumStep = properties.MinimumIntegrationStep;
  options.MaximumStep = properties.MaximumIntegrationStep;
  options.MaximumError = properties.MaximumError;
  options.MaximumSteps = properties.MaximumNumberOfSteps;
  options.MaximumLength = Infinity;
  options.TerminalSpeed = properties.TerminalSpeed;
  options.ComputeVorticity = false;
  return options;
}

ArrayView Tracer::SeedsOf(vtkDataObject* source) const {
  return Reader.SeedsOn(Geometry, bridge::PointsOf(source, Run.Importer));
}

TraceJob Tracer::Job(const ArrayView& seeds, bool withArrays) {
  Arrays = {Options.Blend, false};
  FlowSlice flow;
  try {
    flow = Reader.ImportFlow(Grids.One(), Run.Importer, withArrays ? &Arrays : nullptr);
  } catch (const Error& error) { // a new input often breaks both
    throw Error(error.what(), RemarkOnSeeds(Geometry, Run.Importer.OnHost(seeds)));
  }
  if (flow.Data.Fields[0].At == Association::Cells && Options.Blend != Interpolation::Linear &&
      Options.Blend != Interpolation::Nearest && Options.Blend != Interpolation::CellCentres &&
      Options.Blend != Interpolation::ToEdges) {
    Run.Warn("This Interpolation does not apply to the vectors, which are on cells and so constant "
             "in each. Choose Between Cell Centres, or apply Cell Data to Point Data first.");
  }
  return {flow.Data, flow.Attributes, seeds, Options};
}

void Tracer::Report(const TraceJob& job, const ParticleTally& tally) const {
  Run.ReportCount("Seeds", job.Seeds.Tuples);
  Run.ReportCount("Steps", tally.Steps);
  for (const auto& [label, state] :
       {std::pair{"Lines at full length", ParticleState::OutOfLength},
        {"Lines that left the data", ParticleState::LeftDomain},
        {"Lines out of steps", ParticleState::OutOfSteps},
        {"Lines too slow", ParticleState::TooSlow},
        {"Lines that met missing data", ParticleState::MetMissingData},
        {"Lines seeded outside", ParticleState::SeedOutside},
        {"Lines seeded in missing data", ParticleState::SeedInMissingData}}) {
    if (tally[state] > 0) {
      Run.ReportCount(label, tally[state]);
    }
  }
}

void Tracer::WarnOfMissingLines(const TraceJob& job, const ParticleTally& tally,
                                Index cells) const {
  Run.Warn(ExplainMissingLines(job, tally, cells));
}

void Tracer::Export(Lines lines) const {
  auto* output = vtkPolyData::GetData(Run.Output);
  output->GetFieldData()->PassData(Grids.One().Outline()->GetFieldData());
  const bool hasNormals = lines.Find("Normals") != nullptr;
  bridge::ExportLines(std::move(lines), Arrays.Found, "CudaFlowLinesByReason", output);
  if (hasNormals) {
    output->GetPointData()->SetActiveVectors("Normals");
  }
}

} // namespace cudaflow
