#include "Particles/ParticleExchange.h"

#include "Runtime/Algorithms.h"

#include <utility>

namespace cudaflow {

bool ParticleExchange::IsAtHome(const Visitor& visitor) const {
  return visitor.Home.Rank == Host.Ranks().Rank() &&
         visitor.Data == Own.All.Data() + visitor.Home.Slot;
}

void ParticleExchange::Run(const Advance& advance, const std::function<void()>& widen) {
  Communicator& comm = Host.Ranks();
  List visitors;
  int* active = Own.Active.Data();
  for (int i = 0, listed = std::exchange(Own.ActiveCount, 0); i < listed; ++i) {
    if (Particle& particle = Own.All.Data()[active[i]]; particle.State == ParticleState::Moving) {
      visitors.push_back({&particle, {comm.Rank(), active[i]}});
      active[Own.ActiveCount++] = active[i];
    }
  }
  ExpectedCount = static_cast<double>(comm.Sum(Own.ActiveCount)) / comm.Size();

  std::optional<std::vector<int>> neighbours; // none at first, as seeds may lie anywhere
  std::vector<Message> received;
  while (comm.Any(!visitors.empty())) {
    std::vector<std::vector<SentParticle>> outgoing(comm.Size());
    bool isStuck = false;
    for (const Visitor& visitor : std::exchange(visitors, {})) {
      int rank = comm.IsSerial() ? 0 : Field.RankOf(Field.Find(visitor.Data->Position));
      if (neighbours && rank != comm.Rank() &&
          !std::binary_search(neighbours->begin(), neighbours->end(), rank)) {
        isStuck = true;
        rank = comm.Rank(); // until the next round
      }
      if (rank == comm.Rank() && IsAtHome(visitor)) {
        visitors.push_back(visitor);
      } else {
        outgoing[rank].push_back({*visitor.Data, visitor.Home});
      }
    }
    std::vector<Message> messages(outgoing.begin(), outgoing.end());
    received = neighbours ? comm.Exchange(std::move(messages), *neighbours)
                          : comm.AllToAll(std::move(messages));
    for (const Message& message : received) {
      auto* sent = message.As<SentParticle>();
      for (Index i = 0; i < message.Count<SentParticle>(); ++i) {
        visitors.push_back({&sent[i].Data, sent[i].Home});
      }
    }
    if (comm.Any(AdvanceOnThisRank(advance, visitors) || isStuck)) {
      widen();
      neighbours.reset();
    } else if (!neighbours) {
      neighbours = Field.NeighbourRanks();
    }
  }
  for (const Message& message : comm.AllToAll({Finished.begin(), Finished.end()})) {
    const auto* sent = message.As<SentParticle>();
    for (Index i = 0; i < message.Count<SentParticle>(); ++i) {
      Own.All.Data()[sent[i].Home.Slot] = sent[i].Data;
    }
  }
}

std::vector<int> ParticleExchange::NextBricks(const List& visitors, ParticleState goesOn) const {
  std::vector<int> bricks(visitors.size(), -1);
  VisitInTasks(Host, static_cast<Index>(visitors.size()), VisitorsPerTask,
               [&](Index /*task*/, Index i) {
                 if (Particle& particle = *visitors[i].Data; particle.State == goesOn) {
                   particle.State = ParticleState::Moving;
                   bricks[i] = Field.Find(particle.Position);
                 }
               });
  return bricks;
}

/// Leaves in `visitors` those that must go on elsewhere. Returns whether any could not take a step
/// from its own brick.
bool ParticleExchange::AdvanceOnThisRank(const Advance& advance, List& visitors) {
  std::vector<List> waiting(Field.Count());
  bool isStuck = false;
  const auto handOn = [&](const List& batch, int from, ParticleState goesOn) {
    const std::vector<int> bricks = NextBricks(batch, goesOn);
    for (std::size_t i = 0; i < batch.size(); ++i) {
      if (const int next = bricks[i]; next >= 0) {
        isStuck = isStuck || next == from;
        const bool staysHere = next != from && Field.RankOf(next) == Host.Ranks().Rank();
        (staysHere ? waiting[next] : visitors).push_back(batch[i]);
        continue;
      }
      ++FinishedCount;
      if (!IsAtHome(batch[i])) {
        Finished[batch[i].Home.Rank].push_back({*batch[i].Data, batch[i].Home});
      }
    }
  };
  handOn(std::exchange(visitors, {}), -1, ParticleState::Moving);
  // A brick may have to be paged in, so the fullest goes first while the others fill.
  const auto byCount = [](const List& a, const List& b) { return a.size() < b.size(); };
  for (std::vector<List>::iterator fullest;
       !(fullest = std::max_element(waiting.begin(), waiting.end(), byCount))->empty();) {
    Host.GetProgress().Report(FinishedCount / ExpectedCount);
    const auto brick = static_cast<int>(fullest - waiting.begin());
    const List batch = std::exchange(*fullest, {});
    advance(brick, batch);
    handOn(batch, brick, ParticleState::LeftBlock);
  }
  return isStuck;
}

} // namespace cudaflow
