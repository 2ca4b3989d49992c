#include "Sampling/DistributedProbe.h"
#include "Sampling/InterpolateField.h"
#include "Sampling/InterpolationLaunch.h"
#include "Sampling/Resample.h"

namespace cudaflow {
namespace {

/// The columns are the mask, and then each field's values and any gradients.
void SampleBrick(Context& device, const ResampleJob& job, const ResidentData& brick,
                 const Positions& positions, Index count, const std::vector<void*>& columns) {
  const Probes probes{brick.Space.View<double>(job.Tolerance), brick.Space.Hidden(), positions};
  auto column = columns.begin();
  auto* valid = static_cast<std::int8_t*>(*column++);
  if (job.Fields.empty()) {
    Launch(device, count, MarkValidProbes{{probes.Space, probes.Hidden, {}}, positions, valid});
  }
  for (std::size_t f = 0; f < job.Fields.size(); ++f) {
    const SampleRequest& request = job.Fields[f];
    InterpolationLaunch launch{request.Method, request.Fill, {*column++, request.ValueType()}};
    launch.Gradients = {request.WithGradient ? *column++ : nullptr, request.DerivativeType()};
    launch.Valid = f == 0 ? valid : nullptr;
    launch.RunFastest(device, brick.Fields[f], probes, count);
  }
}

/// The job on one of this rank's blocks, if that has all of its lattice and fits the device. Images
/// over the same bounds are split alike, so this is usual, and no point has to travel.
std::optional<ResampleJob> JobAtHome(const Context& context, const ResampleJob& job,
                                     const Bricks& bricks) {
  const auto* lattice = std::get_if<Lattice>(&job.Destination);
  if (lattice == nullptr || Volume(lattice->Size) == 0) {
    return std::nullopt;
  }
  std::vector<Vec3d> corners(8);
  for (int corner = 0; corner < 8; ++corner) {
    const Vec3i node = CornerOf(Vec3i{}, lattice->Size - Vec3i{1, 1, 1}, corner);
    corners[corner] =
        Positions::On(*lattice, Offset(lattice->Size, node), job.Source.Geometry.Origin)[0];
  }
  const std::optional<DataSet> block = bricks.BlockRound(corners);
  if (!block || NeedsBricks(context, *block)) {
    return std::nullopt;
  }
  ResampleJob local = job;
  local.Source = block->Space;
  for (std::size_t f = 0; f < local.Fields.size(); ++f) {
    local.Fields[f].Source = block->Fields[f];
  }
  return local;
}

} // namespace

Resampled ResampleInBricks(Context& context, const ResampleJob& job, Index total) {
  Context host = Context::HostSideOf(context);
  std::vector<ArrayWriter> writers;
  writers.emplace_back(host, ScalarType::Int8, 1);
  for (const SampleRequest& request : job.Fields) {
    const int components = request.Source.Array.Components;
    writers.emplace_back(host, request.ValueType(), components);
    if (request.WithGradient) {
      writers.emplace_back(host, request.DerivativeType(), 3 * components);
    }
  }
  std::vector<std::size_t> tupleBytes;
  tupleBytes.reserve(writers.size());
  for (const ArrayWriter& writer : writers) {
    tupleBytes.push_back(writer.TupleBytes());
  }

  Bricks bricks(context, {job.Source, FieldsOf(job.Fields)}, job.Fields.size());
  DistributedProbe probe(context, bricks, tupleBytes,
                         [&](const auto&... question) { SampleBrick(context, job, question...); });
  if (const auto local = JobAtHome(context, job, bricks)) {
    probe.Finish();
    return Resample(context, *local);
  }
  for (ArrayWriter& writer : writers) {
    writer.Reserve(total);
  }
  const Vec3d& origin = job.Source.Geometry.Origin;
  const Index chunk = 8 * host.ChunkTuples; // each may page through the whole field
  for (Index first = 0; first < total; first += chunk) {
    context.ReportProgress(static_cast<double>(first) / static_cast<double>(total));
    const Index count = Min(chunk, total - first);
    std::vector<void*> columns;
    columns.reserve(writers.size());
    for (ArrayWriter& writer : writers) {
      columns.push_back(writer.BeginChunk(count).Data);
    }
    const auto* listed = std::get_if<ArrayView>(&job.Destination);
    probe.Ask(listed != nullptr ? Positions::Explicit(listed->Slice(first, count).Values, 3, origin)
                                : Positions::On(std::get<Lattice>(job.Destination), first, origin),
              count, columns);
    for (ArrayWriter& writer : writers) {
      writer.EndChunk();
    }
  }
  probe.Finish();

  auto writer = writers.begin();
  Resampled result{{}, {}, {}, writer++->Finish()};
  for (const SampleRequest& request : job.Fields) {
    result.Fields.push_back(writer++->Finish());
    result.Gradients.push_back(request.WithGradient ? writer++->Finish() : HostArray{});
    result.Tangents.emplace_back();
  }
  return result;
}

} // namespace cudaflow
