#include "LineActor.h"

#include "LineVertices.h"

#include <vtkBoundingBox.h>
#include <vtkCamera.h>
#include <vtkCellArray.h>
#include <vtkCompositeDataSet.h>
#include <vtkInformation.h>
#include <vtkMath.h>
#include <vtkMatrix4x4.h>
#include <vtkMultiProcessController.h>
#include <vtkOpenGLRenderPass.h>
#include <vtkPolyData.h>
#include <vtkProperty.h>
#include <vtkRenderer.h>

#include <utility>

namespace cudaflow {
namespace {

/// The most that one pixel covers of a box, as a length.
double LargestPixel(vtkRenderer* renderer, const vtkBoundingBox& box) {
  vtkCamera* camera = renderer->GetActiveCamera();
  const double farthest =
      std::sqrt(vtkMath::Distance2BetweenPoints(camera->GetPosition(), box.GetMinPoint())) +
      box.GetDiagonalLength();
  const double halfHeight =
      camera->GetParallelProjection() != 0
          ? camera->GetParallelScale()
          : farthest * std::tan(vtkMath::RadiansFromDegrees(camera->GetViewAngle() / 2));
  return 2 * halfHeight / std::max(1, renderer->GetSize()[1]);
}

} // namespace

vtkPolyData* OnlyLinesIn(vtkDataObject* data) {
  const auto blocks = data != nullptr ? vtkCompositeDataSet::GetDataSets<vtkPolyData>(data)
                                      : std::vector<vtkPolyData*>();
  const bool areLines = blocks.size() == 1 && blocks[0]->GetNumberOfLines() > 0 &&
                        blocks[0]->GetNumberOfLines() == blocks[0]->GetNumberOfCells();
  return areLines ? blocks[0] : nullptr;
}

LineActor* LineActor::New() {
  auto* actor = new LineActor;
  actor->InitializeObjectBase();
  return actor;
}

bool LineActor::HasOtherLook(vtkPolyData* lines) {
  // Shadows and the like need more of a shader than the passes for translucency do.
  const bool hasOtherPasses = !IsRenderingTranslucentPolygonalGeometry() &&
                              GetPropertyKeys() != nullptr &&
                              GetPropertyKeys()->Length(vtkOpenGLRenderPass::RenderPasses()) > 0;
  return hasOtherPasses || GetTexture() != nullptr || GetProperty()->GetRenderLinesAsTubes() ||
         !ColorArray(Mapper, lines).IsPlain();
}

bool LineActor::CanDraw(vtkRenderer* renderer, vtkPolyData* lines) {
  return renderer->GetSelector() == nullptr && (Style.Trail > 0 || !HasOtherLook(lines)) &&
         lines->GetLines()->GetNumberOfConnectivityIds() <= VTK_INT_MAX;
}

/// Each frame starts with this pass, so the choice of mapper is made here.
int LineActor::RenderOpaqueGeometry(vtkViewport* viewport) {
  vtkPolyData* lines = OnlyLinesIn(Mapper->GetInputDataObject(0, 0));
  const bool isPlain = lines != nullptr && GetProperty()->GetOpacity() >= 1 && !HasOtherLook(lines);
  if (!isPlain) {
    Raster->DropLines();
  }
  IsRasterized = isPlain && Raster->SetLines(lines, Mapper, Style);
  if (IsRasterized) {
    Drawer->ReleaseGraphicsResources(viewport->GetVTKWindow());
    Drawer->SetInputDataObject(nullptr);
  }
  ForceTranslucent = Style.Trail > 0 && !IsRasterized;
  return vtkPVLODActor::RenderOpaqueGeometry(viewport);
}

void LineActor::Render(vtkRenderer* renderer, vtkMapper* mapper) {
  vtkPolyData* lines = OnlyLinesIn(Mapper->GetInputDataObject(0, 0));
  if (lines == nullptr || !CanDraw(renderer, lines)) {
    return vtkPVLODActor::Render(renderer, mapper);
  }
  // ParaView's mapper asks for both passes, and would pick its own blocks in each.
  if (IsRenderingTranslucentPolygonalGeometry() !=
      (!IsRasterized && HasTranslucentPolygonalGeometry() != 0)) {
    return;
  }
  vtkMapper* chosen = Raster;
  if (!IsRasterized) {
    Drawer->SetLines(lines, Mapper, Style);
    chosen = Drawer;
  }
  vtkMapper* own = std::exchange(Mapper, chosen);
  vtkPVLODActor::Render(renderer, chosen);
  Mapper = own;
}

double* LineActor::GetBounds() {
  vtkPolyData* lines = OnlyLinesIn(Mapper->GetInputDataObject(0, 0));
  if (lines == nullptr) {
    return vtkPVLODActor::GetBounds();
  }
  // The mapper would go through the cells, while our filters' points know their bounds.
  const vtkBoundingBox own(lines->GetBounds());
  vtkBoundingBox moved;
  for (int corner = 0; corner < 8; ++corner) {
    std::array<double, 4> point{0, 0, 0, 1};
    own.GetCorner(corner, point.data());
    GetMatrix()->MultiplyPoint(point.data(), point.data());
    moved.AddPoint(point.data());
  }
  // Ranks composite only what lies within the bounds, and lines are wider than their points.
  vtkMultiProcessController* ranks = vtkMultiProcessController::GetGlobalController();
  auto* renderer = vtkRenderer::SafeDownCast(GetConsumer(0));
  if (ranks != nullptr && ranks->GetNumberOfProcesses() > 1 && renderer != nullptr) {
    moved.Inflate((GetProperty()->GetLineWidth() + Style.HaloWidth + 2) *
                  LargestPixel(renderer, moved));
  }
  moved.GetBounds(Bounds);
  MapperBounds[0] = vtkMath::Nan(); // so that the base class does not take Bounds for its own
  return Bounds;
}

void LineActor::ReleaseGraphicsResources(vtkWindow* window) {
  Drawer->ReleaseGraphicsResources(window);
  Raster->ReleaseGraphicsResources(window);
  vtkPVLODActor::ReleaseGraphicsResources(window);
}

} // namespace cudaflow
