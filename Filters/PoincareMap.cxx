#include "Analyses/PoincareMap.h"
#include "Analyses/Streamlines.h"
#include "Bridge/ArrayExport.h"
#include "Bridge/Geometry.h"
#include "Bridge/Ranks.h"
#include "Filter.h"
#include "Shared/Tracer.h"

namespace cudaflow {
namespace {

class PoincareMapFilter final : public Filter {
public:
  explicit PoincareMapFilter(const PoincareMapProperties& properties) : Properties(properties) {}

  void RequestUpdateExtent(const Request& request) override {
    bridge::RequestFlowAndSeeds(request.Algorithm);
  }

  void Execute(Update& update) override {
    update.RequireOneRank();
    Tracer tracer(update, Properties);
    if (tracer.Coordinates().IsGlobe()) {
      throw Error(
          "The plane is given in longitudes and latitudes, but the input is a globe. Turn off "
          "the reader's Spherical Coordinates.");
    }
    const auto vector = [](const double* v) { return Vec3d{v[0], v[1], v[2]}; };
    const PoincareOptions options{vector(Properties.PlaneOrigin), vector(Properties.PlaneNormal),
                                  vector(Properties.HalfPlane), Properties.NumberOfCrossings,
                                  static_cast<CrossingDirection>(Properties.CrossingDirection)};
    tracer.Options.Direction = TraceDirection::Forward;
    tracer.Options.EndPointsOnly = true;
    const TraceJob job = tracer.Job(tracer.SeedsOf(update.InputData(1)), false);
    CostEstimate cost = EstimateCost(job).Repeated(options.Crossings);
    cost.GpuKernelSeconds += 0.06; // the search for the axis follows a few lines, again and again
    update.RunOnDevice(cost, [&](Context& context) {
      PoincareMap map = MapCrossings(context, job, options);
      tracer.Report(job, map.Tally);
      update.ReportCount("Crossings", map.AllPoints);
      tracer.WarnOfMissingLines(job, map.Tally, 1);
      if (map.AllPoints == 0 && map.Tally.Steps > 0) {
        update.Warn("No line crosses the plane in the chosen direction. Move the plane, choose "
                    "another Crossing Direction, or raise Maximum Steps.");
      }
      const Vec3d axis = map.Axis;
      update.Report("Magnetic axis", IsFinite(axis) ? Concat(axis[0], ", ", axis[1], ", ", axis[2])
                                                    : "none, so no rotational transform");
      tracer.Export(std::move(map));
      bridge::AddFigure(update.OutputData(), "CudaFlowMagneticAxis", {axis[0], axis[1], axis[2]});
    });
  }

private:
  const PoincareMapProperties& Properties;
};

} // namespace

std::unique_ptr<Filter> MakeFilter(PoincareMapProperties& properties) {
  return std::make_unique<PoincareMapFilter>(properties);
}

} // namespace cudaflow
