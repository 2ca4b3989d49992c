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

class MissingStep : public Error {
public:
  using Error::Error;
};

/// A flow whose velocity is linear in time between slices, which are read as they are needed.
struct FlowSeries {
  bool IsSteady() const { return Times.size() < 2; }
  /// Throws Error unless the data covers the way between two times.
  void RequireRange(double from, double to, const std::string& cure) const;
  /// The first of the two slices that a way from `time` on, forward or backward, lies between.
  int IntervalAfter(double time, int sense) const;
  /// Loads a slice. Throws MissingStep if it has no vectors, or Error if it is unlike the other.
  FlowSlice Read(Communicator& comm, int index, const FlowSlice* other = nullptr,
                 double otherTime = 0) const;
  /// Times closer than this are the same.
  double Rounding() const { return IsSteady() ? 0 : 1e-9 * (Times.back() - Times.front()); }

  /// Rising.
  std::vector<double> Times;
  std::function<FlowSlice(int)> Load;
  /// Unless null, is told the time of each missing step that particles go across.
  std::function<void(double)> OnGap{};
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
  /// Loads the slice unless it is held or missing. Throws Error if it does not go with the others.
  void Load(Context& context, const FlowSeries& series, int index);
  /// Holds just the slices before and after an interval, and returns their numbers. They are the
  /// nearest that have data: it throws Error if there is none on one side.
  std::array<int, 2> Round(Context& context, const FlowSeries& series, int interval, int sense);
  ResidentSlice& operator[](int index) { return Held.at(index); }

private:
  std::map<int, ResidentSlice> Held;
  /// With what was said of each.
  std::map<int, std::string> Missing;
};

} // namespace cudaflow
