#include "Analyses/EvenlySpaced.h"

#include "Analyses/CellSeeds.h"
#include "Analyses/HostLines.h"
#include "Analyses/PointBins.h"
#include "Analyses/Streamlines.h"
#include "Mesh/Metric.h"
#include "Mesh/PeriodicBoundaries.h"

#include <deque>
#include <utility>

namespace cudaflow {
namespace {

// In separating distances. Lines are compared at points a little apart, so the test is a little
// over the half that it ensures.
constexpr double PointSpacing = 0.2;
constexpr double TestDistance = 0.52;
/// A candidate this near to a line is tried before all that are farther.
constexpr double BesideDistance = 1.2;
/// A line may come near to its own points that are less than this far along it.
constexpr double OwnStretch = 1.5;
/// A line that comes back this near to its seed is closed.
constexpr double ClosingGap = 0.05;

bool IsSheet(const PartitionedGrid& data) {
  return data.Geometry.Dimension() < 3 || (data.Explicit && data.Explicit->Cells->IsSurface);
}

/// Random points of the data, so many that a gap for a line has one.
HostArray PlaceCandidates(Context& context, const PartitionedGrid& data, double separation) {
  const Vec3d sides = SideLengths(data.Geometry);
  const Vec3d n = MakeVec<3>([&](int a) { return Max(1.0, sides[a] / separation); });
  const bool isCurvedSheet = IsSheet(data) && data.Geometry.Dimension() == 3;
  const double count =
      isCurvedSheet ? 60 * (n[0] * n[1] + n[1] * n[2] + n[2] * n[0]) : 30 * n[0] * n[1] * n[2];
  if (count > 3e7) {
    throw Error("A Separating Distance of ", separation, " is too small for data of the size ",
                Norm(sides), ": it would give far more lines than can be told apart. Raise it.");
  }
  Context host = context.OnHost();
  const SeedScatter scatter{static_cast<Index>(count)};
  return data.Explicit ? ScatterSeeds(host, data.Pieces[0].Space, scatter)
                       : ScatterSeeds(host, data.Geometry, scatter);
}

/// Chooses seeds among the candidates, and how far each line may go.
class LinePlacer {
public:
  LinePlacer(const Grid& grid, const HostArray& candidates, double separation)
      : Space(grid), Seams(grid), Separation(separation), Candidates(candidates.As<Vec3d>()),
        States(candidates.Tuples, State::Far), Waiting(BesideDistance * separation),
        Drawn(TestDistance * separation) {
    for (Index i = 0; i < candidates.Tuples; ++i) {
      Waiting.Add(InSpace(Candidates[i] - grid.Origin), i);
    }
  }

  /// Those beside the lines so far, in the order of those lines, or else any that are left.
  std::vector<Index> NextCandidates(std::size_t most) {
    std::vector<Index> chosen;
    PointBins<bool> taken(Separation);
    for (std::size_t left = Beside.size(); left > 0 && chosen.size() < most; --left) {
      const Index i = Beside.front();
      Beside.pop_front();
      if (States[i] != State::Covered) {
        bool isNear = false; // it would give much the same line
        const Vec3d point = InSpace(Candidates[i] - Space.Origin);
        taken.VisitNear(point, [&](bool /*item*/, double /*square*/) { isNear = true; });
        isNear ? Beside.push_back(i) : (taken.Add(point, true), chosen.push_back(i));
      }
    }
    const std::size_t wanted = !chosen.empty() ? 0 : Seeds.empty() && Tried == 0 ? 1 : most;
    for (; Tried < States.size() && chosen.size() < wanted; ++Tried) {
      States[Tried] == State::Far ? chosen.push_back(static_cast<Index>(Tried)) : void();
    }
    return chosen;
  }

  /// Returns false if a line that was accepted meanwhile has come too near to the candidate.
  bool Offer(Index candidate, const std::vector<Vec3d>& forward,
             const std::vector<Vec3d>& backward) {
    if (std::exchange(States[candidate], State::Covered) == State::Covered) {
      return false;
    }
    const double orbit = OrbitLength(forward);
    const double ahead = Draw(forward, 1, orbit);
    const double behind = ahead == orbit && orbit < Infinity ? 0 : Draw(backward, -1, Infinity);
    if (ahead + behind > 0) {
      Seeds.push_back(Candidates[candidate]);
      Lengths[0].push_back(ahead);
      Lengths[1].push_back(behind);
    }
    return true;
  }

  double Progress() const {
    return static_cast<double>(Covered) / static_cast<double>(States.size());
  }

  std::vector<Vec3d> Seeds;
  /// Forward, and backward.
  std::array<std::vector<double>, 2> Lengths;

private:
  enum class State : std::uint8_t { Far, Beside, Covered };

  struct LinePoint {
    std::size_t Line;
    double Along;
  };

  Vec3d InSpace(const Vec3d& position) const {
    return Space.ToCartesian(Seams.Wrap(position, Seams.TurnsAt(position)));
  }

