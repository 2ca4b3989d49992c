#include "Sampling/Resample.h"

#include "Field/ArrayWriter.h"
#include "Field/Conversions.h"
#include "Field/Ranges.h"
#include "Runtime/Launch.h"
#include "Runtime/Settings.h"
#include "Sampling/DistributedProbe.h"

#include <cstring>

namespace cudaflow {
namespace {

double OutputBytes(const ResampleJob& job) {
  std::size_t bytesPerPoint = 3; // the mask, and the blanking of points and cells
  for (const ArrayType& type : SampledTypes(job.Sources.front().Fields, job.Requests)) {
    bytesPerPoint += type.TupleBytes();
  }
  return static_cast<double>(bytesPerPoint) * CountPoints(job.Destination);
}

/// The logarithm of the mean side of a cell, rounded so that equal grids stay equal.
double Coarseness(const Grid& grid) {
  double logarithm = 0;
  for (const Axis& axis : grid.Axes) {
    logarithm += axis.IsFlat() ? 0 : std::log(std::abs(axis.Spacing)) / grid.Dimension();
  }
  return std::round(1e3 * logarithm);
}

/// One of this rank's blocks, if that has all of its lattice and fits the device. Images over the
/// same bounds are split alike, so this is usual, and no point has to travel.
std::optional<DataSet> BlockWithAll(const PointSet& destination, const Bricks& bricks) {
  const auto* lattice = std::get_if<Lattice>(&destination);
  if (bricks.IsWhole() || lattice == nullptr || Volume(lattice->Size) == 0) {
    return std::nullopt;
  }
  std::vector<Vec3d> corners(8);
  for (int corner = 0; corner < 8; ++corner) {
    const Vec3i node = CornerOf(Vec3i{}, lattice->Size - Vec3i{1, 1, 1}, corner);
    corners[corner] =
        Positions::On(*lattice, Offset(lattice->Size, node), bricks.Data().Geometry.Origin)[0];
  }
  return bricks.BlockRound(corners);
}

Resampled ResampleOne(Context& context, const ResampleJob& job, const PartitionedGrid& source) {
  std::vector<ArrayType> types = SampledTypes(source.Fields, job.Requests);
  types.push_back({ScalarType::Int8, 1});
  const auto sample = [&](const ResidentData& data, const Positions& positions, Index count,
                          const std::vector<void*>& arrays) {
    SampleFields(context, data, job.Requests,
                 job.Outside ? Tolerance{*job.Outside, 1e-12} : source.ProbeTolerance(), positions,
                 count, arrays.data(), static_cast<std::int8_t*>(arrays.back()));
  };
  Bricks bricks(context, source, source.Fields.size());
  DistributedProbe probe(context, bricks, types, sample);
  std::optional<ResidentData> own;
  if (const auto block = BlockWithAll(job.Destination, bricks)) {
    probe.Finish();
    own.emplace(context, *block);
  }

  Context home = own ? context : bricks.Home(context);
  const auto total = static_cast<Index>(CountPoints(job.Destination));
  ArrayWriters writers(home, types);
  // An image can be the next filter's field.
  writers.Reserve(total, std::holds_alternative<Lattice>(job.Destination));
  // Each chunk may page through the whole field.
  const Index chunk = home.Budget.ChunkTuples * (own || bricks.IsWhole() ? 1 : 8);
  for (Index first = 0; first < total; first += chunk) {
    context.GetProgress().Report(static_cast<double>(first) / static_cast<double>(total));
    const Index count = Min(chunk, total - first);
    const ResidentPositions positions(home, job.Destination, first, count, source.Geometry.Origin);
    own ? sample(*own, positions.View, count, writers.BeginChunk(count))
        : probe.Ask(positions.View, count, writers.BeginChunk(count));
    writers.EndChunk();
  }
  if (!own) {
    probe.Finish();
  }
  Resampled result{writers.Finish(), {}};
  result.Valid = std::move(result.Arrays.back());
  result.Arrays.pop_back();
  return result;
}

/// Where `result` has no data, it takes the other's samples.
void FillGaps(Context& context, Resampled& result, const Resampled& other) {
  const auto* had = result.Valid.As<const std::int8_t>();
  const auto* has = other.Valid.As<const std::int8_t>();
  const auto fill = [&](HostArray& array, const HostArray& from) {
    const std::size_t bytes = array.View().TupleBytes();
    CpuExecutor{context}(array.Tuples, [&](Index i) {
      if (has[i] > had[i]) {
        std::memcpy(array.As<char>() + i * bytes, from.As<char>() + i * bytes, bytes);
      }
    });
    array.DeviceCopy = nullptr;
    array.Ranges = {};
    MeasureRangesOnHost(context, array);
  };
  for (std::size_t a = 0; a < result.Arrays.size(); ++a) {
    fill(result.Arrays[a], other.Arrays[a]);
  }
  fill(result.Valid, other.Valid);
}

} // namespace

Index Resampled::CountValid(Context& context) const {
  if (Valid.Tuples == 0 || Valid.Ranges.Components[0].Low == 1) {
    return Valid.Tuples;
  }
  Context reader = Valid.View().OnGpu ? context : context.OnHost();
  return Launch(reader, Valid.Tuples, SumFlags{Valid.View().Values.As<std::int8_t>()}).Value;
}

Resampled Resample(Context& context, const ResampleJob& job) {
  const ProfilerRange range("Resample");
  const auto purpose = [&] { return Concat("Sampling ", CountPoints(job.Destination), " points"); };
  host_pool::RequireRoom(OutputBytes(job), purpose, "Sample fewer points or fewer arrays.");
  std::multimap<double, const PartitionedGrid*> finestFirst;
  for (const PartitionedGrid& source : job.Sources) {
    source.Geometry.Validate();
    finestFirst.emplace(Coarseness(source.Geometry), &source);
  }
  Resampled result;
  const auto count = static_cast<double>(job.Sources.size());
  int done = 0;
  for (const auto& [coarseness, source] : finestFirst) {
    const ProgressRange share(context.GetProgress(), done / count, (done + 1) / count);
    if (done++ == 0) {
      result = ResampleOne(context, job, *source);
    } else {
      FillGaps(context, result, ResampleOne(context, job, *source));
    }
  }
  return result;
}

CostEstimate EstimateCost(const ResampleJob& job) {
  const PartitionedGrid& source = job.Sources.front();
  const auto* points = std::get_if<ArrayView>(&job.Destination);
  const double count = CountPoints(job.Destination);
  double samples = 0;
  for (const SampleRequest& request : job.Requests) {
    samples += count * RelativeCost(request.Method);
  }
  CostEstimate work;
  // Explicit points may jump about, and then wait for memory.
  work.CpuThreadSeconds = samples * (points != nullptr ? 70e-9 : 20e-9);
  work.Parallelism = count / (!source.Explicit ? 8192 : points != nullptr ? 16 : 1024);
  const MemoryBudget budget(Gpu::IfOpen(GetSettings().GpuIndex));
  work.GpuKernelSeconds =
      samples * 0.1e-9 + count / static_cast<double>(budget.ChunkTuples) * 50e-6;
  if (source.Explicit) {
    const double search = count * source.Explicit->RelativeCost * (points != nullptr ? 10 : 1);
    work.CpuThreadSeconds += search * 300e-9;
    work.GpuKernelSeconds += search * 0.5e-9;
  }
  work.BusBytes = OutputBytes(job) + source.BytesToUpload() +
                  (points != nullptr ? static_cast<double>(points->Bytes()) : 0);
  if (NeedsPaging(source, source.Fields.size()) ||
      (source.IsDistributed && !source.Explicit && points != nullptr)) {
    // The host must sort the points by brick.
    work.GpuKernelSeconds += 1e-3 + count * (3e-9 + 100e-9 / CpuThreads());
  }
  return source.WithCostOfMesh(work.Times(static_cast<double>(job.Sources.size())));
}

} // namespace cudaflow
