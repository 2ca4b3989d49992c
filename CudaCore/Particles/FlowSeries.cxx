#include "Particles/FlowSeries.h"

#include "Field/Conversions.h"
#include "Particles/CellRateKernel.h"
#include "Runtime/Launch.h"

namespace cudaflow {
namespace {

bool IsSameGrid(const Grid& a, const Grid& b) {
  const auto isSameAxis = [](const Axis& x, const Axis& y) {
    return x.Points == y.Points && x.Start == y.Start && x.Spacing == y.Spacing &&
           x.Coordinates == y.Coordinates;
  };
  return a.Origin == b.Origin && a.Direction == b.Direction &&
         std::equal(a.Axes.begin(), a.Axes.end(), b.Axes.begin(), isSameAxis);
}

bool IsSameKind(const Field& a, const Field& b) {
  return a.At == b.At && a.Array.Components == b.Array.Components &&
         a.Array.Values.Type == b.Array.Values.Type;
}

void RequireAlike(const FlowSlice& slice, double time, const FlowSlice& other, double otherTime) {
  const bool areExplicit = slice.Data.Explicit && other.Data.Explicit;
  if (!areExplicit && (slice.Data.Explicit || other.Data.Explicit ||
                       !IsSameGrid(slice.Data.Geometry, other.Data.Geometry))) {
    throw Error("The grid changes between times ", otherTime, " and ", time,
                ", but it must stay the same. Apply Resample To Image with fixed bounds first.");
  }
  if (!std::equal(slice.Data.Fields.begin(), slice.Data.Fields.end(), other.Data.Fields.begin(),
                  other.Data.Fields.end(), IsSameKind)) {
    throw Error("The arrays or their types change between times ", otherTime, " and ", time,
                ". Keep those that all steps share with Pass Arrays.");
  }
}

bool HasAnyVector(const ArrayView& vectors) {
  if (vectors.OnGpu) {
    Context device = ContextFor(vectors);
    return Launch(device, vectors.Tuples, SummarizeValues{vectors.Values, 3}).HasOrdinaryTuple;
  }
  for (Index i = 0; i < vectors.Tuples; ++i) {
    if (IsFinite(vectors.Values.Load<3>(3 * i))) {
      return true;
    }
  }
  return false;
}

/// Those of this rank's pieces.
std::vector<ArrayView> VelocitiesOf(const FlowSlice& slice) {
  std::vector<ArrayView> arrays(slice.Data.Pieces.size());
  std::transform(slice.Data.Pieces.begin(), slice.Data.Pieces.end(), arrays.begin(),
                 [](const DataSet& piece) { return piece.Fields[0].Array; });
  return arrays;
}

struct Deviation {
  void Merge(const Deviation& other) { *this = {Max(Error, other.Error), Max(Peak, other.Peak)}; }

