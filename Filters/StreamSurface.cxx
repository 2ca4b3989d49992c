#include "Analyses/StreamSurface.h"
#include "Bridge/Geometry.h"
#include "Bridge/Ranks.h"
#include "Filter.h"
#include "Shared/Tracer.h"

#include <vtkCompositeDataSet.h>
#include <vtkIdList.h>
#include <vtkNew.h>

#include <map>

namespace cudaflow {
namespace {

/// Adds both ends of each segment of a block's lines, or else of the line through all its points.
void AppendSegments(vtkDataSet* block, const ArrayView& points, std::vector<Vec3d>& ends) {
  const auto add = [&](Index from, Index to) {
    if (Min(from, to) >= 0 && Max(from, to) < points.Tuples) {
      ends.insert(ends.end(), {points.Values.Load<3>(3 * from), points.Values.Load<3>(3 * to)});
    }
  };
  const std::size_t before = ends.size();
  const vtkNew<vtkIdList> ids;
  for (Index cell = 0; cell < block->GetNumberOfCells(); ++cell) {
    const int type = block->GetCellType(cell);
    if (type == VTK_LINE || type == VTK_POLY_LINE) {
      block->GetCellPoints(cell, ids);
      for (Index i = 1; i < ids->GetNumberOfIds(); ++i) {
        add(ids->GetId(i - 1), ids->GetId(i));
      }
    } else if (type != VTK_VERTEX && type != VTK_POLY_VERTEX && type != VTK_EMPTY_CELL &&
               type != VTK_POLYGON) {
      throw Error("The Seed Source is a surface or a volume, but must be a curve. Apply Feature "
                  "Edges or Slice to it first.");
    }
  }
  const bool hasLines = ends.size() > before;
  for (Index i = 1; i < points.Tuples && !hasLines; ++i) {
    add(i - 1, i);
  }
}

/// Joins segments that share an end, which Slice and Contour give in no order.
std::vector<std::vector<Vec3d>> JoinSegments(const std::vector<std::vector<Vec3d>>& byRank) {
  using Key = std::array<double, 3>;
  const auto keyOf = [](const Vec3d& point) { return Key{point[0], point[1], point[2]}; };
  std::multimap<Key, Vec3d> neighbours;
  std::vector<Vec3d> starts;
  for (const std::vector<Vec3d>& ends : byRank) {
    for (std::size_t i = 0; i < ends.size(); i += 2) {
      if (IsFinite(ends[i]) && IsFinite(ends[i + 1]) && ends[i] != ends[i + 1]) {
        neighbours.emplace(keyOf(ends[i]), ends[i + 1]);
        neighbours.emplace(keyOf(ends[i + 1]), ends[i]);
        starts.push_back(ends[i]);
      }
    }
  }
  const auto extend = [&](std::vector<Vec3d>& curve) {
    while (neighbours.count(keyOf(curve.back())) > 0) {
      const auto next = neighbours.lower_bound(keyOf(curve.back()));
      const Vec3d from = curve.back();
      curve.push_back(neighbours.extract(next).mapped());
      const auto [first, last] = neighbours.equal_range(keyOf(curve.back()));
      neighbours.erase(
          std::find_if(first, last, [&](const auto& back) { return back.second == from; }));
    }
    std::reverse(curve.begin(), curve.end());
  };
  std::vector<std::vector<Vec3d>> curves;
  for (const Vec3d& start : starts) {
    if (neighbours.count(keyOf(start)) > 0) {
      extend(curves.emplace_back(1, start));
      extend(curves.back());
    }
  }
  return curves;
}

class StreamSurfaceFilter final : public Filter {
public:
  explicit StreamSurfaceFilter(const StreamSurfaceProperties& properties)
      : Properties(properties) {}

  void RequestUpdateExtent(const Request& request) override {
    bridge::RequestFlowAndSeeds(request.Algorithm);
  }

  void Execute(Update& update) override {
    Tracer tracer(update, Properties);
    const TraceJob job = tracer.Job({}, true);
    std::vector<Vec3d> own;
    for (vtkDataSet* block : vtkCompositeDataSet::GetDataSets<vtkDataSet>(update.InputData(1))) {
      AppendSegments(block, update.Importer.OnHost(tracer.SeedsOf(block)), own);
    }
    const SurfaceOptions options{JoinSegments(update.Ranks.AllGatherLists(own)),
                                 Properties.EdgeLength};
    // A front has too few particles to pay for starting a GPU.
    update.RunOnDevice(CostEstimate::OnlyFor(false), [&](Context& context) {
      Lines surface = TraceSurface(context, job, options);
      update.ReportCount("Triangles", surface.AllCells);
      if (surface.AllCells == 0) {
        update.Warn(Concat("There is no surface: the curve is outside the data, which spans ",
                           bridge::DescribeBounds(tracer.Geometry),
                           ", or the flow on it is missing or at rest. Move the curve."));
      }
      tracer.Export(std::move(surface));
    });
  }

private:
  const StreamSurfaceProperties& Properties;
};

} // namespace

std::unique_ptr<Filter> MakeFilter(StreamSurfaceProperties& properties) {
  return std::make_unique<StreamSurfaceFilter>(properties);
}

} // namespace cudaflow
