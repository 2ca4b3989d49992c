#pragma once

#include "Particles/Particle.h"
#include "Runtime/Array.h"

#include <string_view>

namespace cudaflow {

/// How the particles ended.
struct ParticleTally {
  CUDAFLOW_HOST_DEVICE static ParticleTally Of(const Particle& p) {
    return {MakeVec<ParticleStateCount>(
                [&](int state) { return Index{static_cast<int>(p.State) == state}; }),
            Index{p.State == ParticleState::TooSlow && p.Steps == 0}, p.Steps};
  }

  CUDAFLOW_HOST_DEVICE void Merge(const ParticleTally& other) {
    ByState = ByState + other.ByState;
    AtRest += other.AtRest;
    Steps += other.Steps;
  }

  Index operator[](ParticleState state) const { return ByState[static_cast<int>(state)]; }

  Vec<Index, ParticleStateCount> ByState{};
  /// Of the lines that were too slow, those that never took a step.
  Index AtRest = 0;
  Index Steps = 0;
};

struct NamedArray {
  const char* Name;
  HostArray Array;
};

enum class CellKind : std::uint8_t { Polylines, Vertices, Triangles };

/// Points and cells, as every analysis of lines gives them. A rank has its share, and one
/// after another the shares are in the order of all.
struct Lines {
  /// One of the point arrays, or else of the cell arrays. Null if there is none.
  const HostArray* Find(std::string_view name) const {
    for (const auto* arrays : {&PointArrays, &CellArrays}) {
      for (const NamedArray& array : *arrays) {
        if (array.Name == name) {
          return &array.Array;
        }
      }
    }
    return nullptr;
  }

  HostArray Points;
  /// The input's fields at the points.
  std::vector<HostArray> Attributes;
  std::vector<NamedArray> PointArrays;

  /// The cells, in VTK's layout (Int64). A line of one point has no cell.
  CellKind Cells = CellKind::Polylines;
  HostArray Offsets;
  HostArray Connectivity;
  std::vector<NamedArray> CellArrays;

  // Of all ranks.
  ParticleTally Tally;
  Index AllPoints = 0;
  Index AllCells = 0;
};

} // namespace cudaflow
