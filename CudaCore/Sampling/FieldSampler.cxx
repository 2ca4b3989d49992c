#include "Sampling/FieldSampler.h"

#include "Sampling/InterpolationLaunch.h"

namespace cudaflow {

FieldSampler::FieldSampler(Context& context, const Grid& grid, const SampleRequest& request)
    : Values(context, request.ValueType(), request.Source.Array.Components),
      Gradients(context, request.DerivativeType(), 3 * request.Source.Array.Components),
      Tangents(context, request.DerivativeType(), request.Source.Array.Components), Owner(&context),
      Request(request), Source(context, grid, request.Source) {
  if (const auto& tangent = request.Tangent) {
    const ArrayView& array = request.Source.Array;
    if (tangent->Tuples != array.Tuples || tangent->Components != array.Components) {
      throw Error("A tangent field must have the tuples and the components of its field.");
    }
    SourceTangents = ResidentArray(context, *tangent);
  }
}

std::vector<ArrayWriter*> FieldSampler::Writers() {
  std::vector writers{&Values};
  if (Request.WithGradient) {
    writers.push_back(&Gradients);
  }
  if (Request.Tangent) {
    writers.push_back(&Tangents);
  }
  return writers;
}

void FieldSampler::Append(const Probes& probes, Index count, std::int8_t* valid,
                          const AnyValues& probeTangents) {
  InterpolationLaunch{Request.Method,
                      Request.Fill,
                      Values.BeginChunk(count),
                      Request.WithGradient ? Gradients.BeginChunk(count) : AnyOutput{},
                      Request.Tangent ? Tangents.BeginChunk(count) : AnyOutput{},
                      SourceTangents.Values(),
                      probeTangents,
                      valid}
      .RunFastest(*Owner, Source, probes, count);
  for (ArrayWriter* writer : Writers()) {
    writer->EndChunk();
  }
}

} // namespace cudaflow