  /// Returns false if the point is too near to another line, or to an earlier turn of its own.
  bool TryPoint(const Vec3d& point, double along, double orbit) {
    bool isClear = true;
    Drawn.VisitNear(point, [&](const LinePoint& other, double /*square*/) {
      const double apart = std::abs(other.Along - along);
      isClear = isClear && other.Line == Seeds.size() &&
                Min(apart, orbit - apart) < OwnStretch * Separation;
    });
    if (isClear) {
      Drawn.Add(point, {Seeds.size(), along});
      Waiting.VisitNear(point, [&](Index i, double square) {
        if (square < Square(Separation)) {
          Covered += std::exchange(States[i], State::Covered) != State::Covered ? 1 : 0;
        } else if (States[i] == State::Far) {
          States[i] = State::Beside;
          Beside.push_back(i);
        }
      });
    }
    return isClear;
  }

  /// The length at which a line is back at its seed, or infinity.
  double OrbitLength(const std::vector<Vec3d>& line) const {
    double length = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
      const Vec3d from = Space.ToCartesian(line[i - 1]);
      const Vec3d way = Space.ToCartesian(line[i]) - from;
      const Vec3d toSeed = Space.ToCartesian(line[0]) - from;
      const double share = Max(0.0, Dot(toSeed, way) / Dot(way, way));
      if (length > OwnStretch * Separation && share <= 1 &&
          Norm(toSeed - share * way) < ClosingGap * Separation) {
        return length + share * Norm(way);
      }
      length += Norm(way);
    }
    return Infinity;
  }

  /// Returns the length that is clear, up to that of its orbit.
  double Draw(const std::vector<Vec3d>& line, int sense, double orbit) {
    const double spacing = PointSpacing * Separation;
    double length = 0;
    double clear = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
      const Vec3d from = Space.ToCartesian(line[i - 1]);
      const Vec3d way = Space.ToCartesian(line[i]) - from;
      const double step = Norm(way);
      const auto tryAt = [&](double along) {
        const double share = step > 0 ? (along - length) / step : 0;
        // A full turn closes itself in space. Other periods have to be wrapped.
        const Vec3d position = Lerp(line[i - 1], line[i], share);
        const Vec3d shift = InSpace(position) - Space.ToCartesian(position);
        const bool isClear = TryPoint(from + share * way + shift, sense * along, orbit);
        clear = isClear ? along : clear;
        return isClear;
      };
      if (i == 1 && !tryAt(0)) {
        return 0;
      }
      while (clear + spacing <= length + step) {
        if (clear + spacing >= orbit) {
          return orbit;
        }
        if (!tryAt(clear + spacing)) {
          return clear;
        }
      }
      if (i + 1 == line.size()) { // the line ends of itself, at a length just over its chords'
        return tryAt(length + step) ? Infinity : clear;
      }
      length += step;
    }
    return 0;
  }

  Metric Space;
  PeriodicBoundaries Seams;
  double Separation;
  const Vec3d* Candidates;
  std::vector<State> States;
  std::deque<Index> Beside;
  std::size_t Tried = 0;
  Index Covered = 0;
  PointBins<Index> Waiting;
  PointBins<LinePoint> Drawn;
};

} // namespace

double UsualSeparation(const PartitionedGrid& data) {
  if (data.Geometry.Dimension() == 0) {
    throw Error("The input is a single point, and has no room for lines. Check the reader.");
  }
  const Vec3d sides = SideLengths(data.Geometry);
  return Max(sides[0], Max(sides[1], sides[2])) / (IsSheet(data) ? 50 : 12);
}

Lines TraceEvenlySpaced(Context& context, TraceJob job, double separation) {
  const ProfilerRange range("Space streamlines");
  if (!(separation > 0 && std::isfinite(separation))) {
    throw Error("Separating Distance must be 0 or more, and finite, but is ", separation, '.');
  }
  const Grid& grid = job.Data.Geometry;
  job.Options.Direction = TraceDirection::Both;
  job.Options.MaximumLength = 2 * Dot(SideLengths(grid), {1, 1, 1}); // enough for any convex orbit
  TraceJob trial = job;
  trial.Prepare();
  const HostArray candidates = PlaceCandidates(context, job.Data, separation);
  LinePlacer placer(trial.Data.Geometry, candidates, separation);
  {
    // Every rank makes the same choices, from all the lines.
    Bricks field(context, trial.Data, 1);
    for (std::size_t most = 16;;) {
      context.GetProgress().Report(0.9 * placer.Progress());
      const std::vector<Index> chosen = placer.NextCandidates(most);
      if (chosen.empty()) {
        break;
      }
      std::vector<Vec3d> seeds(chosen.size());
      std::transform(chosen.begin(), chosen.end(), seeds.begin(),
                     [&](Index i) { return candidates.As<Vec3d>()[i]; });
      trial.Seeds = {{seeds.data()}, 3, static_cast<Index>(seeds.size())};
      const std::vector<std::vector<Vec3d>> lines = TraceToHost(context, field, trial);
      most = 2;
      for (std::size_t i = 0; i < chosen.size(); ++i) {
        most += placer.Offer(chosen[i], lines[i], lines[chosen.size() + i]) ? 2 : 0;
      }
      most = Min<std::size_t>(most, 4096);
    }
  }
  job.Seeds = {{placer.Seeds.data()}, 3, static_cast<Index>(placer.Seeds.size())};
  for (const std::vector<double>& lengths : placer.Lengths) {
    for (const double length : lengths) {
      job.Shortfalls.push_back(Max(0.0, job.Options.MaximumLength - length));
    }
  }
  const ProgressRange last(context.GetProgress(), 0.9, 1);
  return TraceStreamlines(context, job);
}

} // namespace cudaflow
