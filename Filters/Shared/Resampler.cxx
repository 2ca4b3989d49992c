#include "Shared/Resampler.h"

#include "Bridge/ArrayExport.h"
#include "Bridge/Blanking.h"
#include "Bridge/Geometry.h"

#include <vtkImageData.h>
#include <vtkPointData.h>

namespace cudaflow {
namespace {

constexpr const char* MaskName = "vtkValidPointMask";

void TakeNearestScalars(vtkDataSet* source, bridge::SampledArrays& arrays) {
  vtkDataArray* scalars = source->GetPointData()->GetScalars();
  if (scalars == nullptr || scalars->GetNumberOfComponents() != 1) {
    throw Error("Categorical Data needs active point scalars of 1 component, and the source has "
                "none. Turn it off, or make the category array the active scalars.");
  }
  for (auto& entry : arrays.Entries) {
    entry.Request.Method = entry.Array == scalars ? Interpolation::Nearest : entry.Request.Method;
  }
}

} // namespace

Resampler::Resampler(Update& update, const GridReader& reader, const SamplingProperties& properties,
                     const Options& options)
    : Source(reader.Open()), Run(update), Properties(properties), Chosen(options),
      Arrays(ArraysOn(Source.All.front().Outline())), Job{{},
                                                          Arrays.Requests(),
                                                          {},
                                                          options.Tolerance} {
  const Grid first = reader.GeometryOf(Source.All.front());
  const auto anyAxis = [&](const auto& test) {
    return std::any_of(first.Axes.begin(), first.Axes.end(), test);
  };
  if (anyAxis([](const Axis& axis) { return axis.Ends != Boundary::Open; })) {
    Source.One(); // which of several would go on beyond its faces?
  }
  if (options.SnapsToMesh && Source.All.front().Joined) {
    Job.Outside = Infinity;
  }
  update.Warn(Arrays.Warning());
  // Point arrays sort first.
  const bool allOnCells =
      !Arrays.Entries.empty() && Arrays.Entries.front().At == Association::Cells;
  const bool anyOnCells = !Arrays.Entries.empty() && Arrays.Entries.back().At == Association::Cells;
  if (allOnCells && properties.ComputeGradient) {
    update.Warn("There is no gradient, because cell arrays are constant in each cell. Apply Cell "
                "Data to Point Data first.");
  }
  if (anyOnCells && !allOnCells && anyAxis([](const Axis& axis) {
        return axis.IsPeriodic() && axis.Ends == Boundary::Periodic;
      })) {
    update.Warn(
        "Periodic adds a cell across the seam for the point arrays, and the cell arrays "
        "have no value for it, so their last one is repeated. Choose one kind under Arrays, "
        "or use Periodic With Repeated End.");
  }
  for (const bridge::PartitionedDataset& grid : Source.All) {
    // As in vtkProbeFilter. Among several pieces, another one owns such a cell.
    const int ghosts = grid.IsOnePiece() ? vtkDataSetAttributes::DUPLICATECELL : 0;
    Job.Sources.push_back(reader.Import(
        grid, allOnCells ? Association::Cells : Association::Points,
        [&](vtkDataSet* data) {
          return data == Source.All.front().Outline() ? Arrays.Import(update.Importer)
                                                      : ArraysOn(data).Import(update.Importer);
        },
        bridge::BlankCellBits | ghosts, update.Importer));
  }
}

bridge::SampledArrays Resampler::ArraysOn(vtkDataSet* data) const {
  bridge::SampledArrays arrays;
  arrays.AddAll(data, Association::Points, Properties.Arrays);
  arrays.AddAll(data, Association::Cells, Properties.Arrays);
  for (const std::string& name : Properties.Arrays) {
    if (!arrays.Has(name)) {
      throw Error("The array \"", name,
                  "\" chosen under Arrays is not one that can be sampled here; choose others. ",
                  bridge::ListArrays(data));
    }
  }
  arrays.Remove(MaskName);
  arrays.SortByName();
  arrays.InterpolateBy(static_cast<Interpolation>(Properties.Interpolation));
  for (auto& entry : arrays.Entries) {
    const bool real = IsReal(Run.Importer.View(entry.Array).Values.Type);
    entry.Request.Fill = real && Chosen.FillsRealsWithNaN ? NaN : Properties.FillValue;
    entry.Request.WithGradient = Properties.ComputeGradient && entry.At == Association::Points;
  }
  if (Chosen.Categorical) {
    TakeNearestScalars(data, arrays);
  }
  return arrays;
}

Index Resampler::Sample(vtkDataSet* output) {
  auto* image = vtkImageData::SafeDownCast(output);
  Job.Destination = image != nullptr ? PointSet(bridge::LatticeOf(image))
                                     : bridge::PointsOf(output, Run.Importer);
  Index withData = 0;
  Run.RunOnDevice(EstimateCost(Job).Times(Run.Ranks.Size()), [&](Context& context) {
    Resampled samples = Resample(context, Job);
    const ScopedPhase phase(context.GetProfile(), Phase::Assembly);
    withData = samples.CountValid(context);
    Arrays.Export(std::move(samples.Arrays), output->GetPointData());
    const auto* valid = samples.Valid.As<const std::int8_t>();
    const bool allValid = withData == samples.Valid.Tuples;
    output->GetPointData()->AddArray(bridge::Export(std::move(samples.Valid), MaskName, VTK_CHAR));
    if (Chosen.BlanksInvalidPoints && !context.KeepsResultsOnGpu) { // which no VTK will see
      bridge::BlankInvalid(context, allValid ? nullptr : valid, output);
    }
  });
  return withData;
}

void Resampler::Report(const bridge::SampleCounts& counts) {
  const auto [points, valid] = counts;
  Run.ReportCount("Points", points);
  Run.ReportCount("Without data", points - valid);
  if (points == 0) {
    Run.Warn("The output is empty, because there are no points to sample at.");
  } else if (valid == 0) {
    Run.Warn(Concat(
        "None of the ", points,
        " sample points has data. They are blanked, masked or outside the source, which spans ",
        bridge::DescribeBounds(Source.Bounds()), '.'));
  }
}

} // namespace cudaflow
