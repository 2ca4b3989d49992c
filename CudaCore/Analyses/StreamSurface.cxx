#include "Analyses/StreamSurface.h"

#include "Analyses/Front.h"
#include "Analyses/LineWriter.h"
#include "Particles/Advector.h"
#include "Sampling/DistributedProbe.h"

namespace cudaflow {
namespace {

constexpr const char* HowToShrinkSurface = "Raise Edge Length, or lower Maximum Streamline Length.";

/// The length up to each point.
std::vector<double> MeasureCurve(const Metric& space, const std::vector<Vec3d>& curve) {
  std::vector<double> lengths{0};
  for (std::size_t i = 1; i < curve.size(); ++i) {
    lengths.push_back(lengths.back() +
                      Norm(space.Way(curve[i - 1] - space.Origin, curve[i] - space.Origin)));
  }
  return lengths;
}

double ChooseEdgeLength(const Grid& grid, const SurfaceOptions& options) {
  if (!(options.EdgeLength >= 0 && std::isfinite(options.EdgeLength))) {
    throw Error("Edge Length must be 0 or more, and finite, but is ", options.EdgeLength, '.');
  }
  double longest = 0;
  for (const std::vector<Vec3d>& curve : options.Curves) {
    longest = Max(longest, MeasureCurve(Metric(grid), curve).back());
  }
  if (!(longest > 0 && std::isfinite(longest))) {
    throw Error("A surface starts from a curve, but the seeds make none. Choose a Line, or a "
                "source with lines.");
  }
  const double size = Norm(SideLengths(grid));
  return options.EdgeLength > 0 ? options.EdgeLength : Clamp(longest / 8, size / 1000, size / 100);
}

/// Seeds at most an edge apart, each with its share of the way along its curve.
void SpreadSeeds(const Metric& space, const std::vector<Vec3d>& curve, double edge,
                 std::vector<Vec3d>& seeds, std::vector<double>& parameters) {
  const std::vector<double> lengths = MeasureCurve(space, curve);
  const double edges = std::ceil(lengths.back() / edge);
  host_pool::RequireRoom(edges * 4 * sizeof(Front::Node), "The seed curve", HowToShrinkSurface);
  for (Index i = 0; edges > 0 && i <= static_cast<Index>(edges); ++i) {
    const double length = parameters.emplace_back(static_cast<double>(i) / edges) * lengths.back();
    const auto after = std::upper_bound(lengths.begin() + 1, lengths.end() - 1, length);
    const Vec3d* point = &curve[after - lengths.begin()];
    seeds.push_back(
        Lerp(point[-1], point[0], Clamp((length - after[-1]) / (after[0] - after[-1]), 0.0, 1.0)));
  }
}

/// Takes each node that has no next place an edge further. Returns false once there is none.
bool TraceNext(Context& device, Bricks& field, const TraceJob& job, double edge, Front& front) {
  std::vector<Particle> particles;
  std::vector<Front::Node*> nodes;
  const auto strideOf = [&](const Particle& p) { // the last two are equal, so neither is a sliver
    const double left = job.Options.MaximumLength - p.Length;
    return left < 1.2 * edge ? left : Min(edge, left / 2);
  };
  for (Front::Node& node : front.Nodes) {
    if (!node.HasNext && node.Here.State == ParticleState::Moving) {
      nodes.push_back(&node);
      particles.push_back(node.Here);
      particles.back().Length = 2 * edge - strideOf(node.Here);
    }
  }
  Context home = field.Home(device);
  if (!home.Ranks().Any(!front.Nodes.empty())) {
    return false;
  }
  Flow flow = job.FlowIn(field);
  std::get<TraceOptions>(flow.Rules).MaximumLength = 2 * edge;
  Advector advector({home, particles});
  EndPointObserver endPoints;
  const ProgressRange silent(device.GetProgress(), 0, 0);
  advector.Advance(device, flow, endPoints);
  particles = advector.Particles.All.ToHost(home);
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    Particle& next = particles[i];
    const Particle& here = nodes[i]->Here;
    next.Length += here.Length + strideOf(here) - 2 * edge;
    if (next.State == ParticleState::OutOfLength &&
        next.Length < job.Options.MaximumLength - 1e-3 * edge) {
      next.State = ParticleState::Moving;
    }
    front.SetNext(*nodes[i], next);
  }
  return true;
}

/// Leaves out the vertices that are in no triangle.
void DropLoneVertices(SurfaceMesh& mesh) {
  std::vector<Index> numbers(mesh.Points.size(), -1);
  SurfaceMesh kept{{}, {}, std::move(mesh.Triangles)};
  for (Vec3<Index>& triangle : kept.Triangles) {
    for (Index& vertex : triangle.Values) {
      if (numbers[vertex] < 0) {
        numbers[vertex] = static_cast<Index>(kept.Points.size());
        kept.Points.push_back(mesh.Points[vertex]);
        kept.Parameters.push_back(mesh.Parameters[vertex]);
      }
      vertex = numbers[vertex];
    }
  }
  mesh = std::move(kept);
}

Lines WriteSurface(Context& home, Bricks& field, const TraceJob& job, const SurfaceMesh& mesh,
                   const ParticleTally& tally) {
  const std::vector<ArrayType> types = SampledTypes(job.Data.Fields, job.Attributes);
  DistributedProbe probe(home, field.AtHome(), types,
                         [&](const ResidentData& block, const Positions& positions, Index count,
                             const std::vector<void*>& arrays) {
                           // A new vertex may lie just beyond a curved wall.
                           SampleFields(home, block, job.Attributes, {Infinity}, positions, count,
                                        arrays.data());
                         });
  const Grid& grid = job.Data.Geometry;
  const auto total = static_cast<Index>(mesh.Points.size());
  const Buffer<TrailPoint> points(home, mesh.Points);
  LineWriter writer(home, grid, {grid.Origin, !job.Options.NeedsDoublePoints(field.MeshAtHome())},
                    true, types, {{"SeedParameter", {}}}, [&](const LineChunk& chunk) {
                      probe.Ask(PositionsOf(chunk.Trail), chunk.PointCount,
                                {chunk.Arrays, chunk.Arrays + types.size()});
                      CopyFromHost(home, chunk.Arrays[types.size()], mesh.Parameters.data(),
                                   total * sizeof(double));
                    });
  writer.Reserve(total);
  writer.AppendVertices(points.Data(), total, tally);
  probe.Finish();
  Lines surface = writer.Finish();
  const auto triangles = static_cast<Index>(mesh.Triangles.size());
  surface.Cells = CellKind::Triangles;
  surface.CellArrays.clear();
  surface.AllCells = home.Ranks().Sum(triangles);
  surface.Offsets = AllocateHostArray<Index>(triangles + 1);
  surface.Connectivity = AllocateHostArray<Index>(3 * triangles);
  std::copy(mesh.Triangles.begin(), mesh.Triangles.end(), surface.Connectivity.As<Vec3<Index>>());
  for (Index i = 0; i <= triangles; ++i) {
    surface.Offsets.As<Index>()[i] = 3 * i;
  }
  return surface;
}

} // namespace

