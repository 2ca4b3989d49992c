#pragma once

#include "Field/ArrayWriter.h"
#include "Field/Resident.h"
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

  double TupleBytes() const {
    const std::size_t valueBytes = SizeOf(OutputType.value_or(Source.Array.Values.Type));
    return static_cast<double>(Source.Array.Components * valueBytes);
  }
};

/// Samples one field into one output array, a run of probes at a time.
class FieldSampler {
public:
  FieldSampler(Context& context, const Grid& grid, const SampleRequest& request)
      : FieldSampler(context, ResidentField(context, grid, request.Source), request) {}
  FieldSampler(Context& context, ResidentField source, const SampleRequest& request);

  /// `valid`, unless null, gets 1 for each probe that had data and 0 for the others.
  void Append(const Probes& probes, Index count, std::int8_t* valid = nullptr);

  ArrayWriter Writer;

private:
  Context* Owner;
  ResidentField Source;
  Interpolation Method;
  double Fill;
};

} // namespace cudaflow
