#pragma once

#include "Particles/Observer.h"
#include "Sampling/Sample.h"

namespace cudaflow {

constexpr const char* HowToShrinkLines = "Use fewer seeds, lower Maximum Steps or Maximum "
                                         "Streamline Length, or turn on End Points Only.";

/// Lines through a steady field, as every analysis of those starts from.
struct TraceJob {
  /// One for each seed and direction: all forward lines in seed order, then all backward ones.
  Index LineCount() const {
    return Seeds.Tuples * (Options.Direction == TraceDirection::Both ? 2 : 1);
  }

  bool IsMultilinear() const;

  /// An analysis calls this once, on its own copy, before all that follows. It throws Error for
  /// options that describe no line, and may move the grid's origin.
  void Prepare();

  /// For an analysis on one rank, whose observer keeps more than a particle can carry from brick to
  /// brick. Throws GpuOutOfMemory.
  Bricks WholeField(const Context& context) const;

  Flow FlowIn(Bricks& field) const {
    return {field, field, Options.Blend, Options.Arithmetic, Options};
  }

  /// A particle's id is the number of its line.
  ParticleSet StartLines(Context& home, const Bricks& field, Index first, Index count) const;

  /// With which the points of its lines are found again.
  Tolerance SampleTolerance() const;

  /// The first field is the velocity, with three components.
  PartitionedGrid Data;
  /// For the fields that are sampled at every output point.
  std::vector<SampleRequest> Attributes;
  /// World positions: all of them, on every rank.
  ArrayView Seeds;
  TraceOptions Options;
  /// Unless empty, how much shorter than the maximum each line is to be.
  std::vector<double> Shortfalls{};
};

} // namespace cudaflow
