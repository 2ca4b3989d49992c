#include "RasterMapper.h"

#include "LineShaders.h"
#include "LineVertices.h"
#include "OpenGl.h"

#include <vtkObjectFactory.h>
#include <vtkOpenGLRenderWindow.h>
#include <vtkOpenGLShaderCache.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkRenderer.h>
#include <vtkSMPTools.h>
#include <vtkShaderProgram.h>

namespace cudaflow {

vtkStandardNewMacro(RasterMapper);

bool RasterMapper::SetLines(vtkPolyData* lines, vtkMapper* colors, const LineStyle& style) {
  const std::array times{lines->GetMTime(), colors->GetMTime()};
  const bool isNew = times != Times || style.DrawnBy != Style.DrawnBy;
  Style = style;
  if (isNew) {
    DropLines();
    Times = times;
    lines->GetCenter(Centre.Values);
    const ColorArray array(colors, lines);
    auto* values = vtkDataArray::SafeDownCast(array.Values);
    IsMapped = values != nullptr;
    const int mode = colors->GetColorMode();
    const bool areColors =
        IsMapped &&
        (mode == VTK_COLOR_MODE_DIRECT_SCALARS ||
         (mode == VTK_COLOR_MODE_DEFAULT && values->GetDataType() == VTK_UNSIGNED_CHAR));
    if (style.DrawnBy != Rasterizer::OpenGl && array.IsPlain() && !areColors) {
      Lines = bridge::RasterizedLines::Of(
          {lines, Centre, values, array.Place == 1, IsMapped ? colors->GetLookupTable() : nullptr,
           colors->GetArrayComponent(),
           style.Trail > 0 ? lines->GetPointData()->GetArray(LineStyle::AgesName) : nullptr,
           static_cast<Device>(style.DrawnBy)});
    }
    SetInputDataObject(Lines ? lines : nullptr);
  }
  return Lines != nullptr;
}

void RasterMapper::DropLines() {
  Lines = nullptr;
  Times = {};
  SetInputDataObject(nullptr);
}

void RasterMapper::Render(vtkRenderer* renderer, vtkActor* actor) {
  const LineView view = Style.ViewOf(renderer, actor, Centre, IsMapped);
  if (!Lines->Draw(view, [&](const Pixel* pixels) { Show(renderer, view.Size, pixels); })) {
    vtkErrorMacro(
        "The GPU has failed to draw the lines. OpenGL draws them from the next frame on.");
    Lines = nullptr;
  }
}

/// Through a buffer that all threads fill, which takes a third of the time that the driver would.
bool RasterMapper::Upload(vtkOpenGLRenderWindow* window, const Vec<int, 2>& size,
                          const Pixel* pixels) {
  const Index count = Index{size[0]} * size[1];
  const auto bytes = static_cast<GLsizeiptr>(count * sizeof(Pixel));
  const bool isNew = Image->GetHandle() == 0 || static_cast<int>(Image->GetWidth()) != size[0] ||
                     static_cast<int>(Image->GetHeight()) != size[1];
  if (isNew) {
    Image->SetContext(window);
    Image->SetInternalFormat(GL_RG32UI);
    Image->SetFormat(GL_RG_INTEGER);
    Image->Allocate2D(size[0], size[1], 2, VTK_UNSIGNED_INT);
  }
  Staging->GenerateBuffer(vtkOpenGLBufferObject::ArrayBuffer);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, Staging->GetHandle());
  if (isNew) {
    glBufferData(GL_PIXEL_UNPACK_BUFFER, bytes, nullptr, GL_STREAM_DRAW);
  }
  auto* mapped =
      static_cast<Pixel*>(glMapBufferRange(GL_PIXEL_UNPACK_BUFFER, 0, bytes, GL_MAP_WRITE_BIT));
  if (mapped != nullptr) {
    vtkSMPTools::For(0, count, 1 << 16, [&](vtkIdType first, vtkIdType end) {
      std::copy(pixels + first, pixels + end, mapped + first);
    });
    glUnmapBuffer(GL_PIXEL_UNPACK_BUFFER);
    Image->Activate();
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size[0], size[1], GL_RG_INTEGER, GL_UNSIGNED_INT,
                    nullptr);
  }
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  return mapped != nullptr;
}

void RasterMapper::Show(vtkRenderer* renderer, const Vec<int, 2>& size, const Pixel* pixels) {
  auto* window = static_cast<vtkOpenGLRenderWindow*>(renderer->GetRenderWindow());
  if (!Upload(window, size, pixels)) {
    vtkErrorMacro(
        "The graphics card has no room for the picture of the lines. Make the view smaller.");
    return;
  }
  if (!Quad) {
    Quad = std::make_unique<vtkOpenGLQuadHelper>(window, nullptr, shaders::ShowImage, "");
  }
  if (window->GetShaderCache()->ReadyShaderProgram(Quad->Program) != nullptr) {
    Quad->Program->SetUniformi("image", Image->GetTextureUnit());
    Quad->Render();
  }
  Image->Deactivate();
}

void RasterMapper::ReleaseGraphicsResources(vtkWindow* window) {
  auto* context = vtkOpenGLRenderWindow::SafeDownCast(window);
  if (context != nullptr && Image->GetHandle() != 0) {
    context->PushContext();
    Quad = nullptr;
    Staging->ReleaseGraphicsResources();
    Image->ReleaseGraphicsResources(window);
    context->PopContext();
  }
}

} // namespace cudaflow
