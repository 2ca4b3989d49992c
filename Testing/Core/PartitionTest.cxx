// However a field is cut, among ranks or into bricks, results must be those of the whole field.

#include "Analyses/Ftle.h"
#include "Analyses/Pathlines.h"
#include "Analyses/Streamlines.h"
#include "Sampling/Resample.h"
#include "Solver/Decompose.h"
#include "SplitFields.h"
#include "Support.h"
#include "ThreadRanks.h"

namespace cudaflow {
namespace {

/// A grid and fields on it, of a kind that the number picks.
struct Scene {
  explicit Scene(int number, Vec3i size = {30, 27, 33}) : Random(number), Ranks(2 + number % 3) {
    size[1] = number % 7 == 6 ? 1 : size[1];
    Grid& grid = Space.Geometry = BoxGrid(size, {0.2, 0.25, 0.18});
    grid.Origin = {-1, 0.5, 2};
    for (int a = 0; a < 3; ++a) {
      grid.Axes[a].Ends = number % 2 == 1 ? static_cast<Boundary>(Random() % 3) : Boundary::Open;
    }
    if (number % 5 == 3 && grid.Axes[2].Ends != Boundary::Periodic) {
      for (int i = 0; i < size[2]; ++i) {
        grid.Axes[2].Coordinates.push_back(0.18 * i + 0.04 * std::sin(i));
      }
      grid.Axes[2].Type = Axis::Kind::Rectilinear;
    }
    grid.Direction = number % 5 == 4 ? TurnAboutZ(0.4) : Identity;
    At = number % 6 == 5 ? Association::Cells : Association::Points;
    if (At == Association::Cells) {
      grid.ClosePeriodsAtLastPoint();
    }
    Vectors = Tabulate<float>(grid, [](const Vec3d& p) {
      return Vec3d{1.7 * std::sin(p[2]) + std::cos(p[1]),
                   1.4 * std::sin(p[0]) + 1.7 * std::cos(p[2]),
                   std::sin(p[1]) + 1.4 * std::cos(p[0]) + 0.3 * std::sin(3 * p[2])};
    });
    Vectors.resize(3 * Volume(grid.Size(At)));
    Scalars = UniformRandom(Volume(grid.Size()), 0, 1);
    CellScalars = UniformRandom(Volume(grid.Size(Association::Cells)), 0, 1);
    if (number % 4 == 2) {
      for (const double value : Scalars) {
        Flags.push_back(value < 0.002 ? 1 : 0);
      }
      Space.BlankPoints = {ArrayView::Of(Flags), 1};
    }
    const Box box = grid.Bounds();
    Places = UniformRandom(3 * 40, -0.02, 1.02, number);
    for (std::size_t i = 0; i < Places.size(); ++i) {
      const auto a = static_cast<int>(i % 3);
      Places[i] = box.Low[a] + Places[i] * (box.High[a] - box.Low[a]);
    }
    Method = number % 3 == 1 ? Interpolation::Cubic : Interpolation::Linear;
    Boxes = number % 4 == 0 ? Ranks : 5;
    Ghosts = std::array{3, 0, 1}[number / 4 % 3];
  }

  Field Velocity() const { return {ArrayView::Of(Vectors, 3), At}; }
  /// The vectors, and then the two fields of Requests.
  DataSet Data(const std::vector<float>& vectors) const {
    return {Space,
            {{ArrayView::Of(vectors, 3), At},
             {ArrayView::Of(Scalars)},
             {ArrayView::Of(CellScalars), Association::Cells}}};
  }

  std::vector<SampleRequest> Requests() const { return {{Method}, {}}; }

  SplitFields Split(const DataSet& whole) { return {whole, Ranks, Boxes, Ghosts, Random}; }