Lines TraceSurface(Context& context, TraceJob job, const SurfaceOptions& options) {
  const ProfilerRange range("Trace surface");
  job.Prepare();
  const Metric space(job.Data.Geometry);
  const double edge = ChooseEdgeLength(job.Data.Geometry, options);
  Bricks field(context, job.Data, 1);
  Context home = field.Home(context);

  std::vector<Vec3d> seeds;
  std::vector<double> parameters;
  for (const std::vector<Vec3d>& curve : options.Curves) {
    SpreadSeeds(space, curve, edge, seeds, parameters);
  }
  job.Seeds = {{seeds.data()}, 3, home.Ranks().Rank() == 0 ? static_cast<Index>(seeds.size()) : 0};
  SurfaceMesh mesh;
  Front front(space, edge, mesh);
  ParticleTally tally;
  for (const Particle& p : job.StartLines(home, field, 0, job.LineCount()).All.ToHost(home)) {
    const Index seed = p.Id % job.Seeds.Tuples;
    if (p.Id == seed) { // both directions share their first vertices
      mesh.Add(p, parameters[seed]);
      tally.Merge(ParticleTally::Of(p));
    }
    const bool isInside = p.State == ParticleState::Moving;
    if (!isInside && !front.Nodes.empty()) {
      front.Nodes.back().IsJoined = false;
    }
    front.Nodes.push_back({p, seed, isInside && parameters[seed] < 1});
  }

  for (double checked = 0; TraceNext(context, field, job, edge, front); front.Advance()) {
    const auto bytes = static_cast<double>(200 * mesh.Points.size());
    if (bytes > checked + 64 * MiB) {
      host_pool::RequireRoom(checked = bytes, "Going on with this surface", HowToShrinkSurface);
    }
    context.GetProgress().Report(
        front.Nodes.empty() ? 1 : front.Nodes[0].Here.Length / job.Options.MaximumLength);
  }
  DropLoneVertices(mesh);
  return WriteSurface(home, field, job, mesh, tally);
}

} // namespace cudaflow
