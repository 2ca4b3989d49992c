#include "Analyses/Pathlines.h"
#include "Bridge/Geometry.h"
#include "Bridge/LineExport.h"
#include "Bridge/Ranks.h"
#include "Filter.h"
#include "Shared/Times.h"

#include <vtkPolyData.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <numeric>

namespace cudaflow {
namespace {

Index InMissingData(const ParticleTally& tally) {
  return tally[ParticleState::MetMissingData] + tally[ParticleState::SeedInMissingData];
}

/// Says how many seeds are outside, or why the output is empty. Empty if all is well.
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
                  " outside the data, which spans ", bridge::DescribeBounds(paths.Geometry),
                  ". Move the seeds inside.");
  }
  if (job.Times.Start == job.Times.End && job.Output != PathOutput::Particles) {
    return "There are no lines, because Start Time and End Time are the same.";
  }
  if (paths.AllCells == 0 && paths.Tally[ParticleState::Moving] < seeds * releases) {
    return Concat(
        "There are no lines: ", paths.Tally[ParticleState::LeftDomain],
        " particles left the data and ", InMissingData(paths.Tally),
        " met missing data (NaN, blanked cells or outside the mask) too soon. Move the seeds.");
  }
  return {};
}

void ReportPaths(Update& update, const PathJob& job, const Paths& paths) {
  update.ReportCount("Steps", paths.Tally.Steps);
  update.ReportCount("Still moving", paths.Tally[ParticleState::Moving]);
  for (const auto& [label, count] :
       {std::pair{"Left the data", paths.Tally[ParticleState::LeftDomain]},
        {"Met missing data", InMissingData(paths.Tally)},
        {"Seeded outside", paths.Tally[ParticleState::SeedOutside]}}) {
    if (count > 0) {
      update.ReportCount(label, count);
    }
  }
  update.Warn(ExplainMissingPaths(job, paths));
}

class PathlinesFilter final : public Filter {
public:
  explicit PathlinesFilter(PathlinesProperties& properties) : Properties(properties) {}

  void RequestInformation(const Request& request) override {
    const std::vector<double> times = bridge::TimesOf(request.Input());
    const auto [start, end] = ChooseTimes(Properties, times);
    const bool moves = Output() != PathOutput::Pathlines;
    if (times.size() < 2 || !moves) {
      bridge::AnnounceTimes(request.Output, {});
    }
    if (times.size() < 2 && moves) {
      const std::array range{Min(start, end), Max(start, end)};
      request.Output->Set(vtkStreamingDemandDrivenPipeline::TIME_RANGE(), range.data(), 2);
    }
  }

  void RequestUpdateExtent(const Request& request) override {
    bridge::RequestFlowAndSeeds(request.Algorithm);
  }

  void Execute(Update& update) override {
    const auto [start, end] = ChooseTimes(Properties, bridge::TimesOf(update.Input()));
    Communicator& comm = update.Ranks;
    if (comm.Any(!Last || Last->Ranks != comm.Size())) {
      vtkInformation* source = update.Input(update.Input(1) != nullptr ? 1 : 2);
      if (source == nullptr) {
        throw Error("There are no seeds. Choose a Seed Type, or connect a Seed Source.");
      }
      Last = {bridge::GatherSeeds(bridge::CopyAtTime(source, start, comm), comm),
              comm.Size(),
              {static_cast<Interpolation>(Properties.Interpolation), true}};
    }
    Animation& frame = Last.value();
    ParticleTracer::RequireRoom(
        static_cast<double>(frame.Seeds->GetNumberOfElements(vtkDataObject::POINT)), comm.Size());

    const GridReader reader(update, Properties, bridge::MeshUse::Always);
    const Schedule schedule = ScheduleOf(Properties, start, end);
    const auto sliceOf = [&](bridge::HeldStep& step) {
      return reader.ImportFlow(step.Source.One(), step.Importer, &frame.Arrays);
    };
    const bool hasNoSteps = Properties.ReleaseInterval == 0 && bridge::IsContinuous(update.Input());
    ArrayView seeds = bridge::PointsOf(frame.Seeds, update.Importer);
    if (reader.Coordinates().System().IsCurved()) {
      const bridge::InputGrids grids(update.InputData(), comm, reader.Blocks());
      seeds = reader.SeedsOn(reader.GeometryOf(grids.One()), seeds);
    }
    const PathJob job{reader.Series(SpanOf(update, schedule), frame.SliceTimes, sliceOf),
                      seeds,
                      schedule,
                      Output(),
                      hasNoSteps ? std::abs(end - start) / 100 : Properties.ReleaseInterval,
                      bridge::RequestedTime(update.Output).value_or(end),
                      Properties.WrapPeriodicLines};
    update.RunOnDevice(EstimateCost(job), [&](Context& context) {
      Paths paths = FollowParticles(context, job, frame.Particles);
      const ScopedPhase phase(context.GetProfile(), Phase::Assembly);
      ReportPaths(update, job, paths);
      bridge::ExportLines(std::move(paths), frame.Arrays.Found, "CudaFlowParticlesByReason",
                          vtkPolyData::GetData(update.Output));
    });
    if (job.Output != PathOutput::Pathlines) {
      update.OutputData()->GetInformation()->Set(vtkDataObject::DATA_TIME_STEP(), job.Time);
    }
  }

  void Forget() override { Last.reset(); }

private:
  /// A later frame goes on from the last one.
  struct Animation {
    vtkSmartPointer<vtkDataObject> Seeds;
    int Ranks;
    GridReader::LineArrays Arrays;
    std::vector<double> SliceTimes{};
    std::unique_ptr<ParticleTracer> Particles{};
  };

  PathOutput Output() const { return static_cast<PathOutput>(Properties.OutputType); }

  PathlinesProperties& Properties;
  std::optional<Animation> Last;
};

} // namespace

std::unique_ptr<Filter> MakeFilter(PathlinesProperties& properties) {
  return std::make_unique<PathlinesFilter>(properties);
}

} // namespace cudaflow
