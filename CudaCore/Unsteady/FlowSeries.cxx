#include "Unsteady/FlowSeries.h"

#include "Unsteady/CellRateKernel.h"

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

FlowSlice FlowSeries::Read(int index, const FlowSlice* other, double otherTime) const {
  FlowSlice slice = Load(index);
  if (IsSteady()) {
    return slice;
  }
  if (other != nullptr) {
    RequireAlike(slice, Times[index], *other, otherTime);
  }
  if (!HasAnyVector(slice.Velocity.Array)) {
    throw Error("The step at time ", Times[index],
                " is missing: all its vectors are NaN. "
                "Leave it out with Extract Time Steps, or choose times on one side of it.");
  }
  return slice;
}

ResidentSlice::ResidentSlice(Context& context, FlowSlice slice)
    : Host(std::move(slice)), Space(context, Host.Space),
      Velocity(context, Host.Space.Geometry, Host.Velocity) {
  for (const SampleRequest& attribute : Host.Attributes) {
    const bool isVelocity = attribute.Source.Array.Values.Data == Host.Velocity.Array.Values.Data;
    Attributes.push_back(
        isVelocity ? Velocity : ResidentField(context, Host.Space.Geometry, attribute.Source));
  }
}

double ResidentSlice::CellRate(Context& context) {
  if (!Rate) {
    Velocity.WithVectors(context, [&](const auto& run, auto voxels) {
      const SquaredCellRate<decltype(voxels)> rate{Space.MakeLocator<double>(0), voxels};
      Rate = std::sqrt(run(Velocity.NodeCounts(), rate).Value);
    });
  }
  return *Rate;
}

ResidentSlice& SliceWindow::Get(Context& context, const FlowSeries& series, int index) {
  if (const auto held = Held.find(index); held != Held.end()) {
    return held->second;
  }
  const auto other = Held.begin();
  FlowSlice slice = Held.empty()
                        ? series.Read(index)
                        : series.Read(index, &other->second.Host, series.Times[other->first]);
  return Held.try_emplace(index, context, std::move(slice)).first->second;
}

void SliceWindow::DropOutside(int first, int last) {
  Held.erase(Held.begin(), Held.lower_bound(first));
  Held.erase(Held.upper_bound(last), Held.end());
}

} // namespace cudaflow
