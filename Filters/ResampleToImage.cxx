#include "Bridge/Failure.h"
#include "Bridge/Geometry.h"
#include "Filter.h"
#include "Shared/Resampler.h"
#include "Shared/SamplingBounds.h"

#include <vtkAlgorithmOutput.h>
#include <vtkFieldData.h>
#include <vtkImageData.h>
#include <vtkStreamingDemandDrivenPipeline.h>

namespace cudaflow {
namespace {

using Pipeline = vtkStreamingDemandDrivenPipeline;

class ResampleToImageFilter final : public Filter {
public:
  explicit ResampleToImageFilter(const ResampleToImageProperties& properties)
      : Properties(properties) {}

  void RequestInformation(const Request& request) override {
    const SamplingRegion region = Region();
    Vec3i size = region.Spacing ? Vec3i{1, 1, 1} : region.Dimensions;
    if (region.Spacing) { // Execute meets the same failure, and reports it
      bridge::FailureOf(
          [&] { size = ImageOver(region, region.Bounds ? Box() : BoundsOfInput(request)).Size(); });
    }
    bridge::AnnounceImage(request.Output, size);
  }

  void RequestUpdateExtent(const Request& request) override {
    bridge::RequestHalo(request.Input());
  }

  void Execute(Update& update) override {
    Resampler resampler(update, {update, Properties, bridge::MeshUse::UnlessGrids, Boundary::Clamp},
                        Properties, {true});
    const Grid image = ImageOver(Region(), resampler.Source.Bounds());
    auto* output = vtkImageData::GetData(update.Output);
    bridge::SetExtentOfPiece(update.Output, output);
    const int* whole = update.Output->Get(Pipeline::WHOLE_EXTENT());
    if (image.Size() != MakeVec<3>([&](int a) { return whole[2 * a + 1] + 1; })) {
      update.Warn(
          "The input's bounds change with time, but an image keeps its number of points, so it "
          "does not fit them now. Turn off Use Input Bounds, and give bounds for all times.");
    }
    bridge::PlaceImage(image, output);
    update.Output->Set(vtkDataObject::ORIGIN(), output->GetOrigin(), 3);
    update.Output->Set(vtkDataObject::SPACING(), output->GetSpacing(), 3);
    output->GetFieldData()->PassData(resampler.Source.All.front().Outline()->GetFieldData());

    const Index valid = resampler.Sample(output);
    resampler.Report(update.Ranks.IsSerial()
                         ? bridge::SampleCounts{output->GetNumberOfPoints(), valid}
                         : bridge::CountAllPieces(update.Output, output, update.Ranks));
  }

private:
  SamplingRegion Region() const {
    SamplingRegion region = RegionOf(Properties);
    if (Properties.UseSamplingSpacing) {
      region.Spacing = MakeVec<3>([&](int a) { return Properties.SamplingSpacing[a]; });
    }
    return region;
  }

  /// VTK wants the output's extent before any data, and only the data knows its bounds for sure.
  static Box BoundsOfInput(const Request& request) {
    const std::unique_ptr<CommunicatorBackend> backend = bridge::GlobalBackend();
    Communicator comm(backend.get());
    if (backend) {
      request.Input()->Set(Pipeline::UPDATE_PIECE_NUMBER(), comm.Rank());
      request.Input()->Set(Pipeline::UPDATE_NUMBER_OF_PIECES(), comm.Size());
    }
    bridge::RequestWholeGrid(request.Input());
    bridge::RequestHalo(request.Input());
    request.Algorithm->GetInputAlgorithm()->Update(
        request.Algorithm->GetInputConnection(0, 0)->GetIndex());
    Box bounds;
    comm.RunCollectively([&] {
      bounds =
          bridge::InputGrids(request.InputData(), comm, {bridge::MeshUse::UnlessGrids}).Bounds();
    });
    return bounds;
  }

  const ResampleToImageProperties& Properties;
};

} // namespace

std::unique_ptr<Filter> MakeFilter(ResampleToImageProperties& properties) {
  return std::make_unique<ResampleToImageFilter>(properties);
}

} // namespace cudaflow
