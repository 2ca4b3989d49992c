#pragma once

#include "Bridge/RasterizedLines.h"
#include "LineStyle.h"

#include <vtkMapper.h>
#include <vtkNew.h>
#include <vtkOpenGLBufferObject.h>
#include <vtkOpenGLQuadHelper.h>
#include <vtkTextureObject.h>

#include <array>

namespace cudaflow {

/// Has opaque polylines drawn by a LineRasterizer, and joins its colours and depths to the scene.
/// They go through the host, so any OpenGL will do, on any card.
class RasterMapper final : public vtkMapper {
public:
  static RasterMapper* New();
  vtkTypeMacro(RasterMapper, vtkMapper);

  /// `colors` says how they are coloured. Returns whether Render can draw them.
  bool SetLines(vtkPolyData* lines, vtkMapper* colors, const LineStyle& style);
  void Render(vtkRenderer* renderer, vtkActor* actor) override;
  void ReleaseGraphicsResources(vtkWindow* window) override;

  /// Gives their memory back.
  void DropLines();

private:
  RasterMapper() = default;
  ~RasterMapper() override = default;

  /// Returns false if OpenGL has no room.
  bool Upload(vtkOpenGLRenderWindow* window, const Vec<int, 2>& size, const Pixel* pixels);
  void Show(vtkRenderer* renderer, const Vec<int, 2>& size, const Pixel* pixels);

  LineStyle Style;
  /// Of the lines and the colours that Lines was made from.
  std::array<vtkMTimeType, 2> Times{};
  Vec3d Centre{};
  bool IsMapped = false;
  std::unique_ptr<bridge::RasterizedLines> Lines;
  vtkNew<vtkTextureObject> Image;
  vtkNew<vtkOpenGLBufferObject> Staging;
  std::unique_ptr<vtkOpenGLQuadHelper> Quad;
};

} // namespace cudaflow
