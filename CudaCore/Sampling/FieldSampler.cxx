#include "Sampling/FieldSampler.h"

namespace cudaflow {

FieldSampler::FieldSampler(Context& context, ResidentField source, const SampleRequest& request)
    : Writer(context, request.OutputType.value_or(request.Source.Array.Values.Type),
             request.Source.Array.Components),
      Owner(&context), Source(std::move(source)), Method(request.Method), Fill(request.Fill) {}

void FieldSampler::Append(const Probes& probes, Index count, std::int8_t* valid) {
  const AnyOutput output = Writer.BeginPiece(count);
  Source.WithVoxels(*Owner, [&](const auto& run, auto voxels) {
    run(count,
        SampleField<decltype(voxels)>{probes, voxels, Source.At(), Method, Fill, output, valid});
  });
  Writer.EndPiece();
}

} // namespace cudaflow
