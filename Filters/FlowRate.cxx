#include "Analyses/FlowRate.h"
#include "Bridge/ArrayExport.h"
#include "Bridge/Failure.h"
#include "Bridge/Geometry.h"
#include "Filter.h"
#include "Sampling/Resample.h"
#include "Shared/GridReader.h"

#include <vtkCompositeDataSet.h>
#include <vtkDoubleArray.h>
#include <vtkGenericCell.h>
#include <vtkIdList.h>
#include <vtkNew.h>
#include <vtkPoints.h>
#include <vtkTable.h>

#include <list>

namespace cudaflow {
namespace {

void AddCells(vtkDataSet* block, SurfaceElements& elements) {
  const vtkNew<vtkGenericCell> cell;
  const vtkNew<vtkIdList> ids;
  const vtkNew<vtkPoints> corners;
  corners->SetDataTypeToDouble();
  const auto corner = [&](vtkIdType i) {
    Vec3d point{};
    corners->GetPoint(i, point.Values);
    return point;
  };
  for (vtkIdType id = 0; id < block->GetNumberOfCells(); ++id) {
    block->GetCell(id, cell);
    const int dimension = cell->GetCellDimension();
    if (dimension == 3) {
      throw Error("The Surface has 3-D cells. Apply Slice or Extract Surface to it first.");
    }
    cell->Triangulate(0, ids, corners);
    for (vtkIdType i = 0; dimension > 0 && i + dimension < ids->GetNumberOfIds();
         i += dimension + 1) {
      dimension == 1 ? elements.AddSegment(corner(i), corner(i + 1))
                     : elements.AddTriangle({corner(i), corner(i + 1), corner(i + 2)});
    }
  }
}

using FlowsInTime = std::vector<std::vector<SectionFlow>>;

/// Each column has a component for each section, which ParaView plots as a curve of its own.
void FillTable(const std::vector<double>& times, FlowsInTime flows, vtkTable* table) {
  const int sections = Max(1, static_cast<int>(flows.back().size()));
  const auto addColumn = [&](const char* name, int components, const auto& valueOf) {
    const vtkNew<vtkDoubleArray> column;
    column->SetName(name);
    column->SetNumberOfComponents(components);
    for (std::size_t step = 0; step < flows.size(); ++step) {
      flows[step].resize(sections);
      for (int section = 0; section < components; ++section) {
        column->InsertNextValue(valueOf(step, flows[step][section]));
      }
    }
    for (int section = 0; section < components && components > 1; ++section) {
      column->SetComponentName(section, std::to_string(section).c_str());
    }
    table->AddColumn(column);
  };
  addColumn("Time", 1, [&](std::size_t step, const auto& /*flow*/) {
    return times.empty() ? 0 : times[step];
  });
  addColumn("FlowRate", sections, [](auto, const auto& flow) { return flow.FlowRate; });
  addColumn("Area", sections, [](auto, const auto& flow) { return flow.Area; });
  addColumn("MeanSpeed", sections,
            [](auto, const auto& flow) { return flow.Area > 0 ? flow.FlowRate / flow.Area : 0; });
  addColumn("PeakSpeed", sections, [](auto, const auto& flow) { return flow.PeakSpeed; });
  for (int a = 0; a < 3; ++a) {
    addColumn(Concat("Centre", "XYZ"[a]).c_str(), sections, [a](auto, const auto& flow) {
      return flow.Area > 0 ? flow.Moment[a] / flow.Area : 0;
    });
  }
}

class FlowRateFilter final : public Filter {
public:
  explicit FlowRateFilter(const FlowRateProperties& properties) : Properties(properties) {}

  void RequestInformation(const Request& request) override {
    bridge::AnnounceTimes(request.Output, {});
  }

