#include "Unsteady/PathAssembly.h"

#include "Field/Ranges.h"
#include "Tracing/Seams.h"

#include <utility>

namespace cudaflow {
namespace {

struct Tally {
  Index Points = 0;
  Index Cells = 0;
};

class Assembler {
public:
  Assembler(const PathJob& job, const Swarm& swarm, const Journey& journey)
      : Job(job), Source(swarm), Way(journey),
        Wraps(job.WrapPeriodicLines && swarm.Geometry().HasPeriodicAxis()),
        Faces(swarm.Geometry()) {}

  /// Calls `visit(logged point, particle, whether it starts a cell)` for each point of a seed's
  /// output. A line is broken where it jumps a seam or lacks a particle.
  template <class Visitor>
  void Walk(Index seed, const Visitor& visit) const {
    if (Job.Output == PathOutput::Particles) {
      visit(seed, seed, true);
      return;
    }
    // A point is held back until a second one shows that it belongs to a line.
    std::pair<Index, Index> first{};
    Index run = 0;
    Vec3d turns{};
    const auto add = [&](Index point, Index particle) {
      if (Wraps) {
        const Vec3d here = Faces.TurnsAt(Way.Log[point].Position);
        run = std::exchange(turns, here) == here ? run : 0;
      }
      if (++run == 1) {
        first = {point, particle};
        return;
      }
      if (run == 2) {
        visit(first.first, first.second, true);
      }
      visit(point, particle, false);
    };
    if (Job.Output == PathOutput::Streaklines) {
      for (Index id = Source.Count() - Source.SeedCount() + seed; id >= 0;
           id -= Source.SeedCount()) {
        if (Way.Particles[id].State == ParticleState::Moving) {
          add(id, id);
        } else {
          run = 0;
        }
      }
      return;
    }
    add(seed, seed);
    Index left = Way.Particles[seed].Steps;
    Index page = Source.Count();
    for (const int steps : Way.Pages) {
      for (int step = 0; step < steps && left > 0; ++step, --left) {
        add(page + seed * steps + step, seed);
      }
      page += Source.Count() * steps;
    }
  }

  Vec3d WorldPosition(Index point) const {
    const Vec3d& position = Way.Log[point].Position;
    return Source.Geometry().Origin +
           (Wraps ? Faces.Wrap(position, Faces.TurnsAt(position)) : position);
  }

private:
  const PathJob& Job;
  const Swarm& Source;
  const Journey& Way;
  bool Wraps;
  Seams Faces;
};

template <class Action>
void ForEachSeed(Context& context, Index seeds, const Action& action) {
  constexpr Index run = 64;
  RunTasks(context, DivideUp(seeds, run), [&](Index task) {
    for (Index seed = task * run; seed < Min(seeds, (task + 1) * run); ++seed) {
      action(seed);
    }
  });
}

} // namespace

Paths AssemblePaths(Context& context, const PathJob& job, const Swarm& swarm,
                    const Journey& journey) {
  const ScopedPhase phase(context, Phase::Assembly);
  const Assembler assembler(job, swarm, journey);
  const Index seeds = swarm.SeedCount();
  std::vector<Tally> starts(seeds + 1);
  ForEachSeed(context, seeds, [&](Index seed) {
    assembler.Walk(seed, [&tally = starts[seed + 1]](Index, Index, bool startsCell) {
      tally = {tally.Points + 1, tally.Cells + (startsCell ? 1 : 0)};
    });
  });
  for (Index seed = 0; seed < seeds; ++seed) {
    starts[seed + 1].Points += starts[seed].Points;
    starts[seed + 1].Cells += starts[seed].Cells;
  }

  const Tally total = starts.back();
  Paths paths;
  paths.Geometry = swarm.Geometry();
  paths.Points = TraceOptions().NeedsDoublePoints(swarm.Geometry())
                     ? AllocateHostArray<double>(total.Points, 3)
                     : AllocateHostArray<float>(total.Points, 3);
  paths.Time = AllocateHostArray<double>(total.Points);
  paths.Age = AllocateHostArray<double>(total.Points);
  paths.ParticleIds = AllocateHostArray<int>(total.Points);
  paths.Reasons = AllocateHostArray<int>(total.Points);
  paths.Offsets = AllocateHostArray<Index>(total.Cells + 1);
  paths.CellSeedIds = AllocateHostArray<int>(total.Cells);
  paths.CellReasons = AllocateHostArray<int>(total.Cells);
  const HostArray order = AllocateHostArray<Index>(total.Points);
  const AnyOutput points{paths.Points.Memory.get(), paths.Points.Type};
  ForEachSeed(context, seeds, [&](Index seed) {
    Tally next = starts[seed];
    assembler.Walk(seed, [&](Index point, Index id, bool startsCell) {
      const int reason = PathReasonCode(journey.Particles[id].State);
      if (startsCell) {
        paths.Offsets.As<Index>()[next.Cells] = next.Points;
        paths.CellSeedIds.As<int>()[next.Cells] = static_cast<int>(seed);
        paths.CellReasons.As<int>()[next.Cells++] = reason;
      }
      const Index i = next.Points++;
      const double time = journey.Log[point].Time;
      order.As<Index>()[i] = point;
      points.Store(3 * i, assembler.WorldPosition(point));
      paths.Time.As<double>()[i] = time;
      paths.Age.As<double>()[i] = std::abs(time - swarm.Plan().Releases[id / seeds]);
      paths.ParticleIds.As<int>()[i] = static_cast<int>(id);
      paths.Reasons.As<int>()[i] = reason;
    });
  });
  paths.Offsets.As<Index>()[total.Cells] = total.Points;
  paths.Attributes = journey.Log.Attributes(context, order.As<Index>(), total.Points);
  for (HostArray* array : {&paths.Points, &paths.Time, &paths.Age, &paths.ParticleIds,
                           &paths.Reasons, &paths.CellSeedIds, &paths.CellReasons}) {
    MeasureRangesOnHost(context, *array);
  }
  for (const Particle& particle : journey.Particles) {
    ++paths.ByState[static_cast<int>(particle.State)];
    paths.Steps += particle.Steps;
  }
  return paths;
}

} // namespace cudaflow
