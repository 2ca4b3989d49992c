#pragma once

#include "Field/ResidentField.h"
#include "Field/Taps.h"
#include "Sampling/Positions.h"

#include <optional>

namespace cudaflow {

/// How a field is to be sampled. A list of requests is for the last fields of some data.
struct SampleRequest {
  ArrayType ValuesFor(const ArrayType& field) const {
    return {OutputType.value_or(field.Type), field.Components};
  }

  ArrayType GradientsFor(const ArrayType& field) const {
    const bool isFloat = ValuesFor(field).Type == ScalarType::Float32;
    return {isFloat ? ScalarType::Float32 : ScalarType::Float64, 3 * field.Components};
  }

  Interpolation Method = Interpolation::Linear;
  /// The value where there is no data.
  double Fill = 0;
  /// Float32 or Float64; the field's type unless set.
  std::optional<ScalarType> OutputType{};
  /// Whether to add the interpolant's derivatives: three for each component.
  bool WithGradient = false;
};

/// The arrays that some requests give: for each its values, and then any gradients.
std::vector<ArrayType> SampledTypes(const std::vector<Field>& fields,
                                    const std::vector<SampleRequest>& requests);

/// Fills those arrays, which lie where the context's kernels run. `valid`, unless null, gets 1 for
/// each position that has data and 0 for the others. In an explicit mesh, it returns their cells.
Buffer<CellLocation> SampleFields(Context& context, const ResidentData& data,
                                  const std::vector<SampleRequest>& requests,
                                  const Tolerance& tolerance, const Positions& positions,
                                  Index count, void* const* arrays, std::int8_t* valid = nullptr);

} // namespace cudaflow
