#include "Particles/FlowSeries.h"

#include "Particles/CellRateKernel.h"
#include "Sampling/DistributedProbe.h"
#include "Sampling/InterpolationLaunch.h"

#include <algorithm>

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
  if (!IsSameGrid(slice.Space.Geometry, other.Space.Geometry)) {
    throw Error("The grid changes between times ", otherTime, " and ", time,
                ", but it must stay the same. Apply Resample To Image with fixed bounds first.");
  }
  const auto alike = [](const SampleRequest& a, const SampleRequest& b) {
    return IsSameKind(a.Source, b.Source);
  };
  if (!IsSameKind(slice.Velocity, other.Velocity) ||
      !std::equal(slice.Attributes.begin(), slice.Attributes.end(), other.Attributes.begin(),
                  other.Attributes.end(), alike)) {
    throw Error("The arrays or their types change between times ", otherTime, " and ", time,
                ". Keep those that all steps share with Pass Arrays.");
  }
}

bool HasAnyVector(const ArrayView& vectors) {
  for (Index i = 0; i < vectors.Tuples; ++i) {
    if (IsFinite(vectors.Values.Load<3>(3 * i))) {
      return true;
    }
  }
  return false;
}

/// The whole array, or those of this rank's pieces.
std::vector<ArrayView> VelocitiesOf(const FlowSlice& slice) {
  if (!slice.Space.Split) {
    return {slice.Velocity.Array};
  }
  std::vector<ArrayView> arrays;
  for (const DataSet& piece : slice.Space.Split->Mine) {
    arrays.push_back(piece.Fields[0].Array);
  }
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

Greatest GreatestSquaredRate(Context& context, const ResidentData& data) {
  Greatest greatest;
  data.Fields[0].WithVectors(context, [&](const auto& run, auto voxels) {
    const SquaredCellRate<decltype(voxels)> rate{data.Space.View<double>(0), voxels};
    greatest = run(data.Fields[0].NodeCounts(), rate);
  });
  return greatest;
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
    throw Error("The step at time ", Times[index],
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
    host.ReportProgress(0);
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

ResidentSlice::ResidentSlice(Context& context, FlowSlice slice, const ResidentSlice* other)
    : Host(std::move(slice)) {
  if (Host.Space.Split) {
    // The host's room is given: two slices must have the same bricks, so blocks are never cut.
    Split.emplace(context, Host.Data(), 1, other != nullptr ? &*other->Split : nullptr);
  } else {
    Whole.emplace(context, Host.Data());
  }
}

double ResidentSlice::CellRate(Context& context) {
  if (!Rate) {
    Greatest greatest = Whole ? GreatestSquaredRate(context, *Whole) : Greatest{};
    for (int brick = 0; Split && brick < Split->Count(); ++brick) {
      if (Split->RankOf(brick) == context.Ranks().Rank()) {
        Context& device = context.DeviceSide();
        greatest.Merge(GreatestSquaredRate(device, Split->Visit(device, brick)));
      }
    }
    Rate = std::sqrt(context.Ranks().AllReduce(greatest).Value);
  }
  return *Rate;
}

std::vector<Buffer<double>> ResidentSlice::Sample(Context& context, const Positions& positions,
                                                  Index count) {
  std::vector<Buffer<double>> samples;
  std::vector<void*> columns;
  std::vector<std::size_t> tupleBytes;
  for (const SampleRequest& request : Host.Attributes) {
    const int components = request.Source.Array.Components;
    columns.push_back(samples.emplace_back(context, count * components).Data());
    tupleBytes.push_back(components * sizeof(double));
  }
  const double tolerance = 1e-3 * Host.Space.Geometry.CellDiagonal();
  const auto answer = [&](const ResidentData& data, const Positions& at, Index size,
                          const std::vector<void*>& outputs) {
    const Probes probes{data.Space.View<double>(tolerance), data.Space.Hidden(), at};
    for (std::size_t a = 0; a < outputs.size(); ++a) {
      InterpolationLaunch{Host.Attributes[a].Method, NaN, {outputs[a]}}.Run(
          context, data.Fields[a + 1], probes, size);
    }
  };
  if (Whole) {
    answer(*Whole, positions, count, columns);
    return samples;
  }
  Bricks blocks = Split->OnHost(context);
  DistributedProbe probe(context, blocks, tupleBytes, answer);
  probe.Ask(positions, count, columns);
  probe.Finish();
  return samples;
}

ResidentSlice& SliceWindow::Get(Context& context, const FlowSeries& series, int index) {
  if (const auto held = Held.find(index); held != Held.end()) {
    return held->second;
  }
  const ResidentSlice* other = Held.empty() ? nullptr : &Held.begin()->second;
  FlowSlice slice = other == nullptr ? series.Read(context.Ranks(), index)
                                     : series.Read(context.Ranks(), index, &other->Host,
                                                   series.Times[Held.begin()->first]);
  return Held.try_emplace(index, context, std::move(slice), other).first->second;
}

void SliceWindow::DropOutside(int first, int last) {
  Held.erase(Held.begin(), Held.lower_bound(first));
  Held.erase(Held.upper_bound(last), Held.end());
}

} // namespace cudaflow
