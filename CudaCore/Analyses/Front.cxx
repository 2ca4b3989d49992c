#include "Analyses/Front.h"

namespace cudaflow {
namespace {

// In edge lengths.
constexpr double WidestStrip = 1.5;
constexpr double NarrowestPair = 1.1;
constexpr double MostLead = 0.25;
constexpr double LongestEdge = 2;

} // namespace

void Front::SetNext(Node& node, const Particle& next) const {
  const Vec3d way = Space.Way(node.Here.Position, next.Position);
  node.HasNext = true;
  node.Next = next;
  if (Norm(way) > 1e-3 * Edge) {
    node.Heading = Normalized(way);
  } else {
    node.Here.State = next.State == ParticleState::Moving ? ParticleState::TooSlow : next.State;
  }
}

std::array<double, 2> Front::Separation(const Node& first, const Node& second) const {
  const Vec3d along = Normalized(first.Heading + second.Heading);
  const Vec3d way = Way(first, second);
  return {Dot(way, along), Norm(way - Dot(way, along) * along)};
}

void Front::AddTriangle(Index a, Index b, Index c, int sense) {
  Mesh.Triangles.push_back(sense > 0 ? Vec3<Index>{a, b, c} : Vec3<Index>{b, a, c});
}

/// Where the flow splits, and where a line has left its ended neighbour behind.
void Front::Tear() {
  for (std::size_t i = 0; i + 1 < Nodes.size(); ++i) {
    Node& a = Nodes[i];
    const Node& b = Nodes[i + 1];
    const double reach = Norm(
        Space.Way((Moves(a) ? a.Next : a.Here).Position, (Moves(b) ? b.Next : b.Here).Position));
    a.IsJoined = a.IsJoined &&
                 (Moves(a) && Moves(b) ? Dot(a.Heading, b.Heading) > 0 || reach < Norm(Way(a, b))
                                       : (Moves(a) || Moves(b)) && reach < LongestEdge * Edge);
  }
  std::vector<Node> kept;
  for (std::size_t i = 0; i < Nodes.size(); ++i) {
    if (Nodes[i].IsJoined || (i > 0 && Nodes[i - 1].IsJoined)) {
      kept.push_back(Nodes[i]);
    }
  }
  Nodes = std::move(kept);
}

/// Whether a node's neighbours have come together, and the surface does not bend there.
bool Front::IsSpare(const Node& left, const Node& own, const Node& right) const {
  const Vec3d normal = Normalized(Cross(Way(left, right), own.Heading));
  return Moves(left) && Moves(own) && Moves(right) &&
         Norm(Way(left, right)) < NarrowestPair * Edge &&
         std::abs(Dot(Way(left, own), normal)) < 0.1 * Edge;
}

bool Front::Leads(const Node& node, const Node& other) const {
  return Moves(other) && Separation(other, node)[0] > MostLead * Edge;
}

/// Drops the spare nodes that both neighbours have passed.
void Front::Coarsen() {
  std::vector<Node> kept;
  for (std::size_t i = 0; i < Nodes.size(); ++i) {
    const Node& own = Nodes[i];
    if (!kept.empty() && kept.back().IsJoined && own.IsJoined &&
        IsSpare(kept.back(), own, Nodes[i + 1]) && Leads(kept.back(), own) &&
        Leads(Nodes[i + 1], own)) {
      AddTriangle(kept.back().Vertex, own.Vertex, Nodes[i + 1].Vertex, own.Here.Sense);
    } else {
      kept.push_back(own);
    }
  }
  Nodes = std::move(kept);
}

/// A node between the next places of two neighbours, on the parabolas through those beside them.
Front::Node Front::Between(std::size_t first) {
  const Node& a = Nodes[first];
  const Node& b = Nodes[first + 1];
  const Vec3d along = Normalized(a.Heading + b.Heading);
  const Vec3d edge = Space.Way(a.Next.Position, b.Next.Position);
  const Vec3d across = edge - Dot(edge, along) * along;
  const Vec3d normal = Normalized(Cross(across, along));
  double sag = 0;
  int parabolas = 0;
  const auto fit = [&](const Node& outer) {
    const Vec3d way = Space.Way(a.Next.Position, outer.Next.Position);
    if (const double t = Dot(way, across) / Dot(across, across);
        Moves(outer) && t * (t - 1) > 0.2) {
      sag -= Dot(way, normal) / (4 * t * (t - 1));
      ++parabolas;
    }
  };
  first > 0 && Nodes[first - 1].IsJoined ? fit(Nodes[first - 1]) : void();
  b.IsJoined ? fit(Nodes[first + 2]) : void();
  sag = Clamp(sag / Max(1, parabolas), -0.25 * Edge, 0.25 * Edge);

  Particle p = a.Next;
  p.Position = 0.5 * (a.Next.Position + b.Next.Position);
  p.Position = p.Position + Space.Depth * Metric::Quotient(sag * normal, Space.Scales(p.Position));
  p.Time = (a.Next.Time + b.Next.Time) / 2;
  p.Length = (a.Next.Length + b.Next.Length) / 2;
  const double parameter = (Mesh.Parameters[a.Vertex] + Mesh.Parameters[b.Vertex]) / 2;
  return {p, Mesh.Add(p, parameter), true, false, {}, along};
}

void Front::Refine() {
  const auto goesOn = [](const Node& node) {
    return Moves(node) && node.Next.State == ParticleState::Moving;
  };
  std::vector<Node> all;
  for (std::size_t i = 0; i < Nodes.size(); ++i) {
    const Node& a = all.emplace_back(Nodes[i]);
    if (!a.IsJoined || !goesOn(a) || !goesOn(Nodes[i + 1])) {
      continue;
    }
    const Node& b = Nodes[i + 1];
    const auto [lead, width] = Separation(a, b);
    if (width + Edge * Dot(b.Heading - a.Heading, Normalized(Way(a, b))) > WidestStrip * Edge &&
        std::abs(lead) < Edge) {
      const Node middle = Between(i);
      AddTriangle(a.Vertex, b.Vertex, middle.Vertex, a.Here.Sense);
      all.push_back(middle);
    }
  }
  Nodes = std::move(all);
}

void Front::Advance() {
  Tear();
  Coarsen();
  Refine();
  std::vector<bool> waits(Nodes.size()); // for its neighbours to pass
  for (std::size_t i = 1; i + 1 < Nodes.size(); ++i) {
    const Node& left = Nodes[i - 1];
    const Node& right = Nodes[i + 1];
    waits[i] = !waits[i - 1] && left.IsJoined && Nodes[i].IsJoined &&
               IsSpare(left, Nodes[i], right) && !Leads(left, Nodes[i]) && !Leads(right, Nodes[i]);
  }
  for (std::size_t i = 0; i < Nodes.size(); ++i) {
    Node& own = Nodes[i];
    const Node* left = i > 0 && Nodes[i - 1].IsJoined ? &Nodes[i - 1] : nullptr;
    const Node* right = own.IsJoined ? &Nodes[i + 1] : nullptr;
    if (!Moves(own) || !own.HasNext || waits[i] || (left != nullptr && Leads(own, *left)) ||
        (right != nullptr && Leads(own, *right))) {
      continue;
    }
    const Index vertex = Mesh.Add(own.Next, Mesh.Parameters[own.Vertex]);
    if (left != nullptr) {
      AddTriangle(left->Vertex, own.Vertex, vertex, own.Here.Sense);
    }
    if (right != nullptr) {
      AddTriangle(own.Vertex, right->Vertex, vertex, own.Here.Sense);
    }
    own.Here = own.Next;
    own.Vertex = vertex;
    own.HasNext = false;
  }
}

} // namespace cudaflow
