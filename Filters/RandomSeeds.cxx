#include "Bridge/FillValues.h"
#include "Bridge/Fluid.h"
#include "Filter.h"
#include "Shared/Seeds.h"

namespace cudaflow {
namespace {

class RandomSeedsFilter final : public Filter {
public:
  explicit RandomSeedsFilter(const RandomSeedsProperties& properties) : Properties(properties) {}

  void Execute(Update& update) override {
    PlaceSeeds(update, [&](Context& context, const bridge::InputGrids& grids) {
      const Grid grid = bridge::GridOf(grids.One().Outline());
      SeedScatter scatter{Properties.NumberOfPoints,
                          static_cast<std::uint64_t>(Properties.RandomSeed)};
      scatter.InMask = {Properties.MaskThreshold, Properties.InvertMask};
      if (vtkInformation* choice = update.Algorithm->GetInputArrayInformation(0);
          bridge::IsChosen(choice)) {
        bridge::FindFillValues(grids, {bridge::ProducerOf(update.Input())}, update.Ranks,
                               update.Monitor, update.Importer);
        const auto maskOn = [&](vtkDataSet* data) {
          const bridge::ChosenArray mask = bridge::FindChosenScalars(data, choice, "Mask");
          return std::vector<Field>{{update.Importer.View(mask.Array), mask.At}};
        };
        scatter.Mask =
            grids.One().Import(grid, maskOn, [](vtkDataSet* /*piece*/) { return Mesh(); });
      }
      HostArray seeds = ScatterSeeds(context, grid, scatter);
      if (seeds.Tuples == 0) {
        throw Error(
            "There is nowhere to put seeds: the mask is not ", bridge::Describe(scatter.InMask),
            " throughout any cell. Change Mask Threshold or Invert Mask, or choose another Mask.");
      }
      return seeds;
    });
  }

private:
  const RandomSeedsProperties& Properties;
};

} // namespace

std::unique_ptr<Filter> MakeFilter(RandomSeedsProperties& properties) {
  return std::make_unique<RandomSeedsFilter>(properties);
}

} // namespace cudaflow
