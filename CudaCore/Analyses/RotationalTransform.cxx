#include "Analyses/RotationalTransform.h"

#include "Analyses/HostLines.h"
#include "Mesh/Metric.h"

#include <complex>

namespace cudaflow {
namespace {

using Poloidal = std::complex<double>;

Vec3d Mean(const Vec3d* points, Index count) {
  Vec3d sum{};
  for (Index i = 0; i < count; ++i) {
    sum = sum + points[i];
  }
  return 1 / static_cast<double>(count) * sum;
}

/// Two unit vectors that make a right-handed frame with a third.
std::array<Vec3d, 2> Across(const Vec3d& normal) {
  const Vec3d first =
      Normalized(Cross(std::abs(normal[2]) < 0.7 ? Vec3d{0, 0, 1} : Vec3d{0, 1, 0}, normal));
  return {first, Cross(normal, first)};
}

/// Splits a position into its toroidal turns from the section, and its place in that section.
class ToroidalFrame {
public:
  /// `axis` is the magnetic axis from the section to the next crossing.
  ToroidalFrame(const Section& plane, const std::vector<Vec3d>& axis)
      : Period(plane.Period), Centre(axis.front()), Normal(plane.Normal) {
    if (Period > 0) {
      Normal = std::copysign(1.0, Dot(Normal, axis.back() - axis.front())) * Normal;
      Directions = Across(Normal);
      return;
    }
    // The axis is a ring, round the normal of its area.
    Centre = Mean(axis.data(), static_cast<Index>(axis.size()));
    Vec3d area{};
    for (std::size_t i = 1; i < axis.size(); ++i) {
      area = area + Cross(axis[i - 1] - Centre, axis[i] - Centre);
    }
    Normal = Normalized(area);
    Directions[1] = Normalized(Cross(Normal, axis.front() - Centre));
    Directions[0] = Cross(Directions[1], Normal);
  }

  /// The one that is nearest to `near`, where they repeat.
  double Turns(const Vec3d& position, double near) const {
    const Vec3d way = position - Centre;
    const double turns = std::atan2(Dot(Directions[1], way), Dot(Directions[0], way)) / (2 * Pi);
    return Period > 0 ? Dot(Normal, way) / Period : near + std::remainder(turns - near, 1);
  }

  Poloidal Place(const Vec3d& position) const {
    const Vec3d way = position - Centre;
    const Poloidal across{Dot(Directions[0], way), Dot(Directions[1], way)};
    return Period > 0 ? across : Poloidal{Dot(Normal, way), std::abs(across)};
  }

private:
  double Period;
  Vec3d Centre;
  Vec3d Normal;
  std::array<Vec3d, 2> Directions{};
};

class RotationMeter {
public:
  RotationMeter(Context& context, Bricks& field, const TraceJob& job, const CrossingRecorder& rules,
                int sense)
      : Device(context), Field(field), Job(job), Rules(rules), Sense(sense) {
    Rules.MostCrossings = 1;
  }

  /// By Newton's method on the map. NaN if it leads to no fixed point with lines round it.
  Vec3d FindAxis(Vec3d guess, double size) {
    const auto [u, v] = Across(Rules.Plane.Normal);
    const double offset = 1e-3 * size;
    for (int iteration = 0; iteration < 20; ++iteration) {
      const std::vector<Vec3d> starts{guess, guess + offset * u, guess + offset * v};
      const std::vector<Vec3d> seeds = InWorld(starts);
      const Crossings next = FindCrossings(Device, Field, JobFrom(seeds), Rules, Sense);
      if (next.Starts.back() < 3) {
        break;
      }
      const Vec3d miss = *next.Of(0) - guess;
      const Vec3d byU = 1 / offset * (*next.Of(1) - *next.Of(0)) - u;
      const Vec3d byV = 1 / offset * (*next.Of(2) - *next.Of(0)) - v;
      const double determinant = Dot(Cross(byU, byV), Rules.Plane.Normal);
      if (Norm(miss) < 1e-4 * size) {
        return determinant > -1e-2 ? guess : Vec3d{NaN, NaN, NaN}; // not an X-point
      }
      const Vec3d step = 1 / determinant *
                         (Dot(Cross(byV, miss), Rules.Plane.Normal) * u +
                          Dot(Cross(miss, byU), Rules.Plane.Normal) * v);
      guess = guess + Min(1.0, 0.3 * size / Norm(step)) * step;
    }
    return {NaN, NaN, NaN};
  }

