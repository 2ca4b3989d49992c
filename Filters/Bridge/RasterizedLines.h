#pragma once

#include "Rendering/LineRasterizer.h"
#include "Runtime/DeviceChoice.h"
#include "vtkCudaFlowFiltersModule.h"

class vtkDataArray;
class vtkPolyData;
class vtkScalarsToColors;

namespace cudaflow::bridge {

/// The polylines of a vtkPolyData in a LineRasterizer, for the representations.
class VTKCUDAFLOWFILTERS_EXPORT RasterizedLines {
public:
  struct Request {
    vtkPolyData* Lines;
    Vec3d Centre;
    /// Null for no colours. The next three say how they are mapped.
    vtkDataArray* Values;
    bool AreOnLines;
    vtkScalarsToColors* Table;
    /// As vtkMapper's.
    int Component;
    /// Null, or as ColoredLines has them.
    vtkDataArray* Ages;
    /// Auto is the GPU, for many points and if a filter has started it.
    Device Where;
  };

  /// Null if there is no such device or no room on it, if the colours are not those of a range, or
  /// if the lines do not take their points in order, as tracers' do.
  static std::unique_ptr<RasterizedLines> Of(const Request& request);
  static bool AnyIsOnGpu();

  RasterizedLines(Gpu* gpu, const ColoredLines& lines);
  ~RasterizedLines();

  /// Calls `show` with the pixels, unless the GPU fails. Returns whether it has.
  bool Draw(const LineView& view, const std::function<void(const Pixel*)>& show);

private:
  Context Owner;
  LineRasterizer Rasterizer;
};

} // namespace cudaflow::bridge
