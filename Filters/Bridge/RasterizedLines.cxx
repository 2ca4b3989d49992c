#include "Bridge/RasterizedLines.h"

#include "Bridge/ArrayImport.h"
#include "Bridge/ArrayMonitor.h"
#include "Runtime/CpuExecutor.h"
#include "Runtime/Settings.h"

#include <vtkCellArray.h>
#include <vtkDoubleArray.h>
#include <vtkNew.h>
#include <vtkPoints.h>
#include <vtkPolyData.h>
#include <vtkScalarsToColors.h>
#include <vtkUnsignedCharArray.h>

#include <atomic>
#include <cstring>

namespace cudaflow::bridge {
namespace {

/// OpenGL draws fewer sooner than an image is handed to it.
constexpr Index FewestRasterizedPoints = 1 << 18;

std::atomic<int> RasterizersOnGpu{0};

/// Returns whether each line is a run of points after the last line's. If the ids are known to
/// `rise`, its ends tell.
template <class Id>
bool FindRuns(const Id* offsets, const Id* ids, bool rise, std::vector<PointRun>& runs) {
  constexpr Index linesPerTask = 128;
  const auto count = static_cast<Index>(runs.size());
  std::atomic<bool> areRuns{true};
  Context host;
  RunTasks(host, DivideUp(count, linesPerTask), [&](Index task) {
    for (Index line = task * linesPerTask; line < Min(count, (task + 1) * linesPerTask); ++line) {
      const Id begin = offsets[line];
      const Id end = offsets[line + 1];
      if (begin == end || (begin > 0 && ids[begin] <= ids[begin - 1])) {
        areRuns = false;
        return;
      }
      Id strays = 0;
      for (Id i = rise ? end - 1 : begin; i < end; ++i) {
        strays |= ids[i] - ids[begin] - (i - begin);
      }
      if (strays != 0) {
        areRuns = false;
      }
      runs[line] = {static_cast<int>(ids[begin]), static_cast<int>(end - begin)};
    }
  });
  return areRuns;
}

bool FindRuns(vtkCellArray* cells, std::vector<PointRun>& runs) {
  vtkDataArray* offsets = cells->GetOffsetsArray();
  vtkDataArray* ids = cells->GetConnectivityArray();
  if (!IsReadInPlace(offsets) || !IsReadInPlace(ids)) {
    return false;
  }
  runs.resize(cells->GetNumberOfCells());
  const auto find = [&](auto zero) {
    using Ids = const decltype(zero)*;
    return FindRuns(static_cast<Ids>(offsets->GetVoidPointer(0)),
                    static_cast<Ids>(ids->GetVoidPointer(0)), FactsOf(ids).Rises, runs);
  };
  return cells->IsStorage64Bit() ? find(std::int64_t{}) : find(std::int32_t{});
}

/// Returns whether the table is an opaque one of a range.
bool SampleTable(const RasterizedLines::Request& request, ColoredLines& lines) {
  vtkScalarsToColors* table = request.Table;
  table->Build();
  const int components = request.Values->GetNumberOfComponents();
  const bool isVector = request.Component < 0 && components > 1;
  const int mode = isVector ? table->GetVectorMode() : vtkScalarsToColors::COMPONENT;
  const int component =
      Clamp(isVector ? table->GetVectorComponent() : request.Component, 0, components - 1);
  const ColorBins bins{components, mode == vtkScalarsToColors::MAGNITUDE ? -1 : component,
                       table->GetRange()[0], table->GetRange()[1], table->UsingLogScale() != 0};
  if (table->GetIndexedLookup() != 0 || mode == vtkScalarsToColors::RGBCOLORS ||
      !(bins.Low < bins.High) || (bins.IsLogarithmic && bins.Low <= 0) ||
      !IsReadInPlace(request.Values)) {
    return false;
  }
  const vtkNew<vtkDoubleArray> values;
  for (int bin = 0; bin < ColorBins::CountWithOthers; ++bin) {
    values->InsertNextValue(bins.ValueIn(bin));
  }
  const auto colors =
      vtk::TakeSmartPointer(table->MapScalars(values, VTK_COLOR_MODE_MAP_SCALARS, 0));
  lines.Colors.resize(colors->GetNumberOfTuples());
  std::memcpy(lines.Colors.data(), colors->GetPointer(0), colors->GetNumberOfValues());
  if (std::any_of(lines.Colors.begin(), lines.Colors.end(),
                  [](const auto& rgba) { return rgba[3] < 255; })) {
    return false;
  }
  lines.Values = ViewOf(request.Values);
  lines.AreOnLines = request.AreOnLines;
  lines.Bins = bins;
  return true;
}

} // namespace

std::unique_ptr<RasterizedLines> RasterizedLines::Of(const Request& request) {
  vtkDataArray* points = request.Lines->GetPoints()->GetData();
  const Index count = points->GetNumberOfTuples();
  try {
    Gpu* gpu = request.Where == Device::Auto ? Gpu::IfOpen(GetSettings().GpuIndex)
                                             : OpenDevice(request.Where, {});
    ColoredLines lines;
    if ((request.Where == Device::Auto && (gpu == nullptr || count < FewestRasterizedPoints)) ||
        count > std::numeric_limits<int>::max() || !IsReadInPlace(points) ||
        (request.Values != nullptr && !SampleTable(request, lines)) ||
        !FindRuns(request.Lines->GetLines(), lines.Lines)) {
      return nullptr;
    }
    lines.Points = ViewOf(points);
    lines.Centre = request.Centre;
    lines.Ages = request.Ages != nullptr ? ViewOf(request.Ages) : ArrayView{};
    return std::make_unique<RasterizedLines>(gpu, lines);
  } catch (const Error&) {
    return nullptr;
  }
}

bool RasterizedLines::AnyIsOnGpu() {
  return RasterizersOnGpu > 0;
}

RasterizedLines::RasterizedLines(Gpu* gpu, const ColoredLines& lines)
    : Owner(gpu), Rasterizer(Owner, lines) {
  RasterizersOnGpu += Owner.OnGpu() ? 1 : 0;
}

RasterizedLines::~RasterizedLines() {
  RasterizersOnGpu -= Owner.OnGpu() ? 1 : 0;
}

bool RasterizedLines::Draw(const LineView& view, const std::function<void(const Pixel*)>& show) {
  try {
    show(Rasterizer.Draw(Owner, view).Data());
    return true;
  } catch (const Error&) {
    return false;
  }
}

} // namespace cudaflow::bridge
