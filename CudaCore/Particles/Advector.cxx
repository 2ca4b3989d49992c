#include "Particles/Advector.h"

#include "Particles/ParticleExchange.h"
#include "Runtime/Algorithms.h"

namespace cudaflow {

void Advector::Advance(Context& device, const Flow& flow, Observer& observer) {
  if (flow.Earlier.IsWhole()) {
    RunLaunches({device,
                 flow,
                 {&flow.Earlier.Visit(device, 0), &flow.Later.Visit(device, 0)},
                 Particles,
                 nullptr},
                AtHome, observer);
  } else {
    AdvanceThroughBricks(device, flow, observer);
  }
  Context home = flow.Earlier.Home(device);
  observer.EndAdvance(home, flow);
}

/// Launches are short, because only between them are particles sorted, and is an abort seen.
void Advector::RunLaunches(AdvanceLaunch launch, LaunchState& state, Observer& observer) {
  Context& runner = launch.Runner;
  ParticleSet& particles = launch.Particles;
  const auto* time = std::get_if<TimeSteps>(&launch.Field.Rules);
  const Index limit =
      time != nullptr
          ? time->End - time->Begin
          : Min(std::get<TraceOptions>(launch.Field.Rules).MaximumSteps, Index{1} << 60) + 2;
  // Rejected steps count here, so a streamline may need more. Only a compaction shows its end.
  for (Index taken = 0; time == nullptr || taken < limit; taken += launch.Steps) {
    if (time == nullptr || state.StepsToCompaction == 0) {
      if (time == nullptr || state.StepsTaken > 0) {
        particles.Compact(runner, launch.Slices[0]->Space);
      }
      launch.StepsTaken = state.StepsTaken;
      state.StepsToCompaction =
          particles.ActiveCount > 0 ? observer.StepsBetweenCompactions(launch) : 0;
    } else if (taken > 0) {
      runner.Synchronize(); // for the timer
    }
    if (particles.ActiveCount == 0) {
      return;
    }
    const double left = 1 - Min(1.0, static_cast<double>(taken) / static_cast<double>(limit));
    runner.GetProgress().Report(1 - left * particles.ActiveCount / particles.Count);
    launch.Steps = static_cast<int>(Min<Index>(
        time != nullptr ? limit - taken : limit,
        Min(state.StepsToCompaction, state.Timer.MostSteps(runner, particles.ActiveCount))));
    state.Timer.Begin(Index{particles.ActiveCount} * launch.Steps);
    observer.Observe(launch);
    state.StepsTaken += launch.Steps;
    state.StepsToCompaction -= launch.Steps;
  }
}

void Advector::AdvanceThroughBricks(Context& device, const Flow& flow, Observer& observer) {
  constexpr Index nodesWorthAParticle = 1200;
  constexpr Index workspacePerParticle = 512;
  Context host = device.OnHost();
  std::vector<Particle> particles;
  std::vector<ParticleHome> homes;
  const auto advance = [&](int brick, const std::vector<Visitor>& visitors) {
    // The CPU takes the same steps, and is through with a few before a brick is uploaded.
    const auto count = static_cast<Index>(visitors.size());
    const bool areFew = count * nodesWorthAParticle < flow.Earlier.NodesToPageIn(brick) &&
                        flow.Method != Interpolation::TextureUnit;
    Context& runner = areFew ? host : device;
    const auto load = [&](Bricks& slice) {
      return areFew ? &slice.AtHome().Visit(host, slice.BlockOf(brick))
                    : &slice.Visit(device, brick);
    };
    const std::array slices{load(flow.Earlier), load(flow.Later)};
    const ProgressRange silent(host.GetProgress(), 0, 0);
    const Index most =
        Max<Index>(1, static_cast<Index>(runner.Budget.WorkspaceBytes()) / workspacePerParticle);
    for (Index first = 0; first < count; first += most) {
      particles.resize(Min(most, count - first));
      homes.resize(particles.size());
      const auto size = static_cast<Index>(particles.size());
      VisitInTasks(host, size, VisitorsPerTask, [&](Index /*task*/, Index i) {
        particles[i] = *visitors[first + i].Data;
        homes[i] = visitors[first + i].Home;
      });
      ParticleSet set(runner, particles);
      LaunchState state;
      RunLaunches({runner, flow, slices, set, homes.data()}, state, observer);
      CopyToHost(runner, particles.data(), set.All.Data(), size * sizeof(Particle));
      VisitInTasks(host, size, VisitorsPerTask,
                   [&](Index /*task*/, Index i) { *visitors[first + i].Data = particles[i]; });
    }
  };
  ParticleExchange(host, flow.Earlier, Particles).Run(advance, [&] {
    flow.Earlier.Widen(device);
    if (&flow.Later != &flow.Earlier) {
      flow.Later.Widen(device);
    }
  });
}

} // namespace cudaflow
