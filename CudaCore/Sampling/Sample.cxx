#include "Sampling/Sample.h"

#include "Sampling/SampleKernels.h"

#include <utility>

namespace cudaflow {

std::vector<ArrayType> SampledTypes(const std::vector<Field>& fields,
                                    const std::vector<SampleRequest>& requests) {
  std::vector<ArrayType> types;
  std::size_t f = fields.size() - requests.size();
  for (const SampleRequest& request : requests) {
    const ArrayView& array = fields[f++].Array;
    types.push_back(request.ValuesFor({array.Values.Type, array.Components}));
    if (request.WithGradient) {
      types.push_back(request.GradientsFor({array.Values.Type, array.Components}));
    }
  }
  return types;
}

void SampleFields(Context& context, const ResidentData& data,
                  const std::vector<SampleRequest>& requests, double tolerance,
                  const Positions& positions, Index count, void* const* arrays,
                  std::int8_t* valid) {
  const RegularMesh<double> mesh = data.Space.View<double>(tolerance);
  std::size_t f = data.Fields.size() - requests.size();
  for (const SampleRequest& request : requests) {
    const ResidentField& field = data.Fields[f++];
    const Interpolator sampler{mesh, field.At(), request.Method};
    const AnyOutput values{*arrays++, request.ValuesFor(field.GetType()).Type};
    const AnyOutput gradients{request.WithGradient ? *arrays++ : nullptr,
                              request.GradientsFor(field.GetType()).Type};
    field.WithVoxels(context, [&](const auto& run, auto voxels) {
      const auto launch = [&](auto isSimple) {
        run(count, SampleField<decltype(voxels), isSimple()>{sampler, positions, voxels,
                                                             request.Fill, values, gradients,
                                                             std::exchange(valid, nullptr)});
      };
      !request.WithGradient && (sampler.IsMultilinear() || sampler.IsPiecewiseConstant())
          ? launch(std::true_type())
          : launch(std::false_type());
    });
  }
  if (valid != nullptr) { // there is no field, so sample one with no components
    Launch(context, count,
           SampleField<LinearVoxels<AnyValues, 1>, true>{
               {mesh, {}, {}}, positions, {{}, {}, 0}, 0, {}, {}, valid});
  }
}

} // namespace cudaflow
