#include "vtkCudaResampler.h"

#include "Bridge/ArrayExport.h"
#include "Bridge/Attributes.h"
#include "Bridge/Blanking.h"
#include "Bridge/Geometry.h"
#include "Bridge/PartitionedDataset.h"
#include "Bridge/Ranks.h"
#include "Bridge/Selection.h"
#include "Sampling/Resample.h"

#include <vtkImageData.h>
#include <vtkPointData.h>

#include <algorithm>

using namespace cudaflow;

namespace {

constexpr const char* MaskName = "vtkValidPointMask";

/// Where blocks overlap, as the levels of AMR do, the finest knows best. Equals keep their order.
void PutFinestFirst(std::vector<ResampleJob>& jobs) {
  const auto coarseness = [](const ResampleJob& job) {
    double logarithm = 0; // of the mean side of a cell
    for (const Axis& axis : job.Source.Geometry.Axes) {
      logarithm +=
          axis.IsFlat() ? 0 : std::log(std::abs(axis.Spacing)) / job.Source.Geometry.Dimension();
    }
    return std::round(1e3 * logarithm);
  };
  std::stable_sort(jobs.begin(), jobs.end(), [&](const ResampleJob& a, const ResampleJob& b) {
    return coarseness(a) < coarseness(b);
  });
}

void TakeNearestScalars(vtkDataSet* source, bridge::SampledArrays& arrays) {
  vtkDataArray* scalars = source->GetPointData()->GetScalars();
  if (scalars == nullptr || scalars->GetNumberOfComponents() != 1) {
    throw Error("Categorical Data needs active point scalars of 1 component, and the source has "
                "none. Turn it off, or make the category array the active scalars.");
  }
  for (auto& entry : arrays.Entries) {
    entry.Method = entry.Array == scalars ? Interpolation::Nearest : entry.Method;
  }
}

} // namespace

void vtkCudaResampler::AddArray(const char* name) {
  this->Arrays.emplace_back(name != nullptr ? name : "");
  this->Modified();
}

void vtkCudaResampler::ClearArrays() {
  if (!this->Arrays.empty()) {
    this->Arrays.clear();
    this->Modified();
  }
}

bridge::SampledArrays vtkCudaResampler::ArraysOf(vtkDataSet* source, const Options& options) {
  bridge::SampledArrays arrays;
  arrays.AddAll(source, Association::Points, this->Arrays);
  arrays.AddAll(source, Association::Cells, this->Arrays);
  for (const std::string& name : this->Arrays) {
    if (!arrays.Has(name)) {
      throw Error("The array \"", name,
                  "\" chosen under Arrays is not one that can be sampled here; choose others. ",
                  bridge::ListArrays(source));
    }
  }
  arrays.Remove(MaskName);
  arrays.SortByName();
  arrays.InterpolateBy(static_cast<cudaflow::Interpolation>(this->GetInterpolation()));
  this->WarnOfUnsupportedArrays(arrays.Unsupported);
  for (auto& entry : arrays.Entries) {
    const bool real = IsReal(this->Importer().View(entry.Array).Values.Type);
    entry.Fill = real && options.FillRealsWithNaN ? NaN : this->FillValue;

    entry.WithGradient = this->ComputeGradient && entry.At == Association::Points;
  }
  if (this->ComputeGradient && !arrays.Entries.empty() &&
      arrays.Entries.front().At == Association::Cells) {
    this->Warn("There is no gradient, because cell arrays are constant in each cell. Apply Cell "
               "Data to Point Data first.");
  }
  if (options.Categorical) {
    TakeNearestScalars(source, arrays);
  }
  return arrays;
}

