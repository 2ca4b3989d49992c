#include "Transport/Advection.h"

namespace cudaflow {
namespace {

AdvectionJob Validated(const Context& context, AdvectionJob job) {
  job.Options.Validate();
  double components = 1;
  for (const ArrayView& array : job.Arrays) {
    RequireTuples(array, job.Start.Space.Geometry.Size(job.Start.Velocity.At));
    components += array.Components;
  }
  // Two slices and two traces, and for each array its start, its state and two copies in passing.
  const double doubles = components + (context.OnGpu() ? 0 : 12 + 4 * components);
  host_pool::RequireRoom(doubles * sizeof(double) *
                             static_cast<double>(job.Start.Velocity.Array.Tuples),
                         "The advection", "Carry fewer arrays, or resample to fewer points.");
  return job;
}

} // namespace

Advection::Advection(Context& context, AdvectionJob job)
    : Job(Validated(context, std::move(job))), Space(context, Job.Start),
      Dye(context, Space, Job.Start.Space.Geometry, Job.Options.Release, {}),
      Mover(context, Space, Job.Options.Scheme), Now(Job.StartTime) {
  for (const ArrayView& array : Job.Arrays) {
    Fields.emplace_back(context, Space, array);
  }
  if (Job.Options.Release.Shape != SourceShape::None) {
    Fields.emplace_back(context, Space, Dye);
  }
  DataSet first{Job.Start.Space, {Job.Start.Velocity}};
  if (Job.Start.HasMask) {
    first.Fields.push_back({Job.Start.Mask, Job.Start.Velocity.At});
  }
  First.Data = PartitionedGrid::Whole(first);
}

const Advection::Slice& Advection::SliceAt(Context& context, const FlowSeries& flow, int index) {
  if (const auto held = Slices.find(index); held != Slices.end()) {
    return held->second;
  }
  const FlowSlice slice =
      flow.IsSteady() ? First : flow.Read(context.Ranks(), index, &First, Job.StartTime);
  const JoinedGrid data(context, slice.Data);
  const Fluid fluid(data, Job.Start);
  const ResidentArray vectors(context, fluid.Velocity.Array);
  const FluidNodes nodes(context, fluid, vectors.Values());
  if (Launch(context, nodes.Count(), CountChangedSolids{Space.Nodes.View.Kinds, nodes.View.Kinds})
          .Value > 0) {
    throw Error("The Mask changes between times ", Job.StartTime, " and ", flow.Times[index],
                ", but solids must stand still. Choose a mask that does not change.");
  }
  Buffer<double> velocity(context, 3 * nodes.Count());
  Launch(context, nodes.View.Size, LoadVelocity{nodes.View, vectors.Values(), velocity.Data()});
  const double rate = Space.SpeedOf(context, velocity.Data()).CellRate();
  return Slices.emplace(index, Slice{std::move(velocity), rate}).first->second;
}

void Advection::GoTo(Context& context, const FlowSeries& flow, double time) {
  const double from = Now;
  const bool steady = flow.IsSteady();
  while (Now < time) {
    const int index = flow.IntervalAfter(Now, 1);
    Slices.erase(Slices.begin(), Slices.lower_bound(index));
    const Slice& earlier = SliceAt(context, flow, index);
    const Slice& later = steady ? earlier : SliceAt(context, flow, index + 1);
    const bool crossesSlice = !steady && index + 2 < static_cast<int>(flow.Times.size()) &&
                              flow.Times[index + 1] < time - flow.Rounding();
    const double end = crossesSlice ? flow.Times[index + 1] : time;
    const int steps = Job.Options.StepsFor(end - Now, Max(earlier.CellRate, later.CellRate));
    const double step = (end - Now) / steps;
    const auto weightAfter = [&](int taken) {
      return (Now + taken * step - flow.Times[index]) / (flow.Times[index + 1] - flow.Times[index]);
    };
    for (int taken = 0; taken < steps; ++taken) {
      context.GetProgress().Report((Now + taken * step - from) / (time - from));
      if (!steady) {
        Mover.Trace(context,
                    {earlier.Velocity.Data(), later.Velocity.Data(), weightAfter(taken),
                     weightAfter(taken + 1)},
                    step);
      } else if (taken == 0) {
        Mover.Trace(context, {earlier.Velocity.Data()}, step);
      }
      Step(context, step);
    }
    Now = end;
  }
}

void Advection::Step(Context& context, double step) {
  for (std::size_t i = 0; i < Fields.size(); ++i) {
    Mover.Advect(context, Fields[i]);
    Fields[i].Diffuse(context, Job.Options.Diffusivity, step);
    Fields[i].DecayAndRelease(context, Job.Options.Decay, step,
                              i == Job.Arrays.size() ? Dye.Continuous() : nullptr);
  }
  context.Synchronize();
  ++Steps;
}

std::vector<HostArray> Advection::Store(Context& context) const {
  std::vector<HostArray> arrays;
  for (std::size_t i = 0; i < Fields.size(); ++i) {
    const bool isDye = i == Job.Arrays.size();
    const ArrayView original = isDye ? ArrayView{} : Job.Arrays[i];
    const ScalarType type = (isDye ? Job.Start.Velocity.Array : original).Values.Type;
    arrays.push_back(Fields[i].Store(context, RealTypeHolding(type), original));
  }
  return arrays;
}

CostEstimate EstimateCost(const AdvectionJob& job, int frames) {
  const auto nodes = static_cast<double>(job.Start.Velocity.Array.Tuples);
  double components = 1;
  for (const ArrayView& array : job.Arrays) {
    components += array.Components;
  }
  const double steps = 2.0 * frames;
  CostEstimate work;
  work.CpuThreadSeconds = steps * nodes * (2 + components) * 50e-9;
  work.Parallelism = nodes / 8192;
  work.GpuKernelSeconds = steps * (1e-4 + nodes * (2 + components) * 0.05e-9);
  work.BusBytes = frames * nodes * components * sizeof(float);
  return work;
}

} // namespace cudaflow
