#include "Shared/TransportFilter.h"

#include "Bridge/Fluid.h"
#include "Bridge/Geometry.h"

namespace cudaflow {
namespace {

/// The last frame that is not after the time that is asked for.
int FrameAskedFor(vtkInformation* output, const std::vector<double>& times) {
  const double rounding = 1e-6 * (times.back() - times.front()) / static_cast<double>(times.size());
  const double time = bridge::RequestedTime(output).value_or(times.front()) + rounding;
  const auto later = times.begin() + 1;
  return static_cast<int>(std::upper_bound(later, times.end(), time) - later);
}

} // namespace

void TransportFilter::RequestInformation(const Request& request) {
  try {
    bridge::AnnounceTimes(request.Output, FrameTimes(request.Input()));
  } catch (const Error&) { // which Execute reports
    bridge::AnnounceTimes(request.Output, {});
  }
}

std::vector<double> TransportFilter::EvenTimes(double start, double end, int count) {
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

void TransportFilter::Execute(Update& update) {
  update.RequireOneRank();
  // The output is the input at the time asked for, which goes when other steps are read.
  const bridge::InputGrids grids(update.InputData(), update.Ranks);
  grids.One();
  const bridge::GridOutput output =
      bridge::GridOutput::In(update.InputData(), grids, update.OutputData()).front();
  const std::vector<double> times = FrameTimes(update.Input());
  const int target = FrameAskedFor(update.Output, times);
  if (!Playing) {
    Playing = Begin(update, times);
  }

  update.RunOnDevice(Playing->Cost, [&](Context& context) {
    // Devices round differently, which a flow may magnify. So Auto chooses once for all frames.
    Playing->Cost = CostEstimate::OnlyFor(context.OnGpu());
    int frame = std::exchange(Playing->Frame, -1);
    if (frame < 0 || frame > target || Playing->Card != context.GetGpu()) {
      Playing->Start(update, context);
      frame = 0;
    }
    const double first = frame;
    for (; frame < target; ++frame) {
      const ProgressRange share(context.GetProgress(), (frame - first) / (target - first),
                                (frame + 1 - first) / (target - first));
      Playing->GoTo(update, context, times[frame + 1]);
    }
    Playing->Export(update, context, output);
    Playing->Frame = target;
    Playing->Card = context.GetGpu();
  });
  update.OutputData()->GetInformation()->Set(vtkDataObject::DATA_TIME_STEP(), times[target]);
}

std::vector<ArrayView> TransportFilter::Animation::ReadFirstFrame(
    Update& update, const GridReader& reader, const TransportProperties& properties,
    FluidOptions fluid, const std::vector<std::string>& names) {
  const auto shape = static_cast<SourceShape>(properties.SourceShape);
  const auto moreOf = [&](vtkDataSet* data, Association association) {
    std::vector<Field> fields;
    fields.reserve(names.size() + 1);
    for (const std::string& name : names) {
      fields.push_back(bridge::ImportBeside(
          association, bridge::FindNamedArray(data, name, association, "Arrays"),
          Concat('"', name, '"'), First.Importer));
    }
    if (shape == SourceShape::Array) {
      const bridge::ChosenArray chosen =
          bridge::FindChosenScalars(data, reader.Choice(ArrayChoice::Source), "Source Array");
      if (chosen.Array == nullptr) {
        throw Error("Source Shape is Array, but none is chosen under Source Array. ",
                    bridge::ListArrays(data));
      }
      fields.push_back(bridge::ImportBeside(association, chosen, "the source", First.Importer));
    }
    return fields;
  };
  fluid.Outside = OutsideMask::Solid;
  Context host(nullptr, {}, &update.Ranks);
  const DataSet& data =
      Joined.emplace(host, reader.ImportFluid(First.Source.One(), First.Importer, fluid, moreOf));
  Initial = Fluid(data, fluid);
  const auto valueOr = [](double value, double otherwise) { // NaN stays, to be refused
    return std::isnan(value) ? value : bridge::ValueOr(value, otherwise);
  };
  const Box box = data.Space.Geometry.Bounds();
  Options = {static_cast<AdvectionScheme>(properties.Scheme),
             properties.TimeStep,
             properties.Decay,
             properties.Diffusivity,
             {shape, MakeVec<3>([&](int a) {
                return valueOr(properties.SourceCenter[a], (box.Low[a] + box.High[a]) / 2);
              }),
              valueOr(properties.SourceRadius, 0.1 * data.Space.Geometry.LongestSide()),
              shape == SourceShape::Array ? data.Fields.back().Array : ArrayView{},
              properties.ContinuousSource}};
  std::vector<ArrayView> arrays(names.size());
  for (std::size_t i = 0; i < names.size(); ++i) {
    arrays[i] = data.Fields[fluid.FieldCount() + i].Array;
  }
  return arrays;
}

void TransportFilter::Animation::WarnOfIdleness(Update& update, const TransportMesh& mesh,
                                                const SourceTerm& source) const {
  if (mesh.Nodes.Found.FluidNodes == 0) {
    update.Warn(bridge::ExplainNoFluid(Initial));
  } else if (Options.Release.Shape != SourceShape::None && source.Peak == 0) {
    update.Warn(
        Concat("The source releases nothing: it lies in a solid, or outside the data, which spans ",
               bridge::DescribeBounds(Initial.Space.Geometry),
               ". Choose another Source Shape, or move it."));
  }
}

void TransportFilter::Animation::AddArray(Context& context, const bridge::GridOutput& output,
                                          HostArray result, const char* name,
                                          vtkDataArray* model) const {
  const ScopedPhase phase(context.GetProfile(), Phase::Assembly);
  const Association association = Initial.Velocity.At;
  const IndexBox all{{}, bridge::GridOf(output.Source->Outline()).Size(association)};
  RequireTuples(result.View(), all.Size());
  output.AddArray(context, std::move(result), {ArrayExtent::Over(all, all, 0)}, association, name,
                  model);
}

} // namespace cudaflow
