#include "Filter.h"
#include "Shared/Times.h"
#include "Shared/TransportFilter.h"
#include "Transport/Advection.h"

#include <vtkDataSetAttributes.h>

namespace cudaflow {
namespace {

class AdvectAnimation final : public TransportFilter::Animation {
public:
  AdvectAnimation(Update& update, const AdvectProperties& properties,
                  const std::vector<double>& times)
      : Animation(bridge::CopyAtTime(update.Input(), times.front(), update.Ranks), update.Ranks),
        Properties(properties), Span{times.front(), times.back(), properties.TimeStep,
                                     bridge::ProgressOf(update.Algorithm)} {
    const GridReader reader(update, Properties, bridge::MeshUse::None, Boundary::Wall);
    reader.Prepare(First.Source, First.Importer, true);
    const std::vector<ArrayView> arrays =
        ReadFirstFrame(update, reader, Properties, {}, Properties.Arrays);
    Job = {Initial, times.front(), arrays, Options};
    Cost = EstimateCost(Job, static_cast<int>(times.size()));
  }

  void Start(Update& update, Context& context) override {
    const Advection& run = Run.emplace(context, Job);
    WarnOfIdleness(update, run.GetMesh(), run.GetSource());
  }

  void GoTo(Update& update, Context& context, double time) override {
    const GridReader reader(update, Properties, bridge::MeshUse::None, Boundary::Wall);
    const auto sliceOf = [&](bridge::HeldStep& step) {
      FluidOptions options;
      return FlowSlice{reader.ImportFluid(step.Source.One(), step.Importer, options)};
    };
    Run.value().GoTo(context, reader.Series(Span, SliceTimes, sliceOf), time);
  }

  void Export(Update& update, Context& context, const bridge::GridOutput& output) override {
    std::vector<HostArray> results = Run.value().Store(context);
    auto result = results.begin();
    for (const std::string& name : Properties.Arrays) {
      AddArray(
          context, output, std::move(*result++), name.c_str(),
          bridge::FindNamedArray(First.Source.One().Outline(), name, Initial.Velocity.At, "Arrays")
              .Array);
    }
    if (result != results.end()) {
      AddArray(context, output, std::move(*result), "Dye");
      output.SetActive(Initial.Velocity.At, "Dye", vtkDataSetAttributes::SCALARS);
    }
    output.AddFigure("CudaFlowSteps", {static_cast<double>(Run.value().StepsTaken())});
    update.ReportCount("Steps from the start", Run.value().StepsTaken());
  }

private:
  const AdvectProperties& Properties;
  bridge::TimeSpan Span;
  std::vector<double> SliceTimes;
  AdvectionJob Job;
  std::optional<Advection> Run;
};

class AdvectFilter final : public TransportFilter {
public:
  explicit AdvectFilter(AdvectProperties& properties) : Properties(properties) {}

private:
  std::vector<double> FrameTimes(vtkInformation* input) override {
    const FlowSeries flow{bridge::TimesOf(input), {}};
    const std::pair range = ChooseTimes(Properties, flow.Times);
    const double start = range.first;
    const double end = range.second;
    flow.RequireRange(start, end, "Change Start Time or End Time.");
    if (Properties.NumberOfTimeSteps != 0 || flow.IsSteady() || bridge::IsContinuous(input)) {
      return EvenTimes(start, end,
                       Properties.NumberOfTimeSteps != 0 ? Properties.NumberOfTimeSteps : 51);
    }
    std::vector<double> times = EvenTimes(start, end, 2);
    std::copy_if(flow.Times.begin(), flow.Times.end(), std::inserter(times, times.begin() + 1),
                 [&](double time) {
                   return time > start + flow.Rounding() && time < end - flow.Rounding();
                 });
    return times;
  }

  std::unique_ptr<Animation> Begin(Update& update, const std::vector<double>& times) override {
    const std::vector<std::string>& names = Properties.Arrays;
    const bool hasDye = static_cast<SourceShape>(Properties.SourceShape) != SourceShape::None;
    if (names.empty() && !hasDye) {
      throw Error("There is nothing to carry. Choose Arrays, or a Source Shape for dye.");
    }
    if (hasDye && std::count(names.begin(), names.end(), "Dye") > 0) {
      throw Error("The new dye would replace the array \"Dye\" that is carried. Rename it, or set "
                  "Source Shape to None.");
    }
    return std::make_unique<AdvectAnimation>(update, Properties, times);
  }

  AdvectProperties& Properties;
};

} // namespace

std::unique_ptr<Filter> MakeFilter(AdvectProperties& properties) {
  return std::make_unique<AdvectFilter>(properties);
}

} // namespace cudaflow