  std::mt19937 Random;
  int Ranks;
  int Boxes;
  int Ghosts;
  Mesh Space;
  Association At;
  Interpolation Method;
  std::vector<float> Vectors;
  std::vector<double> Scalars;
  std::vector<double> CellScalars;
  std::vector<std::uint8_t> Flags;
  std::vector<double> Places;
};

using Columns = std::vector<std::vector<double>>;

template <class... Arrays>
Columns ColumnsOf(const std::vector<HostArray>& list, const Arrays&... arrays) {
  Columns columns{ValuesOf(arrays)...};
  std::transform(list.begin(), list.end(), std::back_inserter(columns), ValuesOf);
  return columns;
}

Columns ColumnsOf(const Lines& lines) {
  Columns columns = ColumnsOf(lines.Attributes, lines.Points);
  for (const char* name : {"IntegrationTime", "Vorticity", "Rotation", "Normals", "ParticleAge",
                           "ParticleId", "ReasonForTermination", "SeedIds", "NumberOfSteps"}) {
    columns.push_back(ValuesIn(lines, name));
  }
  return columns;
}

void ExpectAlike(const Columns& found, const Columns& expected, double tolerance) {
  ASSERT_EQ(found.size(), expected.size());
  ASSERT_FALSE(expected[0].empty());
  for (std::size_t c = 0; c < found.size(); ++c) {
    EXPECT_LE(LargestDifference(found[c], expected[c]), tolerance) << "column " << c;
  }
}

class Blocks : public OnEachDevice {
protected:
  /// The columns of all ranks, one rank's after another's.
  Columns OnRanks(int ranks, const std::function<Columns(Context&)>& work) {
    std::vector<Columns> results(ranks);
    for (const auto& failure : ThreadRanks::Run(ranks, [&](Communicator& comm) {
           Context context(Card, {}, &comm);
           context.Budget.ChunkTuples =
               300 + 100 * comm.Rank(); // so that the ranks get out of step
           context.Budget.TrailBytes = 200 * KiB;
           results[comm.Rank()] = work(context);
         })) {
      if (failure) {
        std::rethrow_exception(failure);
      }
    }
    for (int rank = 1; rank < ranks; ++rank) {
      for (std::size_t c = 0; c < results[0].size(); ++c) {
        results[0][c].insert(results[0][c].end(), results[rank][c].begin(), results[rank][c].end());
      }
    }
    return results[0];
  }

