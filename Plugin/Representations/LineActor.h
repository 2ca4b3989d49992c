#pragma once

#include "LineMapper.h"

#include <vtkPVLODActor.h>

namespace cudaflow {

/// The one vtkPolyData in some data, if all its cells are lines. Otherwise null.
vtkPolyData* OnlyLinesIn(vtkDataObject* data);

/// Draws lines with a LineMapper, and leaves all else to its own mapper: other cells, selecting,
/// textures and tubes. It has no type macro, so exporters and ray tracers take it for its base.
class LineActor final : public vtkPVLODActor {
public:
  static LineActor* New();

  LineStyle& Style() { return Drawer->Style; }

  void Render(vtkRenderer* renderer, vtkMapper* mapper) override;
  double* GetBounds() override;
  void ReleaseGraphicsResources(vtkWindow* window) override;

private:
  LineActor() = default;
  ~LineActor() override = default;

  bool CanDraw(vtkRenderer* renderer, vtkPolyData* lines);

  vtkNew<LineMapper> Drawer;
};

} // namespace cudaflow
