#include "LineStyle.h"

#include "OpenGl.h"

#include <vtkActor.h>
#include <vtkMatrix4x4.h>
#include <vtkOpenGLCamera.h>
#include <vtkOpenGLRenderWindow.h>
#include <vtkOpenGLState.h>
#include <vtkProperty.h>
#include <vtkRenderer.h>
#include <vtkTransform.h>

#include <array>

namespace cudaflow {

LineView LineStyle::ViewOf(vtkRenderer* renderer, vtkActor* actor, const Vec3d& centre,
                           bool isMapped) const {
  // VTK keeps the camera's matrices transposed, as OpenGL takes them.
  vtkMatrix4x4* worldToView = nullptr;
  vtkMatrix4x4* viewToClip = nullptr;
  vtkMatrix4x4* worldToClip = nullptr;
  vtkMatrix3x3* normals = nullptr;
  static_cast<vtkOpenGLCamera*>(renderer->GetActiveCamera())
      ->GetKeyMatrices(renderer, worldToView, normals, viewToClip, worldToClip);
  const vtkNew<vtkTransform> modelToWorld;
  modelToWorld->SetMatrix(actor->GetMatrix());
  modelToWorld->Translate(centre.Values);
  const vtkNew<vtkMatrix4x4> modelToView;
  modelToWorld->GetTranspose(modelToView);
  vtkMatrix4x4::Multiply4x4(modelToView, worldToView, modelToView);

  std::array<int, 4> viewport{};
  static_cast<vtkOpenGLRenderWindow*>(renderer->GetRenderWindow())
      ->GetState()
      ->vtkglGetIntegerv(GL_VIEWPORT, viewport.data());

  const auto narrow = [](double value) { return static_cast<float>(value); };
  const auto rowsOf = [&](vtkMatrix4x4* transposed) {
    return MakeVec<4>([&](int row) {
      return MakeVec<4>([&](int column) { return narrow(transposed->GetElement(column, row)); });
    });
  };
  const auto colorOf = [&](const double* rgb) {
    return MakeVec<3>([&](int c) { return narrow(rgb[c]); });
  };
  vtkProperty* look = actor->GetProperty();
  return {rowsOf(modelToView),
          rowsOf(viewToClip),
          {viewport[2], viewport[3]},
          Max(1.0F, look->GetLineWidth()) / 2,
          // Halos that shone through each other would only darken the picture.
          actor->IsRenderingTranslucentPolygonalGeometry() ? 0 : narrow(HaloWidth),
          narrow(Trail),
          narrow(Clock - std::floor(Clock)),
          narrow(look->GetAmbient()),
          narrow(look->GetDiffuse()),
          isMapped,
          colorOf(look->GetAmbientColor()),
          colorOf(look->GetDiffuseColor())};
}

} // namespace cudaflow
