#include "Analyses/CellSeeds.h"
#include "Filter.h"
#include "Shared/Seeds.h"

namespace cudaflow {
namespace {

class PlaneSeedsFilter final : public Filter {
public:
  explicit PlaneSeedsFilter(const PlaneSeedsProperties& properties) : Properties(properties) {}

  void Execute(Update& update) override {
    PlaceSeeds(update, [&](Context& context, const bridge::InputGrids& grids) {
      const Grid grid = grids.One().Geometry();
      const SeedPlane plane{MakeVec<3>([&](int a) { return Properties.Origin[a]; }),
                            MakeVec<3>([&](int a) { return Properties.Normal[a]; }),
                            {Properties.Resolution[0], Properties.Resolution[1]}};
      const auto& mesh = grids.One().Joined;
      HostArray seeds = mesh ? PlaceSeedsOnPlane(context, Mesh{grid, {}, {}, mesh->Explicit}, plane)
                             : PlaceSeedsOnPlane(context, grid, plane);
      if (seeds.Tuples == 0) {
        throw Error("The seed plane misses the data, which spans ", bridge::DescribeBounds(grid),
                    ". Move its Origin inside.");
      }
      return seeds;
    });
  }

private:
  const PlaneSeedsProperties& Properties;
};

} // namespace

std::unique_ptr<Filter> MakeFilter(PlaneSeedsProperties& properties) {
  return std::make_unique<PlaneSeedsFilter>(properties);
}

} // namespace cudaflow
