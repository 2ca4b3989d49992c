#include "vtkCudaTransportFilter.h"

#include "Bridge/Fluid.h"
#include "Bridge/Geometry.h"
#include "Bridge/TimeSteps.h"
#include "Runtime/DeviceChoice.h"
#include "Transport/SemiLagrangianAdvector.h"

#include <vtkDataSet.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <algorithm>

using namespace cudaflow;
using Pipeline = vtkStreamingDemandDrivenPipeline;

struct vtkCudaTransportFilter::Animation {
  /// Set once the input has been read.
  std::optional<CostEstimate> EstimateCost;
  /// Of the state; negative while there is none, or it is half way through a step.
  int Frame = -1;
  const Gpu* Card = nullptr;
};

namespace {

/// The last frame that is not after the time that is asked for.
int FrameAskedFor(vtkInformation* output, const std::vector<double>& times) {
  if (output->Has(Pipeline::UPDATE_TIME_STEP()) == 0) {
    return 0;
  }
  const double rounding = 1e-6 * (times.back() - times.front()) / static_cast<double>(times.size());
  const double time = output->Get(Pipeline::UPDATE_TIME_STEP()) + rounding;
  const auto later = times.begin() + 1;
  return static_cast<int>(std::upper_bound(later, times.end(), time) - later);
}

} // namespace

vtkCudaTransportFilter::vtkCudaTransportFilter() : Playing(std::make_unique<Animation>()) {}

vtkCudaTransportFilter::~vtkCudaTransportFilter() = default;

int vtkCudaTransportFilter::RequestDataObject(vtkInformation* /*request*/,
                                              vtkInformationVector** inputs,
                                              vtkInformationVector* outputs) {
  return CreateOutputLikeInput(inputs, outputs);
}

int vtkCudaTransportFilter::RequestInformation(vtkInformation* /*request*/,
                                               vtkInformationVector** inputs,
                                               vtkInformationVector* outputs) {
  // This is called when anything here or upstream has changed, and not for a new time.
  this->Forget();
  vtkInformation* info = outputs->GetInformationObject(0);
  try {
    const std::vector<double> times = this->FrameTimes(inputs[0]->GetInformationObject(0));
    info->Set(Pipeline::TIME_STEPS(), times.data(), static_cast<int>(times.size()));
    info->Set(Pipeline::TIME_RANGE(), std::array{times.front(), times.back()}.data(), 2);
  } catch (const Error&) { // which Execute reports
    info->Remove(Pipeline::TIME_STEPS());
    info->Remove(Pipeline::TIME_RANGE());
  }
  return 1;
}

void vtkCudaTransportFilter::Forget() {
  *this->Playing = {};
}

std::vector<double> vtkCudaTransportFilter::EvenTimes(double start, double end, int count) {
  constexpr int mostFrames = 1000000;
  if (count < 2 || count > mostFrames) {
    throw Error("Number Of Time Steps must lie between 2 and ", FormatCount(mostFrames),
                ", but is ", count, '.');
  }
  if (!(start < end && std::isfinite(end - start))) {
    throw Error("The times run from ", start, " to ", end,
                ". End Time must be finite, and after the start.");
  }
  std::vector<double> times(count, end);
  for (int i = 0; i + 1 < count; ++i) {
    times[i] = start + (end - start) * i / (count - 1);
  }
  return times;
}

void vtkCudaTransportFilter::Execute(vtkInformationVector** inputs, vtkInformation* outInfo) {
  vtkInformation* input = inputs[0]->GetInformationObject(0);
  if (!this->Ranks().IsSerial()) {
    throw Error("The input is split among ", this->Ranks().Size(),
                " MPI ranks, and this filter needs all of it in one process. Run pvserver or "
                "pvbatch on one rank.");
  }
  if (vtkDataObject::GetData(input)->IsA("vtkCompositeDataSet") != 0) {
    throw Error("The input is a composite data set, and this filter needs one grid. Make one with "
                "GPU Resample To Image.");
  }
  const auto present = bridge::ShallowCopyOf(bridge::RequireGrid(vtkDataObject::GetData(input)));
  const std::vector<double> times = this->FrameTimes(input);
  const int target = FrameAskedFor(outInfo, times);
  const bridge::TimeKeeper keeper(input);
  Animation& playing = *this->Playing;
  if (!playing.EstimateCost) {
    playing.EstimateCost = this->Prepare(input, times);
  }
  vtkDataObject* output = vtkDataObject::GetData(outInfo);
  this->RunOnDevice(*playing.EstimateCost, [&](Context& context) {
    // Devices round differently, which a flow may magnify. So Auto chooses once for all frames.
    playing.EstimateCost = CostEstimate::OnlyFor(context.OnGpu());
    int frame = std::exchange(playing.Frame, -1);
    if (frame < 0 || frame > target || playing.Card != context.GetGpu()) {
      this->Start(context);
      frame = 0;
    }
    const double first = frame;
    for (; frame < target; ++frame) {
      const ScopedShare share(context, (frame - first) / (target - first),
                              (frame + 1 - first) / (target - first));
      this->GoTo(context, input, times[frame + 1]);
    }
    this->Export(context, present, output);
    playing.Frame = target;
    playing.Card = context.GetGpu();
  });
  output->GetInformation()->Set(vtkDataObject::DATA_TIME_STEP(), times[target]);
}

TransportOptions vtkCudaTransportFilter::OptionsFor(vtkDataSet* data, const Fluid& fluid,
                                                    bridge::ArrayImporter& importer) {
  Source source{static_cast<cudaflow::SourceShape>(this->SourceShape),
                MakeVec<3>([&](int a) { return this->SourceCenter[a]; }),
                this->SourceRadius,
                {},
                this->ContinuousSource};
  if (this->SourceShape == ARRAY) {
    const bridge::ChosenArray chosen =
        bridge::FindChosenScalars(data, this->GetInputArrayInformation(SOURCE), "Source Array");
    if (chosen.Array == nullptr) {
      throw Error("Source Shape is Array, but none is chosen under Source Array. ",
                  bridge::ListArrays(data));
    }
    source.Values = bridge::ViewBeside(fluid.Velocity, chosen, "the source", importer);
  }
  return {static_cast<AdvectionScheme>(this->Scheme), this->TimeStep, this->Decay,
          this->Diffusivity, source};
}

void vtkCudaTransportFilter::WarnOfIdleness(const Fluid& fluid,
                                            const SemiLagrangianAdvector& advector) {
  if (advector.Nodes.Found.FluidNodes == 0) {
    this->Warn(bridge::ExplainNoFluid(fluid));
  } else if (this->SourceShape != NONE && advector.SourcePeak() == 0) {
    this->Warn(
        Concat("The source releases nothing: it lies in a solid, or outside the data, which spans ",
               bridge::DescribeBounds(fluid.Space.Geometry),
               ". Choose another Source Shape, or move it."));
  }
}

void vtkCudaTransportFilter::PrintSelf(ostream& os, vtkIndent indent) {
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Scheme: " << this->Scheme << "\n";
  os << indent << "SourceShape: " << this->SourceShape << "\n";
  os << indent << "SourceCenter: " << this->SourceCenter[0] << " " << this->SourceCenter[1] << " "
     << this->SourceCenter[2] << "\n";
  os << indent << "SourceRadius: " << this->SourceRadius << "\n";
  os << indent << "ContinuousSource: " << this->ContinuousSource << "\n";
  os << indent << "Decay: " << this->Decay << "\n";
  os << indent << "Diffusivity: " << this->Diffusivity << "\n";
  os << indent << "TimeStep: " << this->TimeStep << "\n";
}
