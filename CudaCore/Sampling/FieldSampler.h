#pragma once

#include "Field/ArrayWriter.h"
#include "Field/ResidentField.h"
#include "Sampling/SampleKernels.h"

#include <optional>

namespace cudaflow {

struct SampleRequest {
  Field Source;
  Interpolation Method = Interpolation::Linear;
  /// The value where there is no data.
  double Fill = 0;
  /// Float32 or Float64; the source's type unless set.
  std::optional<ScalarType> OutputType{};
  /// Whether to add the interpolant's derivatives: three for each component.
  bool WithGradient = false;
  /// The forward-mode derivative of the source's values, in any type, to be carried through.
  std::optional<ArrayView> Tangent{};

  ScalarType ValueType() const { return OutputType.value_or(Source.Array.Values.Type); }
  ScalarType DerivativeType() const {
    return ValueType() == ScalarType::Float32 ? ScalarType::Float32 : ScalarType::Float64;
  }

  double TupleBytes() const {
    const std::size_t derivatives = (WithGradient ? 3 : 0) + (Tangent ? 1 : 0);
    return static_cast<double>(Source.Array.Components *
                               (SizeOf(ValueType()) + derivatives * SizeOf(DerivativeType())));
  }
};

/// The fields of some requests, after any that are given.
inline std::vector<Field> FieldsOf(const std::vector<SampleRequest>& requests,
                                   std::vector<Field> fields = {}) {
  for (const SampleRequest& request : requests) {
    fields.push_back(request.Source);
  }
  return fields;
}

/// Samples one field into its output arrays, a run of probes at a time.
class FieldSampler {
public:
  FieldSampler(Context& context, const Grid& grid, const SampleRequest& request);

  /// Those of the three below that the request asks for.
  std::vector<ArrayWriter*> Writers();

  /// `valid`, unless null, gets 1 for each probe that had data and 0 for the others.
  /// `probeTangents`, unless null, are the forward-mode derivatives of their world positions.
  void Append(const Probes& probes, Index count, std::int8_t* valid = nullptr,
              const AnyValues& probeTangents = {});

  ArrayWriter Values;
  ArrayWriter Gradients;
  ArrayWriter Tangents;

private:
  Context* Owner;
  SampleRequest Request;
  ResidentField Source;
  ResidentArray SourceTangents;
};

} // namespace cudaflow