ResampleJob vtkCudaResampler::JobFor(const bridge::PartitionedDataset& dataset,
                                     const Options& options) {
  vtkDataSet* source = dataset.Data();
  const bridge::SampledArrays arrays = this->ArraysOf(source, options);
  Grid grid = this->GridOf(source, CLAMP);
  if (!arrays.Entries.empty() && arrays.Entries.front().At == Association::Cells) {
    grid.ClosePeriodsAtLastPoint(); // point arrays sort first, so there is none
  } else if (!arrays.Entries.empty() && arrays.Entries.back().At == Association::Cells &&
             std::any_of(grid.Axes.begin(), grid.Axes.end(), [](const Axis& axis) {
               return axis.IsPeriodic() && axis.Ends == Boundary::Periodic;
             })) {
    this->Warn("Periodic adds a cell across the seam for the point arrays, and the cell arrays "
               "have no value for it, so their last one is repeated. Choose one kind under Arrays, "
               "or use Periodic With Repeated End.");
  }
  ResampleJob job;
  // The axes of a table have different units, and a long cell must not blur the ends of a short
  // one.
  const double cell =
      source->IsA("vtkImageData") != 0 ? grid.CellDiagonal() : grid.SmallestCellSide();
  job.Tolerance = options.Tolerance < 0 ? 1e-3 * cell : options.Tolerance;
  job.Source =
      this->DomainOf(source, std::move(grid),
                     bridge::BlankCellBits | vtkDataSetAttributes::DUPLICATECELL, this->Importer());
  job.Fields = arrays.Requests(this->Importer());
  job.Source.Split = dataset.Split([&](vtkDataSet* piece) {
    return DataSet{
        this->DomainOf(piece, this->GridOf(piece, CLAMP), bridge::BlankCellBits, this->Importer()),
        FieldsOf(this->ArraysOf(piece, options).Requests(this->Importer()))};
  });
  return job;
}

vtkIdType vtkCudaResampler::Sample(const bridge::Grids& source, const Options& options,
                                   vtkDataSet* output) {
  if (this->GetBoundaryX() != OPEN || this->GetBoundaryY() != OPEN ||
      this->GetBoundaryZ() != OPEN) {
    source.One(); // which of several would go on beyond its faces?
  }
  const bridge::SampledArrays arrays = this->ArraysOf(source.All.front().Data(), options);
  decltype(ResampleJob::Destination) destination;
  if (auto* image = vtkImageData::SafeDownCast(output)) {
    destination = bridge::LatticeOf(image);
  } else {
    destination = bridge::PointsOf(output, this->Importer());
  }
  std::vector<ResampleJob> jobs;
  jobs.reserve(source.All.size());
  for (const bridge::PartitionedDataset& grid : source.All) {
    jobs.emplace_back(this->JobFor(grid, options)).Destination = destination;
  }

  PutFinestFirst(jobs);

  vtkIdType withData = 0;
  this->RunOnDevice(
      EstimateCost(jobs.front()).Times(static_cast<double>(jobs.size()) * this->Ranks().Size()),
      [&](Context& context) {
        Resampled samples;
        for (std::size_t j = 0; j < jobs.size(); ++j) {
          const auto count = static_cast<double>(jobs.size());
          const ScopedShare share(context, static_cast<double>(j) / count,
                                  static_cast<double>(j + 1) / count);
          if (j == 0) {
            samples = Resample(context, jobs[j]);
          } else {
            samples.FillGapsFrom(context, Resample(context, jobs[j]));
          }
        }
        const ScopedPhase phase(context, Phase::Assembly);
        withData = samples.CountValid(context);
        vtkPointData* pointData = output->GetPointData();
        arrays.Export(std::move(samples.Fields), pointData);
        arrays.ExportGradients(std::move(samples.Gradients), pointData);
        const auto* valid = samples.Valid.As<const std::int8_t>();
        const bool allValid = withData == samples.Valid.Tuples;
        pointData->AddArray(bridge::Export(std::move(samples.Valid), MaskName, VTK_CHAR));
        if (options.Blank) {
          bridge::BlankInvalid(context, allValid ? nullptr : valid, output);
        }
      });
  return withData;
}

void vtkCudaResampler::ReportSamples(const bridge::Grids& source,
                                     const bridge::SampleCounts& counts) {
  const auto [points, valid] = counts;
  this->Report("Points", FormatCount(points));
  this->Report("Without data", FormatCount(points - valid));
  if (points == 0) {
    this->Warn("The output is empty, because there are no points to sample at.");
  } else if (valid == 0) {
    this->Warn(Concat(
        "None of the ", points,
        " sample points has data. They are blanked, masked or outside the source, which spans ",
        bridge::DescribeBounds(source.Bounds()), '.'));
  }
}

void vtkCudaResampler::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "FillValue: " << this->FillValue << "\n";
  os << indent << "ComputeGradient: " << this->ComputeGradient << "\n";
  os << indent << "Arrays:";
  for (const std::string& name : this->Arrays) {
    os << " " << name;
  }
  os << "\n";
}
