#include "Field/AnalyticFlow.h"
#include "Field/Conversions.h"
#include "Field/Fingerprint.h"
#include "Field/Ranges.h"
#include "Field/Voxels.h"
#include "Runtime/Cuda/GpuKernel.cuh"

namespace cudaflow {

template struct GpuKernel<EvaluateFlow>;
template struct GpuKernel<SummarizeValues>;
template struct GpuKernel<ReplaceFillValues>;
template struct GpuKernel<InterleaveColumns>;
template struct GpuKernel<BlankOutsideMask>;
template struct GpuKernel<SumFlags>;
template struct GpuKernel<FingerprintWords>;
template struct GpuKernel<MeasureRangeGroup<const float*, 3>>;
template struct GpuKernel<MeasureRangeGroup<const double*, 3>>;
template struct GpuKernel<MeasureRangeGroup<AnyValues, 1>>;
template struct GpuKernel<MeasureRangeGroup<AnyValues, 0>>;
template struct GpuKernel<PadVectors<float>>;
template struct GpuKernel<PadVectors<double>>;

} // namespace cudaflow
