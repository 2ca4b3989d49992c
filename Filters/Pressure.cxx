#include "Solver/Pressure.h"
#include "Bridge/Failure.h"
#include "Filter.h"
#include "Shared/GridReader.h"
#include "Shared/Projection.h"

#include <vtkDataSetAttributes.h>

namespace cudaflow {
namespace {

class PressureFilter final : public Filter {
public:
  explicit PressureFilter(const PressureProperties& properties) : Properties(properties) {}

  void Execute(Update& update) override {
    if (!(Properties.TimeScale >= 0 && Properties.TimeScale < Infinity)) {
      throw Error("Time Scale must be 0 or more, but is ", Properties.TimeScale, '.');
    }
    const GridReader reader(update, Properties);
    PressureJob job{{}, Properties.Density, Properties.Viscosity};
    const std::vector<double> steps = bridge::TimesOf(update.Input());
    const bool isSteady = steps.size() < 2 || Properties.TimeScale == 0;
    const double time = isSteady ? 0 : TimeOfInput(update, steps);

    bridge::HeldStep now(update.InputData(), update.Ranks); // the input will move on to others
    bridge::ArrayImporter& importer = isSteady ? update.Importer : now.Importer;
    reader.Prepare(now.Source, importer, !isSteady);
    job.Data = reader.ImportFluid(now.Source.One(), importer, job.Options);
    SetLimits(job, Properties);
    const bridge::GridOutput output =
        bridge::GridOutput::In(now.Copy, now.Source, update.OutputData())[0];

    std::vector<double> times;
    if (!isSteady) {
      const double reach = 1e-3 * (steps.back() - steps.front()); // for an input with no steps
      const bridge::TimeSpan span{Max(steps.front(), time - reach), Min(steps.back(), time + reach),
                                  reach, bridge::ProgressOf(update.Algorithm)};
      job.Series = reader.Series(span, times, [&](bridge::HeldStep& step) {
        FluidOptions options;
        return FlowSlice{reader.ImportFluid(step.Source.One(), step.Importer, options)};
      });
      job.Time = time;
      job.TimeScale = Properties.TimeScale;
    }
    update.RunOnDevice(EstimateCost(job), [&](Context& context) {
      PressureField result = ComputePressure(context, job);
      const ScopedPhase phase(context.GetProfile(), Phase::Assembly);
      const Association at = job.Data.Fields[0].At;
      output.AddArray(context, std::move(result.Pressure), result.Layout, at, "Pressure");
      output.SetActive(at, "Pressure", vtkDataSetAttributes::SCALARS);
      if (50 * result.RoughNodes > result.FluidNodes) {
        update.Warn(
            Concat("The pressure lacks a term at ", FormatCount(result.RoughNodes), " of ",
                   FormatCount(result.FluidNodes),
                   " points. The fluid there is under three points thick, or is not there in all "
                   "of the three nearest time steps. Use a wider Mask that does not move."));
      }
      ReportSolve(update, job, result, result.FluidNodes, output);
    });
  }

private:
  /// Of the data that has come, which may be the step before the time that was asked for.
  static double TimeOfInput(const Update& update, const std::vector<double>& steps) {
    vtkInformation* about = update.InputData()->GetInformation();
    const double time = about->Has(vtkDataObject::DATA_TIME_STEP()) != 0
                            ? about->Get(vtkDataObject::DATA_TIME_STEP())
                            : bridge::RequestedTime(update.Output).value_or(steps.front());
    return Clamp(time, steps.front(), steps.back());
  }

  const PressureProperties& Properties;
};

} // namespace

std::unique_ptr<Filter> MakeFilter(PressureProperties& properties) {
  return std::make_unique<PressureFilter>(properties);
}

} // namespace cudaflow
