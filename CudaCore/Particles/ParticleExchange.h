#pragma once

#include "Analyses/Course.h"
#include "Partition/Bricks.h"

namespace cudaflow {

/// Takes particles from their home ranks through a field in bricks, and brings them back with their
/// trails. A particle goes on in a brick until its state is LeftBlock, and is then handed to the
/// brick that has its position: on the same rank at once, and to others in batches.
///
/// All ranks make the same calls, but for Keep. Everything here is on the host.
class ParticleExchange {
public:
  /// Moves particles as far as it can in a brick.
  using Advance = std::function<void(int brick, Particle* particles, int count)>;

  ParticleExchange(Context& host, Particle* particles, Index count);

  /// Goes on until none is Moving. Progress follows the particles that have stopped, and `widen`
  /// must widen the bricks.
  void Run(const Bricks& bricks, const Advance& advance, const std::function<void()>& widen);

  /// For `advance`: keeps a page that was recorded on `device`, whose lines index `particles`.
  void Keep(Context& device, TrailPage page, const Particle* particles);

  /// Puts the points that all ranks have kept for the particle i of this one at `trail +
  /// starts[i]`.
  void GatherTrail(const std::vector<Index>& starts, TrailPoint* trail);

private:
  using Lists = std::vector<std::vector<Particle>>;

  int HomeOf(Index id) const;
  std::vector<Particle> Send(const Lists& byRank);
  bool RunHere(const Bricks& bricks, const Advance& advance, std::vector<Particle>& travellers,
               Lists& stopped);

  Context& Host;
  Particle* Own;
  /// While they travel, particles are numbered rank by rank. These are each rank's first.
  std::vector<Index> FirstIds;
  Index Stopped = 0;
  std::vector<TrailPage> Pages;
  std::size_t UncheckedBytes = 0;
};

} // namespace cudaflow
