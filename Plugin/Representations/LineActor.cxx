#include "LineActor.h"

#include "LineVertices.h"

#include <vtkBoundingBox.h>
#include <vtkCellArray.h>
#include <vtkCompositeDataSet.h>
#include <vtkInformation.h>
#include <vtkMath.h>
#include <vtkMatrix4x4.h>
#include <vtkOpenGLRenderPass.h>
#include <vtkPolyData.h>
#include <vtkProperty.h>
#include <vtkRenderer.h>

#include <utility>

namespace cudaflow {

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

bool LineActor::CanDraw(vtkRenderer* renderer, vtkPolyData* lines) {
  // Shadows and the like need more of a shader than the passes for translucency do.
  const bool hasOtherPasses = !IsRenderingTranslucentPolygonalGeometry() &&
                              GetPropertyKeys()->Length(vtkOpenGLRenderPass::RenderPasses()) > 0;
  const bool hasOtherLook = hasOtherPasses || GetTexture() != nullptr ||
                            GetProperty()->GetRenderLinesAsTubes() ||
                            !ColorArray(Mapper, lines).IsPlain();
  return renderer->GetSelector() == nullptr && (!hasOtherLook || Style().Trail > 0) &&
         lines->GetLines()->GetNumberOfConnectivityIds() <= VTK_INT_MAX;
}

void LineActor::Render(vtkRenderer* renderer, vtkMapper* mapper) {
  vtkPolyData* lines = OnlyLinesIn(Mapper->GetInputDataObject(0, 0));
  if (lines == nullptr || !CanDraw(renderer, lines)) {
    return vtkPVLODActor::Render(renderer, mapper);
  }
  if (!IsRenderingTranslucentPolygonalGeometry() && HasTranslucentPolygonalGeometry() != 0) {
    return; // ParaView's mapper asks for both passes, and would pick its own blocks in each
  }
  Drawer->SetLines(lines, Mapper);
  vtkMapper* own = std::exchange(Mapper, Drawer.Get());
  vtkPVLODActor::Render(renderer, Drawer);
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
  moved.GetBounds(Bounds);
  MapperBounds[0] = vtkMath::Nan(); // so that the base class does not take Bounds for its own
  return Bounds;
}

void LineActor::ReleaseGraphicsResources(vtkWindow* window) {
  Drawer->ReleaseGraphicsResources(window);
  vtkPVLODActor::ReleaseGraphicsResources(window);
}

} // namespace cudaflow
