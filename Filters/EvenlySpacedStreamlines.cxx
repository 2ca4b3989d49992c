#include "Analyses/EvenlySpaced.h"
#include "Bridge/Ranks.h"
#include "Filter.h"
#include "Shared/Tracer.h"

namespace cudaflow {
namespace {

class EvenlySpacedStreamlinesFilter final : public Filter {
public:
  explicit EvenlySpacedStreamlinesFilter(const EvenlySpacedStreamlinesProperties& properties)
      : Properties(properties) {}

  void RequestUpdateExtent(const Request& request) override {
    bridge::RequestHalo(request.Input());
  }

  void Execute(Update& update) override {
    Tracer tracer(update, Properties);
    tracer.Options.ComputeVorticity = Properties.ComputeVorticity;
    const TraceJob job = tracer.Job({}, true);
    const double separation = Properties.SeparatingDistance != 0 ? Properties.SeparatingDistance
                                                                 : UsualSeparation(job.Data);
    // The host accepts the lines one by one, which takes longer than tracing them.
    update.RunOnDevice(CostEstimate::OnlyFor(false), [&](Context& context) {
      Lines lines = TraceEvenlySpaced(context, job, separation);
      update.Report("Separating distance", Concat(separation));
      update.ReportCount("Lines", lines.AllCells);
      if (lines.AllCells == 0) {
        update.Warn("There are no streamlines: the flow is missing or at rest everywhere. Check "
                    "Vectors and the Mask.");
      }
      tracer.Export(std::move(lines));
    });
  }

private:
  const EvenlySpacedStreamlinesProperties& Properties;
};

} // namespace

std::unique_ptr<Filter> MakeFilter(EvenlySpacedStreamlinesProperties& properties) {
  return std::make_unique<EvenlySpacedStreamlinesFilter>(properties);
}

} // namespace cudaflow