  double Error = 0;
  double Peak = 0;
};

/// Of the middle one of three slices from the blend of the others, with this weight.
Deviation DeviationFromLinear(Context& host, const std::array<const FlowSlice*, 3>& slices,
                              double weight) {
  const std::array arrays{VelocitiesOf(*slices[0]), VelocitiesOf(*slices[1]),
                          VelocitiesOf(*slices[2])};
  Deviation all;
  for (std::size_t piece = 0; piece < arrays[0].size(); ++piece) {
    const ArrayView& first = arrays[0][piece];
    const ArrayView& middle = arrays[1].at(piece);
    const ArrayView& last = arrays[2].at(piece);
    all.Merge(
        CpuExecutor{host}(3 * std::min({first.Tuples, middle.Tuples, last.Tuples}), [&](Index i) {
          const double error =
              middle.Values[i] - (1 - weight) * first.Values[i] - weight * last.Values[i];
          return std::isfinite(error) ? Deviation{std::abs(error), std::abs(middle.Values[i])}
                                      : Deviation{};
        }));
  }
  return host.Ranks().AllReduce(all);
}

} // namespace

void FlowSeries::RequireRange(double from, double to, const std::string& cure) const {
  if (!std::isfinite(from) || !std::isfinite(to)) {
    throw Error("Times must be finite, but run from ", from, " to ", to, ". ", cure);
  }
  if (IsSteady()) {
    return;
  }
  // Files often hold their times as float.
  const double slack = Clamp(2e-7 * Max(std::abs(Times.front()), std::abs(Times.back())),
                             Rounding(), 1e5 * Rounding());
  if (Min(from, to) < Times.front() - slack || Max(from, to) > Times.back() + slack) {
    throw Error(std::setprecision(12), "This needs the flow from time ", from, " to ", to,
                ", but the data runs from ", Times.front(), " to ", Times.back(), ". ", cure);
  }
}

int FlowSeries::IntervalAfter(double time, int sense) const {
  if (IsSteady()) {
    return 0;
  }
  const auto inner = Times.begin() + 1;
  return static_cast<int>(std::upper_bound(inner, Times.end() - 1, time + sense * Rounding()) -
                          inner);
}

FlowSlice FlowSeries::Read(Communicator& comm, int index, const FlowSlice* other,
                           double otherTime) const {
  FlowSlice slice = Load(index);
  if (IsSteady()) {
    return slice;
  }
  if (other != nullptr) {
    RequireAlike(slice, Times[index], *other, otherTime);
  }
  const std::vector<ArrayView> vectors = VelocitiesOf(slice);
  if (!comm.Any(std::any_of(vectors.begin(), vectors.end(), HasAnyVector))) {
    throw MissingStep("The step at time ", Times[index],
                      " is missing: all its vectors are NaN. "
                      "Leave it out with Extract Time Steps, or choose times on one side of it.");
  }
  return slice;
}

std::vector<double> ChooseSliceTimes(Context& host, const std::function<FlowSlice(double)>& load,
                                     double from, double to, double longest) {
  constexpr double tolerance = 1e-3;
  constexpr double probedAt = 0.381966; // irrational, so that no period hides between the times
  constexpr std::size_t mostSlices = 100000;
  const double length = to - from;
  const double shortest =
      Max(1e-7 * length, 1e-14 * Max(std::abs(from), std::abs(to))); // at a jump
  longest = Clamp(longest, 1e-4 * length, length / 16);

  std::vector<double> times{from};
  FlowSlice first = load(from);
  double peak = 0;
  for (double gap = length / 100; times.back() < to;) {
    host.GetProgress().CheckAbort();
    gap = Max(shortest, Min(gap, longest));
    const double start = times.back();
    const double end = to - start < 1.01 * gap ? to : start + gap;
    const FlowSlice middle = load(start + probedAt * (end - start));
    FlowSlice last = load(end);
    const Deviation deviation = DeviationFromLinear(host, {&first, &middle, &last}, probedAt);
    peak = Max(peak, deviation.Peak);
    if (deviation.Error <= tolerance * peak || gap == shortest) {
      times.push_back(end);
      first = std::move(last);
    }
    if (times.size() > mostSlices) {
      throw Error("The input changes too fast to be followed from time ", from, " to ", to,
                  ". Choose a shorter time, or give it steps with Temporal Interpolator.");
    }
    gap *= deviation.Error > 0
               ? Clamp(0.9 * std::sqrt(tolerance * peak / deviation.Error), 0.2, 2.0)
               : 2;
  }
  return times;
}

ResidentSlice::ResidentSlice(Context& context, FlowSlice slice, int copies,
                             const ResidentSlice* other)
    : Host(std::move(slice)),
      Data(context, Host.Data, 1, copies, other != nullptr ? &other->Data : nullptr) {}

double ResidentSlice::CellRate(Context& device) {
  if (!Rate) {
    Context home = Data.Home(device);
    Bricks& blocks = Data.AtHome();
    const Metric lengths(Host.Data.Geometry);
    Greatest greatest;
    for (int block = 0; block < blocks.Count(); ++block) {
      if (blocks.RankOf(block) == home.Ranks().Rank()) {
        const ResidentData& data = blocks.Visit(home, block);
        const ResidentField& velocity = data.Fields[0];
        if (data.Space.IsExplicit()) {
          const ExplicitMeshView mesh = data.Space.ExplicitView();
          greatest.Merge(Launch(home, mesh.Cells.Count,
                                SquaredRateInCells{mesh, velocity.OnCells(), lengths}));
          continue;
        }
        velocity.WithVectors(home, [&](const auto& run, auto voxels) {
          greatest.Merge(
              run(velocity.NodeCounts(),
                  SquaredCellRate<decltype(voxels)>{data.Space.View<double>(0), velocity.At(),
                                                    voxels, lengths, lengths.System.IsPlain()}));
        });
      }
    }
    Rate = std::sqrt(home.Ranks().AllReduce(greatest).Value);
  }
  return *Rate;
}

void SliceWindow::Load(Context& context, const FlowSeries& series, int index) {
  if (Held.count(index) > 0 || Missing.count(index) > 0) {
    return;
  }
  const ResidentSlice* other = Held.empty() ? nullptr : &Held.begin()->second;
  try {
    FlowSlice slice = other == nullptr ? series.Read(context.Ranks(), index)
                                       : series.Read(context.Ranks(), index, &other->Host,
                                                     series.Times[Held.begin()->first]);
    Context loader = context;
    loader.OverlapsUploads = other != nullptr; // with the steps through the slices before
    Held.try_emplace(index, loader, std::move(slice), series.IsSteady() ? 1 : 3, other);
  } catch (const MissingStep& error) {
    Missing.emplace(index, error.what());
  }
}

std::array<int, 2> SliceWindow::Round(Context& context, const FlowSeries& series, int interval,
                                      int sense) {
  std::array ends{interval, series.IsSteady() ? interval : interval + 1};
  const auto skipGap = [&](int side) {
    for (; Missing.count(ends[side]) > 0; ends[side] += 2 * side - 1) {
      if (ends[side] == side * (static_cast<int>(series.Times.size()) - 1)) {
        throw Error(Missing.at(ends[side]));
      }
    }
  };
  skipGap(0);
  skipGap(1);
  Held.erase(Held.begin(), Held.lower_bound(ends[0]));
  Held.erase(Held.upper_bound(ends[1]), Held.end());
  for (const int side : {sense > 0 ? 0 : 1, sense > 0 ? 1 : 0}) { // in the order of travel
    while (Held.count(ends[side]) == 0) {
      Load(context, series, ends[side]);
      skipGap(side);
    }
  }
  for (int gap = ends[0] + 1; gap < ends[1] && series.OnGap; ++gap) {
    series.OnGap(series.Times[gap]);
  }
  return ends;
}

} // namespace cudaflow
