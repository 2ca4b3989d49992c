#include "Particles/ParticleExchange.h"

#include "Analyses/OutputKernels.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace cudaflow {
namespace {

/// Some points of a line, wherever they are.
struct Fragment {
  Segment Place;
  const TrailPoint* Points;
};

/// Its segments, and then their points.
Message Pack(const std::vector<Fragment>& fragments) {
  if (fragments.empty()) {
    return {};
  }
  Index points = 0;
  for (const Fragment& fragment : fragments) {
    points += fragment.Place.Count;
  }
  Message message((1 + fragments.size()) * sizeof(Segment) + points * sizeof(TrailPoint));
  auto* segment = message.As<Segment>();
  *segment++ = {static_cast<Index>(fragments.size()), 0, 0};
  auto* next = reinterpret_cast<TrailPoint*>(segment + fragments.size());
  for (const Fragment& fragment : fragments) {
    *segment++ = fragment.Place;
    next = std::copy_n(fragment.Points, fragment.Place.Count, next);
  }
  return message;
}

void Unpack(const Message& message, std::vector<Fragment>& fragments) {
  if (message.Bytes() == 0) {
    return;
  }
  const auto* first = message.As<const Segment>() + 1;
  const Segment* end = first + message.As<Segment>()->FirstPoint;
  const auto* next = reinterpret_cast<const TrailPoint*>(end);
  for (const Segment* segment = first; segment != end; next += segment++->Count) {
    fragments.push_back({*segment, next});
  }
}

} // namespace

ParticleExchange::ParticleExchange(Context& host, Particle* particles, Index count)
    : Host(host), Own(particles), FirstIds(host.Ranks().Size() + 1) {
  const std::vector<Index> counts = host.Ranks().AllGather(count);
  std::partial_sum(counts.begin(), counts.end(), FirstIds.begin() + 1);
}

int ParticleExchange::HomeOf(Index id) const {
  return static_cast<int>(std::upper_bound(FirstIds.begin(), FirstIds.end(), id) -
                          FirstIds.begin()) -
         1;
}

std::vector<Particle> ParticleExchange::Send(const Lists& byRank) {
  std::vector<Particle> arrivals;
  for (const Message& batch : Host.Ranks().Exchange({byRank.begin(), byRank.end()})) {
    arrivals.insert(arrivals.end(), batch.As<Particle>(),
                    batch.As<Particle>() + batch.Count<Particle>());
  }
  return arrivals;
}

void ParticleExchange::Run(const Bricks& bricks, const Advance& advance,
                           const std::function<void()>& widen) {
  Communicator& comm = Host.Ranks();
  const Index firstId = FirstIds[comm.Rank()];
  std::vector<Particle> travellers;
  for (Index id = firstId; id < FirstIds[comm.Rank() + 1]; ++id) {
    if (Own[id - firstId].State == ParticleState::Moving) {
      travellers.emplace_back(Own[id - firstId]).Id = id;
    }
  }
  Lists stopped(comm.Size());
  while (comm.Any(!travellers.empty())) {
    Lists outgoing(comm.Size());
    for (const Particle& particle : travellers) {
      outgoing[bricks.RankOf(bricks.Find(particle.Position))].push_back(particle);
    }
    travellers = Send(outgoing);
    if (comm.Any(RunHere(bricks, advance, travellers, stopped))) {
      widen();
    }
  }
  for (Particle& particle : Send(stopped)) {
    Particle& own = Own[particle.Id - firstId];
    particle.Id = own.Id;
    own = particle;
  }
}

/// Leaves in `travellers` those that must go on elsewhere. Returns whether any could not take a
/// step from its own brick.
bool ParticleExchange::RunHere(const Bricks& bricks, const Advance& advance,
                               std::vector<Particle>& travellers, Lists& stopped) {
  Lists waiting(bricks.Count());
  for (const Particle& particle : std::exchange(travellers, {})) {
    waiting[bricks.Find(particle.Position)].push_back(particle);
  }
  bool isStuck = false;
  // A brick may have to be paged in, so the fullest goes first while the others fill.
  const auto byCount = [](const auto& a, const auto& b) { return a.size() < b.size(); };
  for (Lists::iterator fullest;
       !(fullest = std::max_element(waiting.begin(), waiting.end(), byCount))->empty();) {
    Host.ReportProgress(static_cast<double>(Stopped * Host.Ranks().Size()) /
                        static_cast<double>(FirstIds.back()));
    const auto brick = static_cast<int>(fullest - waiting.begin());
    std::vector<Particle> particles = std::exchange(*fullest, {});
    advance(brick, particles.data(), static_cast<int>(particles.size()));
    for (Particle& particle : particles) {
      if (particle.State != ParticleState::LeftBlock) {
        stopped[HomeOf(particle.Id)].push_back(particle);
        ++Stopped;
        continue;
      }
      particle.State = ParticleState::Moving;
      const int next = bricks.Find(particle.Position);
      isStuck = isStuck || next == brick;
      const bool staysHere = next != brick && bricks.RankOf(next) == Host.Ranks().Rank();
      (staysHere ? waiting[next] : travellers).push_back(particle);
    }
  }
  return isStuck;
}

void ParticleExchange::Keep(Context& device, TrailPage page, const Particle* particles) {
  constexpr std::size_t bytesBetweenChecks = 256 * MiB;
  if (UncheckedBytes += page.Points.Size() * sizeof(TrailPoint);
      UncheckedBytes > bytesBetweenChecks) {
    host_pool::RequireRoom(2.0 * static_cast<double>(std::exchange(UncheckedBytes, 0)),
                           "Going on with these lines", HowToShrinkLines);
  }
  if (device.OnGpu()) { // the page is downloaded whole, and initcheck must find nothing unwritten
    GpuExecutor{device}(page.Shape(), BlankSpareSlots{page.View()});
  }
  TrailPage& kept =
      Pages.emplace_back(TrailPage{MoveToHost(device, std::move(page.Points)),
                                   MoveToHost(device, std::move(page.Segments)), page.Slots});
  for (Index i = 0; i < kept.Segments.Size(); ++i) {
    int& line = kept.Segments.Data()[i].Line;
    line = static_cast<int>(particles[line].Id);
  }
}

void ParticleExchange::GatherTrail(const std::vector<Index>& starts, TrailPoint* trail) {
  Communicator& comm = Host.Ranks();
  std::vector<std::vector<Fragment>> byRank(comm.Size());
  for (const TrailPage& page : Pages) {
    for (Index i = 0; i < page.Segments.Size(); ++i) {
      if (const Segment& segment = page.Segments.Data()[i]; segment.Count > 0) {
        byRank[HomeOf(segment.Line)].push_back({segment, page.Points.Data() + i * page.Slots});
      }
    }
  }
  std::vector<Fragment> own = std::exchange(byRank[comm.Rank()], {});
  std::vector<Message> messages(comm.Size());
  std::transform(byRank.begin(), byRank.end(), messages.begin(), Pack);
  messages = comm.Exchange(std::move(messages));
  for (const Message& message : messages) {
    Unpack(message, own);
  }
  const Index firstId = FirstIds[comm.Rank()];
  CpuExecutor{Host}(static_cast<Index>(own.size()), [&](Index i) {
    const auto& [place, points] = own[i];
    std::copy_n(points, place.Count, trail + starts[place.Line - firstId] + place.FirstPoint);
  });
  Pages.clear();
}

} // namespace cudaflow
