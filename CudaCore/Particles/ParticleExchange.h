#pragma once

#include "Particles/ParticleSet.h"
#include "Partition/Bricks.h"

namespace cudaflow {

/// A particle where it lies on this rank: at its home, or in the message that brought it.
struct Visitor {
  Particle* Data;
  ParticleHome Home;
};

/// They lie scattered, so even a few are worth sharing among threads.
constexpr Index VisitorsPerTask = 512;

/// Takes particles from their home ranks through a field in bricks, and brings them back. A
/// particle goes on in a brick until its state is LeftBlock, and is then handed to the brick that
/// has its position: on the same rank at once, and to neighbouring ranks in batches. All is on the
/// host.
class ParticleExchange {
public:
  /// Moves particles as far as it can in a brick.
  using Advance = std::function<void(int brick, const std::vector<Visitor>& particles)>;

  ParticleExchange(Context& host, const Bricks& bricks, ParticleSet& own)
      : Host(host), Field(bricks), Own(own), Finished(host.Ranks().Size()) {}

  /// All ranks call this. It goes on until no particle needs another brick. `widen` must widen the
  /// bricks, for a step that reaches beyond their halos.
  void Run(const Advance& advance, const std::function<void()>& widen);

private:
  /// What a message holds.
  struct SentParticle {
    Particle Data;
    ParticleHome Home;
  };
  using List = std::vector<Visitor>;

  bool IsAtHome(const Visitor& visitor) const;
  /// The brick that each goes on in, or -1 if it has ended.
  std::vector<int> NextBricks(const List& visitors, ParticleState goesOn) const;
  bool AdvanceOnThisRank(const Advance& advance, List& visitors);

  Context& Host;
  const Bricks& Field;
  ParticleSet& Own;
  /// By their home ranks.
  std::vector<std::vector<SentParticle>> Finished;
  double FinishedCount = 0;
  double ExpectedCount = 0;
};

} // namespace cudaflow
