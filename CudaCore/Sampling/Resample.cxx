#include "Sampling/Resample.h"

#include "Field/Ranges.h"
#include "Partition/Bricks.h"
#include "Sampling/InterpolateField.h"

#include <algorithm>
#include <cstring>

namespace cudaflow {
namespace {

/// In double, as a request can overflow any integer.
double CountPoints(const ResampleJob& job) {
  if (const auto* lattice = std::get_if<Lattice>(&job.Destination)) {
    return 1.0 * lattice->Size[0] * lattice->Size[1] * lattice->Size[2];
  }
  return static_cast<double>(std::get<ArrayView>(job.Destination).Tuples);
}

double OutputBytes(const ResampleJob& job) {
  double bytesPerPoint = 3; // the mask, and the blanking of points and cells
  for (const SampleRequest& field : job.Fields) {
    bytesPerPoint += field.TupleBytes();
  }
  return bytesPerPoint * CountPoints(job);
}

} // namespace

Index Resampled::CountValid(Context& context) const {
  if (Valid.Tuples == 0 || Valid.Ranges.Components[0].Low == 1) {
    return Valid.Tuples;
  }
  const auto* flags = Valid.As<const std::int8_t>();
  return CpuExecutor{context}(Valid.Tuples, [=](Index i) { return Sum<Index>{flags[i]}; }).Value;
}

void Resampled::FillGapsFrom(Context& context, const Resampled& other) {
  const auto* had = Valid.As<const std::int8_t>();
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
  for (std::size_t f = 0; f < Fields.size(); ++f) {
    fill(Fields[f], other.Fields[f]);
    fill(Gradients[f], other.Gradients[f]);
  }
  fill(Valid, other.Valid);
}

Resampled Resample(Context& context, const ResampleJob& job) {
  const ProfilerRange range("Resample");
  host_pool::RequireRoom(OutputBytes(job), Concat("Sampling ", CountPoints(job), " points"),
                         "Sample fewer points or fewer arrays.");
  const auto total = static_cast<Index>(CountPoints(job));
  const bool isPlain = job.DestinationFrame == Frame::World &&
                       std::none_of(job.Fields.begin(), job.Fields.end(),
                                    [](const SampleRequest& field) { return field.Tangent; });
  if (isPlain && NeedsBricks(context, {job.Source, FieldsOf(job.Fields)})) {
    return ResampleInBricks(context, job, total);
  }
  if (job.Source.Split) {
    throw Error("A grid that is split can be sampled only at world positions, with no tangents.");
  }
  const auto* lattice = std::get_if<Lattice>(&job.Destination);
  const Grid& geometry = job.Source.Geometry;
  const ResidentMesh grid(context, job.Source);

  const auto reserve = [&](ArrayWriter& writer) {
    if (lattice != nullptr) {
      writer.ReserveAndKeepOnDevice(total); // an image can be the next filter's field
    } else {
      writer.Reserve(total);
    }
  };
  ArrayWriter valid(context, ScalarType::Int8, 1);
  reserve(valid);
  std::vector<FieldSampler> samplers;
  samplers.reserve(job.Fields.size());
  for (const SampleRequest& field : job.Fields) {
    for (ArrayWriter* writer : samplers.emplace_back(context, geometry, field).Writers()) {
      reserve(*writer);
    }
  }

  if (const auto& moves = job.DestinationTangents;
      moves && (moves->Tuples != total || moves->Components != 3)) {
    throw Error("The destination's tangents must be one vector for each of its points.");
  }
  const Vec3d origin = job.DestinationFrame == Frame::World ? geometry.Origin : Vec3d{};
  Probes probes{grid.View<double>(job.Tolerance), grid.Hidden(), {}};
  for (Index first = 0; first < total; first += context.ChunkTuples) {
    context.ReportProgress(static_cast<double>(first) / static_cast<double>(total));
    const Index count = Min(context.ChunkTuples, total - first);
    ResidentArray points;
    if (lattice != nullptr) {
      probes.Points = Positions::On(*lattice, first, origin);
    } else {
      points = ResidentArray(context, std::get<ArrayView>(job.Destination).Slice(first, count));
      probes.Points = Positions::Explicit(points.Values(), 3, origin);
    }
    probes.Points.In = job.DestinationFrame;
    const ResidentArray moves =
        job.DestinationTangents
            ? ResidentArray(context, job.DestinationTangents->Slice(first, count))
            : ResidentArray();
    auto* mask = valid.BeginChunk(count).As<std::int8_t>();
    if (samplers.empty()) {
      Launch(context, count,
             MarkValidProbes{{probes.Space, probes.Hidden, {}}, probes.Points, mask});
    }
    for (FieldSampler& sampler : samplers) {
      sampler.Append(probes, count, &sampler == samplers.data() ? mask : nullptr, moves.Values());
    }
    valid.EndChunk();
  }

  Resampled result{{}, {}, {}, valid.Finish()};
  for (FieldSampler& sampler : samplers) {
    result.Fields.push_back(sampler.Values.Finish());
    result.Gradients.push_back(sampler.Gradients.Finish());
    result.Tangents.push_back(sampler.Tangents.Finish());
  }
  return result;
}

CostEstimate EstimateCost(const ResampleJob& job) {
  const auto* points = std::get_if<ArrayView>(&job.Destination);
  double samples = 0;
  for (const SampleRequest& field : job.Fields) {
    samples += CountPoints(job) * RelativeCost(field.Method);
  }
  CostEstimate work;
  // Listed points may jump about, and then wait for memory.
  work.CpuThreadSeconds = samples * (points != nullptr ? 100e-9 : 30e-9);
  work.GpuKernelSeconds = samples * 0.1e-9;
  work.BusBytes = OutputBytes(job) + (points != nullptr ? static_cast<double>(points->Bytes()) : 0);
  for (const SampleRequest& field : job.Fields) {
    work.BusBytes += BytesToUpload(field.Source.Array);
  }
  const bool staysAtHome = job.Source.Split && points == nullptr;
  if (!staysAtHome && GpuWouldNeedBricks({job.Source, FieldsOf(job.Fields)})) {
    // The host must sort the points by brick.
    work.GpuKernelSeconds += CountPoints(job) * (3e-9 + 100e-9 / CpuThreads());
  }
  return work;
}

} // namespace cudaflow
