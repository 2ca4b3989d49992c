#include "Analyses/Advect.h"
#include "Particles/ParticleExchange.h"

namespace cudaflow {
namespace {

void AdvectInBrick(Context& device, const Stretch& stretch, Interpolation method, int brick,
                   Particle* onHost, int count, ParticleExchange* recorder) {
  device.ReportProgress(0);
  const int steps = stretch.Steps.Count;
  const Buffer<Particle> particles(device, count);
  CopyFromHost(device, particles.Data(), onHost, count * sizeof(Particle));
  Buffer<TrailPoint> trail(device, recorder != nullptr ? Index{count} * steps : 0);
  AdvectWithin(
      device,
      {&stretch.Earlier.Split->Visit(device, brick), &stretch.Later.Split->Visit(device, brick)},
      stretch.Steps, method, particles.Data(), nullptr, count, trail.Data());
  const std::vector<Particle> moved = particles.ToHost(device);
  if (recorder != nullptr) {
    std::vector<Segment> segments(count);
    for (int i = 0; i < count; ++i) {
      const Index end = moved[i].State == ParticleState::LeftBlock ? moved[i].Points : steps;
      segments[i] = {onHost[i].Points, i, static_cast<int>(end - onHost[i].Points)};
    }
    recorder->Keep(device, {std::move(trail), {device, segments}, steps}, onHost);
  }
  std::copy(moved.begin(), moved.end(), onHost);
}

} // namespace

void AdvectAcrossRanks(Context& host, const Stretch& stretch, Interpolation method,
                       Particle* particles, Index count, TrailPoint* trail) {
  Context& device = host.DeviceSide();
  const bool records = host.Ranks().Any(trail != nullptr);
  const int steps = stretch.Steps.Count;
  std::vector<Index> starts(records ? count : 0);
  for (Index i = 0; i < static_cast<Index>(starts.size()); ++i) {
    starts[i] = i * steps; // and a particle that has ended stays where it is
    std::fill_n(trail + starts[i], steps, TrailPoint{particles[i].Position, particles[i].Time});
  }

  const ScopedShare silent(host, 0, 0); // the swarm's progress is in time
  ParticleExchange relay(host, particles, count);
  relay.Run(
      *stretch.Earlier.Split,
      [&](int brick, Particle* waiting, int size) {
        constexpr int most = 1 << 18;
        for (int first = 0; first < size; first += most) {
          AdvectInBrick(device, stretch, method, brick, waiting + first, Min(most, size - first),
                        records ? &relay : nullptr);
        }
      },
      [&] {
        stretch.Earlier.Split->Widen(host);
        if (&stretch.Later != &stretch.Earlier) {
          stretch.Later.Split->Widen(host);
        }
      });
  if (records) {
    relay.GatherTrail(starts, trail);
  }
}

} // namespace cudaflow
