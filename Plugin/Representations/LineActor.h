#pragma once

#include "LineMapper.h"
#include "RasterMapper.h"

#include <vtkPVLODActor.h>

namespace cudaflow {

/// The one vtkPolyData in some data, if all its cells are lines. Otherwise null.
vtkPolyData* OnlyLinesIn(vtkDataObject* data);

/// Draws lines with a RasterMapper or a LineMapper, and leaves all else to its own mapper: other
/// cells, selecting, textures and tubes. It has no type macro, so exporters and ray tracers take it
/// for its base.
class LineActor final : public vtkPVLODActor {
public:
  static LineActor* New();

  int RenderOpaqueGeometry(vtkViewport* viewport) override;
  void Render(vtkRenderer* renderer, vtkMapper* mapper) override;
  double* GetBounds() override;
  void ReleaseGraphicsResources(vtkWindow* window) override;

  LineStyle Style;

private:
  LineActor() = default;
  ~LineActor() override = default;

  bool HasOtherLook(vtkPolyData* lines);
  bool CanDraw(vtkRenderer* renderer, vtkPolyData* lines);

  vtkNew<LineMapper> Drawer;
  vtkNew<RasterMapper> Raster;
  bool IsRasterized = false;
};

} // namespace cudaflow