  Columns Paged(const std::function<Columns(Context&)>& work, int slices = 1) {
    Context context(Card);
    context.Budget.FieldBytes = slices == 1 ? 400.0 * KiB : slices * 250.0 * KiB;
    return work(context);
  }
};
TEST_ON_EACH_DEVICE(Blocks);

TEST_P(Blocks, Streamlines) {
  for (int number = 0; number < 14; ++number) {
    SCOPED_TRACE(number);
    Scene scene(number);
    const DataSet data = scene.Data(scene.Vectors);
    TraceJob job{
        PartitionedGrid::Whole(data), scene.Requests(), ArrayView::Of(scene.Places, 3), {}};
    job.Options.Blend = scene.Method;
    job.Options.MaximumLength = 8;
    job.Options.EndPointsOnly = number == 9;
    job.Options.Method = static_cast<Integrator>((number + 2) % 3);
    job.Options.InitialStep = number % 6 == 2 ? 2.5 : 0.4; // which reaches beyond the usual halo
    const auto trace = [](const TraceJob& what, Context& context) {
      return ColumnsOf(TraceStreamlines(context, what));
    };
    const Columns whole = trace(job, Device());
    // Steps are the same to the bit. Arrays along the lines are sampled on the host.
    const double tolerance = Device().OnGpu() ? 1e-7 : 0;
    const SplitFields split = scene.Split(data);
    const Columns onRanks = OnRanks(scene.Ranks, [&](Context& context) {
      TraceJob part = job;
      part.Data = split.On(context.Ranks().Rank());
      return trace(part, context);
    });
    ExpectAlike(onRanks, whole, tolerance);
    EXPECT_EQ(onRanks[0], whole[0]);
    TraceJob joined = job;
    const SplitFields composite(data, 1, 4, scene.Ghosts, scene.Random);
    joined.Data = composite.On(0);
    ExpectAlike(trace(joined, Device()), whole, 0);
    if (job.Options.InitialStep < 1) {
      Context small(Card);
      small.Budget.FieldBytes = 180 * KiB;
      ExpectAlike(trace(job, small), whole, tolerance);
    }
  }
}

TEST_P(Blocks, PagedLinesNeedLittleMemoryBesideTheOutput) {
  Scene scene(0);
  const DataSet data = scene.Data(scene.Vectors);
  TraceJob job{PartitionedGrid::Whole(data), scene.Requests(), {}, {}};
  job.Options.Method = Integrator::RungeKutta4;
  job.Options.InitialStep = 0.02;
  job.Options.MaximumLength = 8;
  job.Options.ComputeVorticity = false;
  std::vector<double> seeds = UniformRandom(3 * 2000, 0, 5.5);
  for (std::size_t i = 0; i < seeds.size(); ++i) {
    seeds[i] += scene.Space.Geometry.Origin[static_cast<int>(i % 3)];
  }
  // The first lines tell nothing of the others, so the arrays must grow. And they widen no range.
  std::fill_n(seeds.begin(), 3 * 100, 99);
  job.Seeds = ArrayView::Of(seeds, 3);
  const Lines whole = TraceStreamlines(Device(), job);

  host_pool::Trim(0);
  const std::size_t before = host_pool::GetUsage().LentBytes;
  Context small(Card);
  small.Budget.FieldBytes = 180 * KiB;
  small.Budget.TrailBytes = 300 * KiB;
  const Lines paged = TraceStreamlines(small, job);
  const host_pool::Usage usage = host_pool::GetUsage(); // all that it has needed is still there
  ASSERT_GT(usage.LentBytes - before, 64 * MiB);
  EXPECT_LT(usage.IdleBytes, 0.3 * static_cast<double>(usage.LentBytes - before));

  ExpectAlike(ColumnsOf(paged), ColumnsOf(whole), 1e-7);
  for (int a = 0; a < 3; ++a) {
    EXPECT_EQ(paged.Points.Ranges.Components[a].Low, whole.Points.Ranges.Components[a].Low);
    EXPECT_EQ(paged.Points.Ranges.Components[a].High, whole.Points.Ranges.Components[a].High);
  }
  job.Seeds = job.Seeds.Slice(0, 100);
  EXPECT_EQ(TraceStreamlines(small, job).AllPoints, 0);
}

TEST_P(Blocks, Samples) {
  for (int number = 0; number < 14; ++number) {
    SCOPED_TRACE(number);
    Scene scene(number);
    const Grid& grid = scene.Space.Geometry;
    // It reaches beyond the grid, and every other point is on a face between cells.
    const Lattice lattice{
        {70, 5, 72}, grid.Origin, {{{0.1, 0, 0}, {0, 1.75, 0}, {0, 0, 0.09}}}, {-4, 0, -3}};
    const DataSet data = scene.Data(scene.Vectors);
    const ResampleJob job{
        {PartitionedGrid::Whole(data)},
        {{scene.Method, NaN, {}, scene.At == Association::Points}, {scene.Method}, {}},
        lattice,
        1e-6};
    const auto sample = [](const ResampleJob& what, Context& context) {
      const Resampled samples = Resample(context, what);
      return ColumnsOf(samples.Arrays, samples.Valid);
    };
    const Columns whole = sample(job, Device());
    const SplitFields split = scene.Split(data);
    ExpectAlike(OnRanks(scene.Ranks,
                        [&](Context& context) {
                          const Communicator& comm = context.Ranks();
                          ResampleJob part = job;
                          part.Sources = {split.On(comm.Rank())};
                          auto& slab = std::get<Lattice>(part.Destination);
                          slab.Size[2] /= comm.Size();
                          slab.First[2] += comm.Rank() * slab.Size[2];
                          return sample(part, context);
                        }),
                whole, 1e-12);
    ExpectAlike(Paged([&](Context& context) { return sample(job, context); }), whole, 1e-12);
  }
}

TEST_P(Blocks, PathlinesAndFtle) {
  for (int number = 0; number < 9; ++number) {
    SCOPED_TRACE(number);
    Scene scene(number);
    std::vector<float> faster = scene.Vectors;
    for (float& value : faster) {
      value *= 1.5F;
    }
    const std::array slices{scene.Data(scene.Vectors), scene.Data(faster)};
    const std::array splits{scene.Split(slices[0]), scene.Split(slices[1])};
    const auto flowOn = [&](const Communicator& comm) {
      return FlowSeries{{0, 1, 2}, [&](int index) {
                          return FlowSlice{comm.IsSerial()
                                               ? PartitionedGrid::Whole(slices[index % 2])
                                               : splits[index % 2].On(comm.Rank()),
                                           scene.Requests()};
                        }};
    };
    const Schedule times{0, 2, number % 4 == 1 ? 0.5 : 0, scene.Method,
                         static_cast<Precision>(number % 2)};
    const auto follow = [&](Context& context) {
      std::unique_ptr<ParticleTracer> tracer;
      const Lines paths =
          FollowParticles(context,
                          {flowOn(context.Ranks()), ArrayView::Of(scene.Places, 3), times,
                           static_cast<PathOutput>(number / 2 % 3), 0.25, 1.6},
                          tracer);
      return ColumnsOf(paths);
    };
    const Columns paths = follow(Device());
    ExpectAlike(OnRanks(scene.Ranks, follow), paths, 1e-12);

    const auto stretch = [&](Context& context) {
      const Communicator& comm = context.Ranks();
      const int depth = 12 / comm.Size();
      const Ftle ftle = ComputeFtle(context, {flowOn(comm),
                                              times,
                                              {{4, 1, depth},
                                               {0, 0.5, 2.5},
                                               {{{0.7, 0, 0}, {0, 0.1, 0}, {0, 0, 0.4}}},
                                               {0, 0, comm.Rank() * depth}},
                                              {true, false, true}});
      return ColumnsOf({}, ftle.FlowMap, ftle.Exponent, ftle.Reasons);
    };
    const Columns exponents = stretch(Device());
    ExpectAlike(OnRanks(scene.Ranks, stretch), exponents, 1e-12);
    if (times.TimeStep == 0) { // the long steps need wider halos than such bricks have room for
      ExpectAlike(Paged(follow, 3), paths, 1e-12);
      ExpectAlike(Paged(stretch, 3), exponents, 1e-12);
    }
  }
}

/// The part of a whole array that an extent's runs name, and that of a rank's array for it.
Columns ByExtent(const HostArray& whole, const Vec3i& size, const HostArray& own,
                 const ArrayExtent& extent) {
  Columns columns(2);
  for (const ArrayExtent::Run& z : extent.Runs[2]) {
    for (const ArrayExtent::Run& y : extent.Runs[1]) {
      for (const ArrayExtent::Run& x : extent.Runs[0]) {
        const Vec3i box{x.Count, y.Count, z.Count};
        for (Index i = 0; i < Volume(box) * own.Components; ++i) {
          const Vec3i node = NodeAt(box, i / own.Components);
          const auto at = [&](const HostArray& array, Index tuple) {
            return array.View().Values[tuple * own.Components + i % own.Components];
          };
          columns[0].push_back(at(whole, Offset(size, Vec3i{x.Node, y.Node, z.Node} + node)));
          columns[1].push_back(at(own, Offset(extent.Size, Vec3i{x.Slot, y.Slot, z.Slot} + node)));
        }
      }
    }
  }
  return columns;
}

TEST_P(Blocks, ProjectionsTakeTheSerialIterations) {
  for (int number = 0; number < 12; ++number) {
    SCOPED_TRACE(number);
    // The first is large enough for a coarse level to stay split, and the last too small to cut.
    Scene scene(number, number == 0    ? Vec3i{34, 33, 64}
                        : number == 11 ? Vec3i{6, 5, 7}
                                       : Vec3i{17, 14, 19});
    DataSet data{scene.Space, {scene.Velocity()}};
    FluidOptions fluid;
    if (number % 3 == 1) {
      data.Fields.push_back(
          {ArrayView::Of(scene.At == Association::Points ? scene.Scalars : scene.CellScalars),
           scene.At});
      fluid = {true, true, {0.02}, static_cast<OutsideMask>(number % 2)};
    }
    const ProjectionJob job{PartitionedGrid::Whole(data), fluid, {1e-8}, ScalarType::Float64};
    const bool decomposes = number % 4 == 3 || number == 4;
    const auto solve = [&](const ProjectionJob& what, Context& context) {
      if (!decomposes) {
        return Project(context, what);
      }
      Decomposition parts = Decompose(context, what);
      return Projected{parts, std::move(parts.Potential), parts.Layout,    {},
                       {},    parts.EnergyShares[1],      parts.FluidNodes};
    };
    const Projected whole = solve(job, Device());
    const Vec3i size = scene.Space.Geometry.Size(scene.At);
    const SplitFields split = scene.Split(data);
    const Columns pairs = OnRanks(scene.Ranks, [&](Context& context) {
      ProjectionJob part = job;
      part.Data = split.On(context.Ranks().Rank());
      const Projected own = solve(part, context);
      EXPECT_NEAR(own.Iterations, whole.Iterations, 1);
      EXPECT_EQ(own.FluidNodes, whole.FluidNodes);
      EXPECT_NEAR(own.RelativeChange, whole.RelativeChange, 1e-7);
      EXPECT_NEAR(own.Before.Rms, whole.Before.Rms, 1e-12);
      EXPECT_NEAR(own.After.Rms, whole.After.Rms, 1e-7);
      return ByExtent(whole.Velocity, size, own.Velocity, own.Layout[context.Ranks().Rank()]);
    });
    EXPECT_EQ(pairs[0].size(), Volume(size) * whole.Velocity.Components);
    EXPECT_LE(LargestDifference(pairs[0], pairs[1]), 1e-6);
  }
}

} // namespace
} // namespace cudaflow
