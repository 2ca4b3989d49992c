#include "Analyses/CellSeeds.h"
#include "Bridge/Blanking.h"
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
      const bridge::PartitionedDataset& input = grids.One();
      const Grid grid = input.Geometry();
      SeedScatter scatter{Properties.NumberOfPoints,
                          static_cast<std::uint64_t>(Properties.RandomSeed)};
      scatter.InMask = {Properties.MaskThreshold, Properties.InvertMask};
      vtkInformation* choice = update.Algorithm->GetInputArrayInformation(0);
      const bool hasMask = bridge::IsChosen(choice);
      if (hasMask) {
        bridge::FindFillValues(grids, {bridge::ProducerOf(update.Input())}, update.Ranks,
                               update.Monitor, update.Importer);
      }
      const auto maskOn = [&](vtkDataSet* data) {
        return bridge::FindChosenScalars(data, choice, "Mask");
      };
      HostArray seeds;
      if (input.Joined) {
        const auto blankingOf = [&](vtkDataSet* piece) {
          return bridge::BlankingOf(piece, bridge::BlankCellBits, update.Importer, maskOn(piece),
                                    scatter.InMask);
        };
        const auto noFields = [](vtkDataSet* /*data*/) { return std::vector<Field>(); };
        seeds = ScatterSeeds(
            context, input.Import(grid, noFields, blankingOf, update.Importer).Pieces[0].Space,
            scatter);
      } else {
        const auto fieldsOf = [&](vtkDataSet* data) {
          return std::vector<Field>{
              {update.Importer.OnHost(update.Importer.View(maskOn(data).Array)), maskOn(data).At}};
        };
        if (hasMask) {
          scatter.Mask = input.Import(
              grid, fieldsOf, [](vtkDataSet* /*piece*/) { return Mesh(); }, update.Importer);
        }
        seeds = ScatterSeeds(context, grid, scatter);
      }
      if (seeds.Tuples == 0 && !hasMask) {
        throw Error("There is nowhere to put seeds: all of the mesh's cells are blanked or "
                    "collapsed. Check the reader.");
      }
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
