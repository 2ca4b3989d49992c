#include "Sampling/FieldSampler.h"

#include "Sampling/InterpolationLaunch.h"

namespace cudaflow {

FieldSampler::FieldSampler(Context& context, ResidentField source, const SampleRequest& request)
    : Values(context, request.ValueType(), request.Source.Array.Components),
      Gradients(context, request.DerivativeType(), 3 * request.Source.Array.Components),
      Tangents(context, request.DerivativeType(), request.Source.Array.Components), Owner(&context),
      Request(request), Source(std::move(source)) {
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

bool FieldSampler::HasFastKernel(const Probes& probes) const {
  const bool isSimple =
      Request.Method == Interpolation::Linear || Request.Method == Interpolation::Nearest;
  return !Request.WithGradient && !Request.Tangent && probes.Points.In == Frame::World &&
         (Source.At() == Centring::Cells || (isSimple && !probes.Space.InterpolatesInLogarithm()));
}

void FieldSampler::Append(const Probes& probes, Index count, std::int8_t* valid,
                          const AnyValues& probeTangents) {
  const AnyOutput values = Values.BeginPiece(count);
  if (HasFastKernel(probes)) {
    Source.WithVoxels(*Owner, [&](const auto& run, auto voxels) {
      run(count, SampleField<decltype(voxels)>{probes, voxels, Source.At(), Request.Method,
                                               Request.Fill, values, valid});
    });
  } else {
    InterpolationLaunch{Request.Method,
                        Request.Fill,
                        values,
                        Request.WithGradient ? Gradients.BeginPiece(count) : AnyOutput{},
                        Request.Tangent ? Tangents.BeginPiece(count) : AnyOutput{},
                        SourceTangents.Values(),
                        probeTangents,
                        valid}
        .Run(*Owner, Source, probes, count);
  }
  for (ArrayWriter* writer : Writers()) {
    writer->EndPiece();
  }
}

} // namespace cudaflow