  /// Traces the axis once round, and returns false if it does not come back.
  bool FollowAxis(const Vec3d& start) {
    const std::vector<Vec3d> seeds = InWorld({start});
    TraceJob job = JobFrom(seeds);
    job.Options.MaximumSteps = Rules.MostStepsBetween;
    Axis = TraceToHost(Device, Field, job).at(0);
    const Metric space(Job.Data.Geometry);
    const Section& plane = Rules.Plane;
    for (std::size_t i = 2; i < Axis.size(); ++i) {
      Length += Norm(space.Way(Axis[i - 1], Axis[i]));
      if (!std::isnan(plane.PlaneBetween(Axis[i - 1], Axis[i])) &&
          Dot(plane.Normal, Axis[i] - Axis[i - 1]) * Dot(plane.Normal, Axis[1] - start) > 0) {
        Axis.resize(i + 1);
        Frame.emplace(plane, Axis);
        for (const Vec3d& point : Axis) {
          AxisTurns.push_back(Frame->Turns(point, AxisTurns.empty() ? 0 : AxisTurns.back()));
        }
        return true;
      }
    }
    return false;
  }

  /// Roughly the poloidal angle of each line's first turn from these crossings, or NaN. The
  /// crossings themselves give an angle only up to whole turns.
  std::vector<double> FirstAngles(const std::vector<Vec3d>& starts) {
    const std::vector<Vec3d> seeds = InWorld(starts);
    TraceJob job = JobFrom(seeds);
    job.Options.MaximumLength = 2 * Length;
    std::vector<double> angles(starts.size(), NaN);
    for (int attempt = 0; attempt < 3; ++attempt, job.Options.MaximumLength *= 4) {
      const std::vector<std::vector<Vec3d>> lines = TraceToHost(Device, Field, job);
      RunTasks(Device, static_cast<Index>(lines.size()),
               [&](Index i) { angles[i] = AngleOfTurn(lines[i]); });
      if (std::none_of(angles.begin(), angles.end(),
                       [](double angle) { return std::isnan(angle); })) {
        break;
      }
    }
    return angles;
  }

  /// The weighted Birkhoff average of the angles between crossings, in turns.
  double Average(const Vec3d* points, Index count, double firstAngle) const {
    const Poloidal centre = Frame.value().Place(Axis.front());
    double sum = 0;
    double weights = 0;
    Poloidal last = Frame.value().Place(points[0]) - centre;
    for (Index i = 1; i < count; ++i) {
      const Poloidal next = Frame.value().Place(points[i]) - centre;
      const double t = static_cast<double>(i) / static_cast<double>(count);
      const double weight = std::exp(-1 / (t * (1 - t)));
      sum += weight * std::remainder(std::arg(next * std::conj(last)) - firstAngle, 2 * Pi);
      weights += weight;
      last = next;
    }
    return (firstAngle + sum / weights) / (2 * Pi);
  }

private:
  std::vector<Vec3d> InWorld(std::vector<Vec3d> positions) const {
    for (Vec3d& position : positions) {
      position = position + Job.Data.Geometry.Origin;
    }
    return positions;
  }

  TraceJob JobFrom(const std::vector<Vec3d>& seeds) const {
    TraceJob job = Job;
    job.Seeds = {{seeds.data()}, 3, static_cast<Index>(seeds.size())};
    return job;
  }

  Poloidal AxisAt(double turns) const {
    const auto after = std::upper_bound(AxisTurns.begin() + 1, AxisTurns.end() - 1, turns);
    const auto i = after - AxisTurns.begin();
    const double share = (turns - after[-1]) / (after[0] - after[-1]);
    return (1 - share) * Frame.value().Place(Axis[i - 1]) + share * Frame.value().Place(Axis[i]);
  }

