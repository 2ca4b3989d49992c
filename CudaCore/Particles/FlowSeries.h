#pragma once

#include "Partition/Bricks.h"
#include "Sampling/Sample.h"

#include <functional>
#include <map>

namespace cudaflow {

/// A flow at one time.
struct FlowSlice {
  /// The first field is the velocity.
  PartitionedGrid Data;
  /// For the fields that are sampled at the particles.
  std::vector<SampleRequest> Attributes{};
  /// Keeps alive what the views above point to.
  std::shared_ptr<const void> Owner{};
};

/// A flow whose velocity is linear in time between slices, which are read as they are needed.
struct FlowSeries {
  bool IsSteady() const { return Times.size() < 2; }
  /// Throws Error unless the data covers the way between two times.
  void RequireRange(double from, double to, const std::string& cure) const;
  /// The first of the two slices that a way from `time` on, forward or backward, lies between.
  int IntervalAfter(double time, int sense) const;
  /// Loads a slice. Throws Error if it has no vectors, or does not go with the other.
  FlowSlice Read(Communicator& comm, int index, const FlowSlice* other = nullptr,
                 double otherTime = 0) const;
  /// Times closer than this are the same.
  double Rounding() const { return IsSteady() ? 0 : 1e-9 * (Times.back() - Times.front()); }

  /// Rising.
  std::vector<double> Times;
  std::function<FlowSlice(int)> Load;
};

/// For a flow that can be read at any time: rising times from `from` to `to`, at most `longest`
/// apart, and so close that it is linear between them to a thousandth of its greatest component.
std::vector<double> ChooseSliceTimes(Context& host, const std::function<FlowSlice(double)>& load,
                                     double from, double to, double longest);

/// A slice where kernels can read it.
struct ResidentSlice {
  /// It gets the bricks of `other`, unless that is null. `copies` slices must fit at once.
  ResidentSlice(Context& context, FlowSlice slice, int copies, const ResidentSlice* other);

  /// The most cells that any point's velocity crosses in unit time.
  double CellRate(Context& device);

  FlowSlice Host;
  Bricks Data;

private:
  std::optional<double> Rate;
};

/// The two or three slices that are held at once.
class SliceWindow {
public:
  /// Loads the slice unless it is held. Throws Error if it does not go with those that are.
  ResidentSlice& Get(Context& context, const FlowSeries& series, int index);
  void DropOutside(int first, int last);

private:
  std::map<int, ResidentSlice> Held;
};

} // namespace cudaflow
