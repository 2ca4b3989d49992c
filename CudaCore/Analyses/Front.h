#pragma once

#include "Mesh/Metric.h"
#include "Particles/Particle.h"

#include <vector>

namespace cudaflow {

/// A stream surface as it grows. Positions are relative to the grid's origin.
struct SurfaceMesh {
  Index Add(const Particle& at, double parameter) {
    Points.push_back({at.Position, at.Time});
    Parameters.push_back(parameter);
    return static_cast<Index>(Points.size()) - 1;
  }

  std::vector<TrailPoint> Points;
  std::vector<double> Parameters;
  std::vector<Vec3<Index>> Triangles;
};

/// The advancing front of a stream surface (Hultquist 1992): a row of particles, each of which
/// knows its next place. One moves there only while it is not ahead of its neighbours, which keeps
/// the row across the flow and the triangles behind it well shaped.
class Front {
public:
  struct Node {
    Particle Here;
    Index Vertex;
    /// Whether a strip of the surface joins it to the following node.
    bool IsJoined;
    /// Unless set, Next is still to be traced.
    bool HasNext = false;
    Particle Next{};
    /// The unit vector from Here to Next, or the last one if the line has ended.
    Vec3d Heading{};
  };

  Front(const Metric& space, double edgeLength, SurfaceMesh& mesh)
      : Space(space), Edge(edgeLength), Mesh(mesh) {}

  /// Gives a node its next place, or ends it if that is where it is.
  void SetNext(Node& node, const Particle& next) const;

  /// Moves the nodes that lag, once all that are moving have their next places.
  void Advance();

  std::vector<Node> Nodes;

private:
  static bool Moves(const Node& node) { return node.Here.State == ParticleState::Moving; }

  Vec3d Way(const Node& from, const Node& to) const {
    return Space.Way(from.Here.Position, to.Here.Position);
  }

  /// How far the second is ahead of the first along the flow, and how far beside it.
  std::array<double, 2> Separation(const Node& first, const Node& second) const;
  bool Leads(const Node& node, const Node& other) const;
  bool IsSpare(const Node& left, const Node& own, const Node& right) const;
  void Tear();
  void Coarsen();
  void Refine();
  Node Between(std::size_t first);
  void AddTriangle(Index a, Index b, Index c, int sense);

  const Metric& Space;
  double Edge;
  SurfaceMesh& Mesh;
};

} // namespace cudaflow