  double AngleOfTurn(const std::vector<Vec3d>& line) const {
    double angle = 0;
    double turns = 0;
    Poloidal last = 0;
    for (const Vec3d& point : line) {
      turns = Frame.value().Turns(point, turns);
      const Poloidal next = Frame.value().Place(point) - AxisAt(turns - std::floor(turns));
      angle += last != 0.0 ? std::arg(next * std::conj(last)) : 0;
      last = next;
      if (turns >= 1) {
        return angle / turns;
      }
    }
    return NaN;
  }

  Context& Device;
  Bricks& Field;
  const TraceJob& Job;
  CrossingRecorder Rules;
  int Sense;
  std::vector<Vec3d> Axis;
  std::vector<double> AxisTurns;
  double Length = 0;
  std::optional<ToroidalFrame> Frame;
};

/// Component by component.
Vec3d Median(std::vector<Vec3d> points) {
  return MakeVec<3>([&](int a) {
    const auto middle = points.begin() + static_cast<Index>(points.size() / 2);
    std::nth_element(points.begin(), middle, points.end(),
                     [&](const Vec3d& p, const Vec3d& q) { return p[a] < q[a]; });
    return (*middle)[a];
  });
}

} // namespace

RotationalTransforms MeasureRotation(Context& context, Bricks& field, const TraceJob& job,
                                     const CrossingRecorder& rules, int sense,
                                     const Crossings& crossings) {
  RotationalTransforms result{{NaN, NaN, NaN}, std::vector(crossings.LineCount(), NaN)};
  std::vector<Index> lines;
  std::vector<Vec3d> centres;
  std::vector<Vec3d> sizes;
  for (Index line = 0; line < crossings.LineCount(); ++line) {
    const Vec3d* points = crossings.Of(line);
    if (const Index count = crossings.CountOf(line); count > 1) {
      lines.push_back(line);
      centres.push_back(Mean(points, Min<Index>(count, 256)));
      sizes.push_back({Norm(points[0] - centres.back()), 0, 0});
    }
  }
  const Grid& grid = job.Data.Geometry;
  if (lines.empty() || grid.Dimension() + (Metric(grid).IsAxisymmetric ? 1 : 0) < 3) {
    return result;
  }
  RotationMeter meter(context, field, job, rules, sense);
  const double size = Max(Median(sizes)[0], grid.SmallestCellSide());
  const Vec3d axis = meter.FindAxis(Median(centres), size);
  if (!IsFinite(axis) || !meter.FollowAxis(axis)) {
    return result;
  }
  result.Axis = axis;
  const auto isOnAxis = [&](Index line) { return Norm(*crossings.Of(line) - axis) < 3e-3 * size; };
  lines.erase(std::remove_if(lines.begin(), lines.end(), isOnAxis), lines.end());
  // A grid may hold one period of a field that has several in a turn.
  const bool goesRound = grid.System.IsCurved() && rules.Plane.Period > 0 &&
                         rules.Plane.Normal[grid.System.AzimuthAxis()] != 0;
  const double periods = goesRound ? grid.System.FullTurn() / rules.Plane.Period : 1;

  constexpr std::size_t batch = 4096;
  for (std::size_t first = 0; first < lines.size(); first += batch) {
    std::vector<Vec3d> starts(Min(batch, lines.size() - first));
    for (std::size_t i = 0; i < starts.size(); ++i) {
      starts[i] = *crossings.Of(lines[first + i]);
    }
    const std::vector<double> angles = meter.FirstAngles(starts);
    RunTasks(context, static_cast<Index>(starts.size()), [&](Index i) {
      const Index line = lines[first + i];
      result.OfLines[line] =
          periods * std::abs(meter.Average(crossings.Of(line), crossings.CountOf(line), angles[i]));
    });
  }
  return result;
}

} // namespace cudaflow
