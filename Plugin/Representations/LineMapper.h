#pragma once

#include "LineStyle.h"

#include <vtkMapper.h>
#include <vtkNew.h>
#include <vtkOpenGLBufferObject.h>
#include <vtkOpenGLRenderWindow.h>
#include <vtkOpenGLVertexArrayObject.h>

#include <array>
#include <vector>

class vtkPolyData;
class vtkShaderProgram;

namespace cudaflow {

/// Draws the polylines of a vtkPolyData with LineShaders.h.
class LineMapper final : public vtkMapper {
public:
  static LineMapper* New();
  vtkTypeMacro(LineMapper, vtkMapper);

  /// `colors` says how they are coloured. Both must last until Render.
  void SetLines(vtkPolyData* lines, vtkMapper* colors, const LineStyle& style);
  void Render(vtkRenderer* renderer, vtkActor* actor) override;
  void ReleaseGraphicsResources(vtkWindow* window) override;

private:
  LineMapper() = default;
  ~LineMapper() override = default;

  bool UpdateBuffers();
  vtkShaderProgram* ReadyProgram(vtkOpenGLRenderWindow* window, vtkActor* actor);
  void SetUniforms(vtkShaderProgram* program, vtkRenderer* renderer, vtkActor* actor) const;

  LineStyle Style;
  vtkPolyData* Lines = nullptr;
  vtkMapper* ColorSettings = nullptr;

  vtkNew<vtkOpenGLVertexArrayObject> Attributes;
  vtkNew<vtkOpenGLBufferObject> Positions;
  vtkNew<vtkOpenGLBufferObject> Colors;
  vtkNew<vtkOpenGLBufferObject> Ages;
  /// The times of what the buffers were filled from.
  vtkMTimeType LinesTime = 0;
  vtkMTimeType ColorsTime = 0;
  bool IsMapped = false;
  std::array<double, 3> Centre{};
  std::vector<int> Starts;
  std::vector<int> Counts;
};

} // namespace cudaflow
