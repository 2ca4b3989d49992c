#include "Sampling/Sample.h"

#include "Sampling/CellSampleKernels.h"
#include "Sampling/SampleCells.h"
#include "Sampling/SamplePoints.h"
#include "Sampling/SampleRows.h"

#include <utility>

namespace cudaflow {
namespace {

/// Launches a SampleField in the quickest way that the executor has for it.
template <class Executor, class Sampler>
void LaunchSampler(const Executor& run, Index count, const Sampler& sampler) {
  run(count, sampler);
}

template <class T, int Width>
void LaunchSampler(const CpuExecutor& run, Index count,
                   const SampleField<LinearVoxels<const T*, Width>, true>& sampler) {
  using ByRows = RowSampler<LinearVoxels<const T*, Width>>;
  using Inner = InnerPointSampler<T, Width>;
  if (ByRows::Suits(sampler, count)) {
    ByRows::Run(run, sampler, count);
  } else if (Inner::Suits(sampler)) {
    Inner::Run(run, sampler, count);
  } else {
    run(count, sampler);
  }
}

} // namespace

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

Buffer<CellLocation> SampleFields(Context& context, const ResidentData& data,
                                  const std::vector<SampleRequest>& requests,
                                  const Tolerance& tolerance, const Positions& positions,
                                  Index count, void* const* arrays, std::int8_t* valid) {
  const RegularMesh<double> mesh = data.Space.View<double>(tolerance.Distance);
  const bool isExplicit = data.Space.IsExplicit();
  const ExplicitMeshView cells = isExplicit ? data.Space.ExplicitView() : ExplicitMeshView();
  Buffer<CellLocation> found = isExplicit
                                   ? LocateInCells(context, cells, tolerance, positions, count)
                                   : Buffer<CellLocation>();
  std::size_t f = data.Fields.size() - requests.size();
  for (const SampleRequest& request : requests) {
    const ResidentField& field = data.Fields[f++];
    const Interpolator sampler{mesh, field.At(), request.Method};
    const AnyOutput values{*arrays++, request.ValuesFor(field.GetType()).Type};
    const AnyOutput gradients{request.WithGradient ? *arrays++ : nullptr,
                              request.GradientsFor(field.GetType()).Type};
    if (isExplicit) {
      Launch(context, count,
             SampleCellField{cells, found.Data(), field.OnCells(),
                             request.Method == Interpolation::Nearest, request.Fill, values,
                             gradients, std::exchange(valid, nullptr)});
      continue;
    }
    field.WithVoxels(context, [&](const auto& run, auto voxels) {
      const auto launch = [&](auto isSimple) {
        LaunchSampler(run, count,
                      SampleField<decltype(voxels), isSimple()>{sampler, positions, voxels,
                                                                request.Fill, values, gradients,
                                                                std::exchange(valid, nullptr)});
      };
      !request.WithGradient && (sampler.IsMultilinear() || sampler.IsPiecewiseConstant())
          ? launch(std::true_type())
          : launch(std::false_type());
    });
  }
  // If there is no field, one with no components is sampled.
  if (valid != nullptr && isExplicit) {
    Launch(context, count, SampleCellField{cells, found.Data(), {{}, 0}, false, 0, {}, {}, valid});
  } else if (valid != nullptr) {
    Launch(context, count,
           SampleField<LinearVoxels<AnyValues, 1>, true>{
               {mesh, {}, {}}, positions, {{}, {}, 0}, 0, {}, {}, valid});
  }
  return found;
}

} // namespace cudaflow
