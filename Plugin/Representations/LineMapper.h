#pragma once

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

struct LineStyle {
  /// Of a point array with two components: the point's age, and its line's phase.
  static constexpr const char* AgesName = "FlowAgeAndPhase";

  /// In pixels, on each side.
  double HaloWidth = 0;
  /// Above 0, the lines have ages, and each shows only a particle's trail. That is this share of
  /// the particle's life.
  double Trail = 0;
  /// The particles go through one life as this rises by 1.
  double Clock = 0;
};

/// Draws the polylines of a vtkPolyData with LineShaders.h.
class LineMapper final : public vtkMapper {
public:
  static LineMapper* New();
  vtkTypeMacro(LineMapper, vtkMapper);

  /// `colors` says how they are coloured. Both must last until Render.
  void SetLines(vtkPolyData* lines, vtkMapper* colors);
  void Render(vtkRenderer* renderer, vtkActor* actor) override;
  void ReleaseGraphicsResources(vtkWindow* window) override;

  LineStyle Style;

private:
  LineMapper() = default;
  ~LineMapper() override = default;

  bool UpdateBuffers();
  vtkShaderProgram* ReadyProgram(vtkOpenGLRenderWindow* window, vtkActor* actor);
  void SetUniforms(vtkShaderProgram* program, vtkRenderer* renderer, vtkActor* actor) const;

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
