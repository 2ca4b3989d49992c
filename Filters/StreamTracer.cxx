#include "Analyses/Streamlines.h"
#include "Bridge/Geometry.h"
#include "Bridge/LineExport.h"
#include "Bridge/Ranks.h"
#include "Filter.h"
#include "Shared/GridReader.h"

#include <vtkCellData.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>

namespace cudaflow {
namespace {

TraceOptions OptionsOf(const StreamTracerProperties& tracer) {
  TraceOptions options;
  options.Method = static_cast<Integrator>(tracer.IntegratorType);
  options.Direction = static_cast<TraceDirection>(tracer.IntegrationDirection);
  options.Unit = static_cast<StepUnit>(tracer.IntegrationStepUnit);
  options.InitialStep = tracer.InitialIntegrationStep;
  options.MinimumStep = tracer.MinimumIntegrationStep;
  options.MaximumStep = tracer.MaximumIntegrationStep;
  options.MaximumError = tracer.MaximumError;
  options.MaximumSteps = tracer.MaximumNumberOfSteps;
  options.MaximumLength = tracer.MaximumPropagation;
  options.TerminalSpeed = tracer.TerminalSpeed;
  options.EndOnBoundary = tracer.EndOnBoundary;
  options.EndPointsOnly = tracer.EndPointsOnly;
  options.ComputeVorticity = tracer.ComputeVorticity;
  options.Arithmetic = static_cast<Precision>(tracer.Precision);
  options.Blend = static_cast<Interpolation>(tracer.Interpolation);
  options.WrapPeriodicLines = tracer.WrapPeriodicLines;
  return options;
}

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

void ReportLines(Update& update, const TraceJob& job, const Lines& lines) {
  update.ReportCount("Seeds", job.Seeds.Tuples);
  update.ReportCount("Steps", lines.Tally.Steps);
  for (const auto& [label, state] :
       {std::pair{"Lines at full length", ParticleState::OutOfLength},
        {"Lines that left the data", ParticleState::LeftDomain},
        {"Lines out of steps", ParticleState::OutOfSteps},
        {"Lines too slow", ParticleState::TooSlow},
        {"Lines that met missing data", ParticleState::MetMissingData},
        {"Lines seeded outside", ParticleState::SeedOutside},
        {"Lines seeded in missing data", ParticleState::SeedInMissingData}}) {
    if (lines.Tally[state] > 0) {
      update.ReportCount(label, lines.Tally[state]);
    }
  }
  update.Warn(ExplainMissingLines(job, lines.Tally, lines.AllCells));
}

class StreamTracerFilter final : public Filter {
public:
  explicit StreamTracerFilter(const StreamTracerProperties& properties) : Properties(properties) {}

  void RequestUpdateExtent(const Request& request) override {
    bridge::RequestFlowAndSeeds(request.Algorithm);
  }

  void Execute(Update& update) override {
    const GridReader reader(update, Properties,
                            Properties.SurfaceStreamlines ? bridge::MeshUse::Surface
                                                          : bridge::MeshUse::Always);
    const bridge::InputGrids grids = reader.Open();
    const Grid grid = reader.GeometryOf(grids.One());
    TraceOptions options = OptionsOf(Properties);
    if (options.MaximumLength ==
        -1e299) { // ParaView could not set its default, as in symmetric MPI
      options.MaximumLength = grid.LongestSide();
    }
    const auto source = bridge::GatherSeeds(update.InputData(1), update.Ranks);
    RequireRoomForSeeds(source->GetNumberOfElements(vtkDataObject::POINT), options,
                        update.Ranks.Size());
    const ArrayView seeds = bridge::PointsOf(source, update.Importer);

    GridReader::LineArrays arrays{options.Blend, false};
    FlowSlice flow;
    try {
      flow = reader.ImportFlow(grids.One(), update.Importer, &arrays);
    } catch (const Error& error) {
      throw Error(error.what(), RemarkOnSeeds(grid, update.Importer.OnHost(
                                                        seeds))); // a new input often breaks both
    }
    if (flow.Data.Fields[0].At == Association::Cells && options.Blend != Interpolation::Linear &&
        options.Blend != Interpolation::Nearest) {
      update.Warn(
          "Interpolation does not apply to the vectors, which are on cells and so constant in "
          "each. Apply Cell Data to Point Data first.");
    }

    const TraceJob job{flow.Data, flow.Attributes, seeds, options};
    update.RunOnDevice(EstimateCost(job), [&](Context& context) {
      Lines lines = TraceStreamlines(context, job);
      const ScopedPhase phase(context.GetProfile(), Phase::Assembly);
      ReportLines(update, job, lines);
      auto* output = vtkPolyData::GetData(update.Output);
      output->GetFieldData()->PassData(grids.One().Outline()->GetFieldData());
      const bool hasNormals = lines.Find("Normals") != nullptr;
      bridge::ExportLines(std::move(lines), arrays.Found, "CudaFlowLinesByReason", output);
      if (hasNormals) {
        output->GetPointData()->SetActiveVectors("Normals");
      }
      vtkCellData* cells = output->GetCellData();
      for (int i = 0; i < cells->GetNumberOfArrays() && options.EndPointsOnly; ++i) {
        output->GetPointData()->AddArray(
            cells->GetArray(i)); // a vertex is a point too, and Glyph reads these
      }
    });
  }

private:
  const StreamTracerProperties& Properties;
};

} // namespace

std::unique_ptr<Filter> MakeFilter(StreamTracerProperties& properties) {
  return std::make_unique<StreamTracerFilter>(properties);
}

} // namespace cudaflow
