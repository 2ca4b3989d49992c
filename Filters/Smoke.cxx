#include "Transport/Smoke.h"
#include "Bridge/Fluid.h"
#include "Filter.h"
#include "Shared/TransportFilter.h"

#include <vtkDataSetAttributes.h>
#include <vtkStreamingDemandDrivenPipeline.h>

namespace cudaflow {
namespace {

void AddHistory(const std::vector<SmokeStep>& steps, const bridge::GridOutput& output) {
  const auto add = [&](const char* name, const auto& figureOf) {
    std::vector<double> figures(steps.size());
    std::transform(steps.begin(), steps.end(), figures.begin(), figureOf);
    output.AddFigure(name, figures);
  };
  add("CudaFlowStepTimes", [](const SmokeStep& step) { return step.Time; });
  add("CudaFlowStepIterations", [](const SmokeStep& step) { return step.Iterations; });
  add("CudaFlowStepDivergenceBefore", [](const SmokeStep& step) { return step.Before.Rms; });
  add("CudaFlowStepDivergenceAfter", [](const SmokeStep& step) { return step.After.Rms; });
  output.AddFigure("CudaFlowSteps", {static_cast<double>(steps.size() - 1)});
}

class SmokeAnimation final : public TransportFilter::Animation {
public:
  SmokeAnimation(Update& update, const SmokeProperties& properties, int frames)
      : Animation(update.InputData(), update.Ranks),
        OutputType(properties.DoubleOutput ? ScalarType::Float64 : ScalarType::Float32) {
    const GridReader reader(update, properties, bridge::MeshUse::None, Boundary::Wall);
    reader.Prepare(First.Source, First.Importer, false);
    constexpr std::array choices{ArrayChoice::Vectors, ArrayChoice::ComponentX,
                                 ArrayChoice::ComponentY, ArrayChoice::ComponentZ};
    FluidOptions fluid;
    fluid.HasVelocity = std::any_of(choices.begin(), choices.end(), [&](ArrayChoice choice) {
      return bridge::IsChosen(reader.Choice(choice));
    });
    fluid.Gaps = NodeKind::Solid;
    ReadFirstFrame(update, reader, properties, fluid, {});
    Job = {Initial,
           Options,
           bridge::ValueOr(properties.Buoyancy, 0.1 * Initial.Space.Geometry.LongestSide()),
           properties.Weight,
           MakeVec<3>([&](int a) { return properties.UpDirection[a]; }),
           properties.Cooling,
           properties.Viscosity,
           {properties.Tolerance, properties.MaximumIterations}};
    Cost = EstimateCost(Job, frames);
  }

  void Start(Update& update, Context& context) override {
    const Smoke& run = Run.emplace(context, Job);
    WarnOfIdleness(update, run.GetMesh(), run.GetSource());
  }

  void GoTo(Update& /*update*/, Context& context, double time) override {
    Run.value().GoTo(context, time);
  }

  void Export(Update& update, Context& context, const bridge::GridOutput& output) override {
    Smoke::Frame frame = Run.value().Store(context, OutputType);
    AddArray(context, output, std::move(frame.Velocity), "Velocity");
    AddArray(context, output, std::move(frame.Temperature), "Temperature");
    AddArray(context, output, std::move(frame.Density), "Density");
    output.SetActive(Initial.Velocity.At, "Velocity", vtkDataSetAttributes::VECTORS);
    output.SetActive(Initial.Velocity.At, "Density", vtkDataSetAttributes::SCALARS);

    const std::vector<SmokeStep>& steps = Run.value().History();
    AddHistory(steps, output);
    update.ReportCount("Steps from the start", static_cast<Index>(steps.size()) - 1);
    update.Report("RMS divergence before", bridge::Rough(steps.back().Before.Rms));
    update.Report("RMS divergence after", bridge::Rough(steps.back().After.Rms));
    update.ReportCount("Iterations", steps.back().Iterations);
    const auto failed = std::find_if(steps.begin(), steps.end(),
                                     [](const SmokeStep& step) { return !step.Converged; });
    if (failed != steps.end()) {
      update.Warn(
          Concat("At time ", failed->Time, ": ", bridge::ExplainFailure(*failed, Job.Limits)));
    }
  }

private:
  ScalarType OutputType;
  SmokeJob Job;
  std::optional<Smoke> Run;
};

class SmokeFilter final : public TransportFilter {
public:
  explicit SmokeFilter(const SmokeProperties& properties) : Properties(properties) {}

  void RequestUpdateExtent(const Request& request) override {
    // The smoke's time is its own.
    if (const std::vector<double> times = bridge::TimesOf(request.Input()); !times.empty()) {
      request.Input()->Set(vtkStreamingDemandDrivenPipeline::UPDATE_TIME_STEP(), times.front());
    }
  }

private:
  std::vector<double> FrameTimes(vtkInformation* /*input*/) override {
    return EvenTimes(0, Properties.EndTime, Properties.NumberOfTimeSteps);
  }

  std::unique_ptr<Animation> Begin(Update& update, const std::vector<double>& times) override {
    return std::make_unique<SmokeAnimation>(update, Properties, static_cast<int>(times.size()));
  }

  const SmokeProperties& Properties;
};

} // namespace

std::unique_ptr<Filter> MakeFilter(SmokeProperties& properties) {
  return std::make_unique<SmokeFilter>(properties);
}

} // namespace cudaflow
