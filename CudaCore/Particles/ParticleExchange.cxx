#include "Particles/ParticleExchange.h"

#include <utility>

namespace cudaflow {
namespace {

void Append(const std::vector<Message>& messages, std::vector<VisitingParticle>& list) {
  for (const Message& message : messages) {
    const auto* first = message.As<VisitingParticle>();
    list.insert(list.end(), first, first + message.Count<VisitingParticle>());
  }
}

} // namespace

void ParticleExchange::Run(const Advance& advance, const std::function<void()>& widen) {
  Communicator& comm = Host.Ranks();
  List visitors;
  int* active = Own.Active.Data();
  for (int i = 0, listed = std::exchange(Own.ActiveCount, 0); i < listed; ++i) {
    if (const Particle& particle = Own.All.Data()[active[i]];
        particle.State == ParticleState::Moving) {
      visitors.push_back({particle, {comm.Rank(), active[i]}});
      active[Own.ActiveCount++] = active[i];
    }
  }
  ExpectedCount = static_cast<double>(comm.Sum(Own.ActiveCount)) / comm.Size();

  std::optional<std::vector<int>> neighbours; // none at first, as seeds may lie anywhere
  while (comm.Any(!visitors.empty())) {
    std::vector<List> outgoing(comm.Size());
    List distant;
    for (const VisitingParticle& visitor : std::exchange(visitors, {})) {
      const int rank = Field.RankOf(Field.Find(visitor.Data.Position));
      const bool isNear = !neighbours || rank == comm.Rank() ||
                          std::binary_search(neighbours->begin(), neighbours->end(), rank);
      (isNear ? outgoing[rank] : distant).push_back(visitor);
    }
    std::vector<Message> messages(outgoing.begin(), outgoing.end());
    Append(neighbours ? comm.Exchange(std::move(messages), *neighbours)
                      : comm.AllToAll(std::move(messages)),
           visitors);
    const bool isStuck = AdvanceOnThisRank(advance, visitors) || !distant.empty();
    visitors.insert(visitors.end(), distant.begin(), distant.end());
    if (comm.Any(isStuck)) {
      widen();
      neighbours.reset();
    } else if (!neighbours) {
      neighbours = Field.NeighbourRanks();
    }
  }
  Append(comm.AllToAll({Finished.begin(), Finished.end()}), visitors);
  for (const VisitingParticle& visitor : visitors) {
    Own.All.Data()[visitor.Home.Slot] = visitor.Data;
  }
}

/// Leaves in `visitors` those that must go on elsewhere. Returns whether any could not take a step
/// from its own brick.
bool ParticleExchange::AdvanceOnThisRank(const Advance& advance, List& visitors) {
  const int rank = Host.Ranks().Rank();
  std::vector<List> waiting(Field.Count());
  for (const VisitingParticle& visitor : std::exchange(visitors, {})) {
    waiting[Field.Find(visitor.Data.Position)].push_back(visitor);
  }
  bool isStuck = false;
  // A brick may have to be paged in, so the fullest goes first while the others fill.
  const auto byCount = [](const List& a, const List& b) { return a.size() < b.size(); };
  for (std::vector<List>::iterator fullest;
       !(fullest = std::max_element(waiting.begin(), waiting.end(), byCount))->empty();) {
    Host.GetProgress().Report(FinishedCount / ExpectedCount);
    const auto brick = static_cast<int>(fullest - waiting.begin());
    List batch = std::exchange(*fullest, {});
    advance(brick, batch);
    for (VisitingParticle& visitor : batch) {
      Particle& particle = visitor.Data;
      if (particle.State != ParticleState::LeftBlock) {
        Finished[visitor.Home.Rank].push_back(visitor);
        ++FinishedCount;
        continue;
      }
      particle.State = ParticleState::Moving;
      const int next = Field.Find(particle.Position);
      isStuck = isStuck || next == brick;
      (next != brick && Field.RankOf(next) == rank ? waiting[next] : visitors).push_back(visitor);
    }
  }
  return isStuck;
}

} // namespace cudaflow
