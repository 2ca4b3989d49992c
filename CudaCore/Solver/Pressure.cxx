#include "Solver/Pressure.h"

#include "Solver/LocalFluid.h"
#include "Solver/Potential.h"
#include "Solver/PressureKernels.h"

#include <algorithm>

namespace cudaflow {
namespace {

/// The part that one of two or three times has in the slope of the curve through them.
double WeightInDerivative(const double* times, int count, int own, double time) {
  const double next = times[(own + 1) % count];
  const double last = times[(own + 2) % count];
  return count == 2 ? 1 / (times[own] - next)
                    : (2 * time - next - last) / ((times[own] - next) * (times[own] - last));
}

/// From the three steps nearest to the job's time.
void FindRates(Context& context, const PressureJob& job, Vec3d* rates) {
  const std::vector<double>& times = job.Series.Times;
  const auto nearest = std::min_element(times.begin(), times.end(), [&](double a, double b) {
    return std::abs(a - job.Time) < std::abs(b - job.Time);
  });
  const int count = Min(3, static_cast<int>(times.size()));
  const int first = Clamp(static_cast<int>(nearest - times.begin()) - 1, 0,
                          static_cast<int>(times.size()) - count);
  const FlowSlice now{job.Data};
  for (int step = 0; step < count; ++step) {
    const FlowSlice slice = job.Series.Read(context.Ranks(), first + step, &now, job.Time);
    const LocalFluid local(context, {slice.Data, job.Options}, true, FindPressureGradient::Reach);
    const ResidentArray velocity(context, local.Velocity.Array);
    const FluidNodes fluid(context, local, velocity.Values());
    Launch(context, fluid.View.Size,
           AddToRate{fluid.View, velocity.Values(),
                     WeightInDerivative(&times[first], count, step, job.Time) / job.TimeScale,
                     step == 0, rates});
  }
}

} // namespace

PressureField ComputePressure(Context& context, const PressureJob& job) {
  if (!(job.Density > 0 && job.Density < Infinity)) {
    throw Error("Density must be above 0, but is ", job.Density, '.');
  }
  if (!(job.Viscosity >= 0 && job.Viscosity < Infinity)) {
    throw Error("Viscosity must be 0 or more, but is ", job.Viscosity, '.');
  }
  const ProfilerRange range("Pressure");
  const LocalFluid local(context, job, true, FindPressureGradient::Reach);
  RequireSolvable(context, job, local.Velocity.Array.Tuples, SolverBytesPerNode + sizeof(Vec3d), 1);
  const ResidentArray velocity(context, local.Velocity.Array);
  const FluidNodes fluid(context, local, velocity.Values());
  const CompactStencil stencil(context, local, fluid);

  const Buffer<Vec3d> gradients(context, fluid.Count());
  const Buffer<bool> areWhole(context, fluid.Count());
  if (!job.Series.IsSteady()) {
    FindRates(context, job, gradients.Data());
  }
  const double peak = LaunchOnAllRanks(context, fluid.View.Owned,
                                       FindPressureGradient{stencil.View, velocity.Values(),
                                                            fluid.Nodes.ShortestSide, job.Density,
                                                            job.Viscosity, !job.Series.IsSteady(),
                                                            gradients.Data(), areWhole.Data()})
                          .Value;
  fluid.Share.ExchangeHalo(context, gradients.Data());
  fluid.Share.ExchangeHalo(context, areWhole.Data());
  PressureField result;
  result.RoughNodes =
      LaunchOnAllRanks(context, fluid.View.Owned,
                       BorrowGradient{stencil.View, areWhole.Data(), gradients.Data()})
          .Value;
  fluid.Share.ExchangeHalo(context, gradients.Data());

  result.Layout = local.Layout;
  result.FluidNodes = fluid.Found.FluidNodes;
  result.Pressure =
      FitPotential(context, job, fluid, stencil, PressureSlopes{fluid.View.Size, gradients.Data()},
                   std::isnormal(peak) ? 1 / peak : 1, result);
  return result;
}

} // namespace cudaflow
