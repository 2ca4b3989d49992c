#include "Bridge/LineExport.h"

#include "Bridge/ArrayExport.h"
#include "Bridge/Geometry.h"

#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkPolyData.h>

namespace cudaflow::bridge {
namespace {

static_assert(sizeof(vtkIdType) == sizeof(Index), "CudaFlow needs a VTK with 64-bit ids");

void AddCellArrays(Streamlines& lines, bool endPointsOnly, vtkPolyData* output) {
  std::vector arrays{Export(std::move(lines.Reasons), "ReasonForTermination", VTK_INT),
                     Export(std::move(lines.SeedIds), "SeedIds", VTK_INT)};
  if (endPointsOnly) {
    arrays.push_back(Export(std::move(lines.Steps), "NumberOfSteps", VTK_LONG_LONG));
  }
  for (vtkDataArray* array : arrays) {
    output->GetCellData()->AddArray(array);
    if (endPointsOnly) {
      output->GetPointData()->AddArray(array); // a vertex is a point too, and Glyph reads these
    }
  }
}

void AddTally(const TraceTally& tally, vtkPolyData* output) {
  std::vector<double> byReason(ReasonCode(ParticleState::MetMissingData) + 1);
  for (int state = 0; state < ParticleStateCount; ++state) {
    byReason[ReasonCode(static_cast<ParticleState>(state))] +=
        static_cast<double>(tally.ByState[state]);
  }
  AddFigure(output, "CudaFlowLinesByReason", byReason);
  AddFigure(output, "CudaFlowSteps", {static_cast<double>(tally.Steps)});
}

} // namespace

void ExportLines(Streamlines lines, const TraceOptions& options, const SampledArrays& attributes,
                 vtkPolyData* output) {
  output->SetPoints(ExportPoints(std::move(lines.Points)));

  vtkPointData* pointData = output->GetPointData();
  attributes.Export(std::move(lines.Attributes), pointData);
  const auto add = [&](HostArray& array, const char* name) {
    pointData->AddArray(Export(std::move(array), name, VTK_DOUBLE));
  };
  add(lines.Time, "IntegrationTime");
  if (options.ComputeVorticity) {
    add(lines.Vorticity, "Vorticity");
    if (!options.EndPointsOnly) {
      add(lines.Rotation, "Rotation");
    }
    add(lines.AngularVelocity, "AngularVelocity");
    if (!options.EndPointsOnly && lines.AllPoints > 1) {
      add(lines.Normals, "Normals");
      pointData->SetActiveVectors("Normals");
    }
  }

  if (lines.AllCells > 0) {
    const vtkNew<vtkCellArray> cells;
    cells->SetData(Export(std::move(lines.Offsets), nullptr, VTK_ID_TYPE),
                   Export(std::move(lines.Connectivity), nullptr, VTK_ID_TYPE));
    if (options.EndPointsOnly) {
      output->SetVerts(cells);
    } else {
      output->SetLines(cells);
    }
    AddCellArrays(lines, options.EndPointsOnly, output);
  }
  AddTally(lines.Tally, output);
}

std::vector<std::pair<const char*, Index>> CountLines(const TraceJob& job,
                                                      const TraceTally& tally) {
  std::vector<std::pair<const char*, Index>> counts{{"Seeds", job.Seeds.Tuples},
                                                    {"Steps", tally.Steps}};
  for (const auto& [label, state] :
       {std::pair{"Lines at full length", ParticleState::OutOfLength},
        {"Lines that left the data", ParticleState::LeftDomain},
        {"Lines out of steps", ParticleState::OutOfSteps},
        {"Lines too slow", ParticleState::TooSlow},
        {"Lines that met missing data", ParticleState::MetMissingData},
        {"Lines seeded outside", ParticleState::SeedOutside},
        {"Lines seeded in missing data", ParticleState::SeedInMissingData}}) {
    if (tally[state] > 0) {
      counts.emplace_back(label, tally[state]);
    }
  }
  return counts;
}

std::string RemarkOnSeeds(const Grid& grid, const ArrayView& seeds) {
  const Grid::Box box = grid.Bounds();
  bool anyInside = seeds.Tuples == 0 || grid.HasPeriodicAxis();
  for (Index i = 0; i < seeds.Tuples && !anyInside; ++i) {
    const Vec3d seed = seeds.Values.Load<3>(3 * i);
    const Vec3d inside = MakeVec<3>([&](int a) { return Clamp(seed[a], box.Low[a], box.High[a]); });
    anyInside = Norm(seed - inside) <= TraceOptions().ToleranceOn(grid);
  }
  return anyInside ? ""
                   : Concat(" The seeds are also outside the data, which spans ",
                            DescribeBounds(grid), '.');
}

std::string ExplainMissingLines(const TraceJob& job, const TraceTally& tally, Index cells) {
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
          Concat("outside the data, which spans ", DescribeBounds(job.Space.Geometry),
                 ". Move the seeds inside."));
  explain(tally[ParticleState::SeedInMissingData],
          "in missing data (NaN, infinity, blanked cells or outside the mask), where no line can "
          "start. Random Points with a Mask keeps seeds out of it.");
  explain(tally.AtRest, Concat("at rest: the speed there",
                               job.Space.Geometry.Dimension() < 3 ? ", along the grid," : "",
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

} // namespace cudaflow::bridge