  void Execute(Update& update) override {
    update.RequireOneRank();
    const GridReader reader(update, Properties, bridge::MeshUse::Always);
    std::vector<double> times = bridge::TimesOf(update.Input());
    const bridge::TimeSpan span{times.empty() ? 0 : times.front(), times.empty() ? 0 : times.back(),
                                0, bridge::ProgressOf(update.Algorithm)};
    std::list<HostArray> weighted; // of the step that is being measured
    times.clear();
    const FlowSeries series = reader.Series(span, times, [&](bridge::HeldStep& step) {
      return FlowSlice{reader.ImportWeightedFlow(step.Source.One(), step.Importer, weighted)};
    });

    Grid grid;
    FlowsInTime flows(Max<std::size_t>(1, times.size()));
    update.RunOnDevice(CostEstimate::OnlyFor(false), [&](Context& context) {
      context.KeepsResultsOnGpu = false; // the host adds them up
      std::optional<CrossSections> sections;
      for (std::size_t step = 0; step < flows.size(); ++step) {
        const ProgressRange share(
            context.GetProgress(), static_cast<double>(step) / static_cast<double>(flows.size()),
            static_cast<double>(step + 1) / static_cast<double>(flows.size()));
        weighted.clear();
        const FlowSlice slice = series.Load(static_cast<int>(step));
        const Box before = std::exchange(grid, slice.Data.Geometry).Bounds();
        if (!sections) {
          sections.emplace(ElementsOf(update, grid, SpacingOn(grid)));
        } else if (grid.Bounds().Low != before.Low || grid.Bounds().High != before.High) {
          sections->Replace(ElementsOf(update, grid, sections->GetElements().Spacing));
        }
        const std::vector<Vec3d>& centres = sections->GetElements().Centres;
        const ArrayView points{
            {centres.data(), ScalarType::Float64}, 3, static_cast<Index>(centres.size())};
        const Resampled samples = Resample(context, {{slice.Data}, {SampleRequest{}}, points});
        flows[step] = sections->Measure(samples.Arrays[0].As<Vec<double, 4>>());
      }
    });
    update.ReportCount("Cross-sections", static_cast<Index>(flows.back().size()));
    if (flows.back().empty()) {
      update.Warn(Concat("There is no flow rate, as the ",
                         update.InputData(1) != nullptr ? "surface" : "plane",
                         " cuts no fluid. The data spans ", bridge::DescribeBounds(grid),
                         ". Move it, or check the Mask."));
    }
    FillTable(times, std::move(flows), vtkTable::SafeDownCast(update.OutputData()));
  }

private:
  /// A little under the mean cell, along each of the world's axes.
  static Vec3d SpacingOn(const Grid& grid) {
    grid.Validate();
    if (grid.Dimension() < 2) {
      throw Error(
          "A flow rate needs data in a plane or a volume, and the input is a line or a point.");
    }
    const Vec3d sides = MakeVec<3>([&](int a) {
      const Axis& axis = grid.Axes[a];
      return axis.IsFlat() ? Infinity : 0.7 * (axis.High() - axis.Low()) / axis.Cells();
    });
    const double least = Min(sides[0], Min(sides[1], sides[2]));
    return MakeVec<3>(
        [&](int a) { return grid.IsOriented() || sides[a] == Infinity ? least : sides[a]; });
  }

  SurfaceElements ElementsOf(const Update& update, const Grid& grid, const Vec3d& spacing) const {
    Box bounds = grid.Bounds();
    for (int a = 0; a < 3 && !grid.IsOriented(); ++a) { // with the cell across a seam
      bounds.Low[a] = Min(bounds.Low[a], grid.Origin[a] + grid.Axes[a].Low());
      bounds.High[a] = Max(bounds.High[a], grid.Origin[a] + grid.Axes[a].High());
    }
    SurfaceElements elements(bounds, spacing);
    if (grid.Dimension() == 2 && !elements.IsFlat()) {
      throw Error(
          "The data is flat, but is tilted. Turn it into a plane of two axes with Transform.");
    }
    if (vtkDataObject* surface = update.InputData(1)) {
      for (vtkDataSet* block : vtkCompositeDataSet::GetDataSets(surface)) {
        AddCells(block, elements);
      }
      elements.AlignIfPlane();
    } else {
      const Vec3d origin = MakeVec<3>([&](int a) {
        return Properties.PlaneOrigin[a] > 1e298 ? (bounds.Low[a] + bounds.High[a]) / 2
                                                 : Properties.PlaneOrigin[a];
      });
      elements.AddPlane(origin, MakeVec<3>([&](int a) { return Properties.PlaneNormal[a]; }));
    }
    return elements;
  }

  const FlowRateProperties& Properties;
};

} // namespace

std::unique_ptr<Filter> MakeFilter(FlowRateProperties& properties) {
  return std::make_unique<FlowRateFilter>(properties);
}

} // namespace cudaflow
