#include "LineMapper.h"

#include "LineShaders.h"
#include "LineVertices.h"

#if __has_include(<vtk_glad.h>) // from VTK 9.4 on
#include <vtk_glad.h>
#else
#include <vtk_glew.h>
#endif

#include <vtkActor.h>
#include <vtkInformation.h>
#include <vtkMatrix4x4.h>
#include <vtkObjectFactory.h>
#include <vtkOpenGLCamera.h>
#include <vtkOpenGLRenderPass.h>
#include <vtkOpenGLShaderCache.h>
#include <vtkOpenGLState.h>
#include <vtkPolyData.h>
#include <vtkProperty.h>
#include <vtkRenderer.h>
#include <vtkShaderProgram.h>
#include <vtkTransform.h>

#include <cmath>

namespace cudaflow {
namespace {

/// `write` fills the driver's own memory. Returns false if there is no room.
template <class Vertex, class Write>
bool Fill(vtkOpenGLBufferObject* buffer, vtkIdType count, const Write& write) {
  const auto bytes = static_cast<GLsizeiptr>(count * sizeof(Vertex));
  buffer->GenerateBuffer(vtkOpenGLBufferObject::ArrayBuffer);
  buffer->Bind();
  glBufferData(GL_ARRAY_BUFFER, bytes, nullptr, GL_STATIC_DRAW);
  void* memory =
      glMapBufferRange(GL_ARRAY_BUFFER, 0, bytes, GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
  if (memory != nullptr) {
    write(static_cast<Vertex*>(memory));
    glUnmapBuffer(GL_ARRAY_BUFFER);
  }
  buffer->Release();
  return memory != nullptr;
}

/// Those that blend translucent actors add code to each shader.
std::vector<vtkOpenGLRenderPass*> PassesOf(vtkActor* actor) {
  vtkInformation* keys = actor->GetPropertyKeys();
  std::vector<vtkOpenGLRenderPass*> passes(
      keys != nullptr ? keys->Length(vtkOpenGLRenderPass::RenderPasses()) : 0);
  for (int i = 0; i < static_cast<int>(passes.size()); ++i) {
    passes[i] =
        vtkOpenGLRenderPass::SafeDownCast(keys->Get(vtkOpenGLRenderPass::RenderPasses(), i));
  }
  return passes;
}

} // namespace

vtkStandardNewMacro(LineMapper);

void LineMapper::SetLines(vtkPolyData* lines, vtkMapper* colors) {
  Lines = lines;
  ColorSettings = colors;
  SetInputDataObject(lines);
}

bool LineMapper::UpdateBuffers() {
  const bool areNew = Lines->GetMTime() != LinesTime;
  if (!areNew && ColorSettings->GetMTime() == ColorsTime) {
    return true;
  }
  const LineVertices vertices(Lines);
  const ColorArray array(ColorSettings, Lines);
  const vtkIdType count = vertices.Count();
  bool fits = true;
  if (areNew) {
    Starts.resize(Lines->GetNumberOfLines());
    Counts.resize(Starts.size());
    for (vtkIdType line = 0; line < Lines->GetNumberOfLines(); ++line) {
      Starts[line] = static_cast<int>(vertices.Start(line));
      Counts[line] = static_cast<int>(vertices.Start(line + 1) - vertices.Start(line));
    }
    Lines->GetCenter(Centre.data());
    fits = Fill<std::array<float, 3>>(Positions, count,
                                      [&](auto* to) { vertices.WritePositions(Centre, to); }) &&
           (Style.Trail <= 0 || Fill<std::array<float, 2>>(Ages, count, [&](auto* to) {
              vertices.WritePairs(LineStyle::AgesName, to);
            }));
  }
  IsMapped = array.Values != nullptr && array.IsPlain();
  fits = fits && (!IsMapped || Fill<std::uint32_t>(Colors, count, [&](auto* to) {
           vertices.WriteColors(ColorSettings, array, to);
         }));
  LinesTime = fits ? Lines->GetMTime() : 0;
  ColorsTime = ColorSettings->GetMTime();
  return fits;
}

vtkShaderProgram* LineMapper::ReadyProgram(vtkOpenGLRenderWindow* window, vtkActor* actor) {
  std::string vertex = shaders::Vertex;
  std::string geometry = shaders::Geometry;
  std::string fragment = shaders::Fragment;
  const std::vector<vtkOpenGLRenderPass*> passes = PassesOf(actor);
  for (vtkOpenGLRenderPass* pass : passes) {
    pass->PreReplaceShaderValues(vertex, geometry, fragment, this, actor);
    pass->PostReplaceShaderValues(vertex, geometry, fragment, this, actor);
  }
  vtkShaderProgram* program = window->GetShaderCache()->ReadyShaderProgram(
      vertex.c_str(), fragment.c_str(), geometry.c_str());
  for (vtkOpenGLRenderPass* pass : passes) {
    program != nullptr && pass->SetShaderParameters(program, this, actor, Attributes);
  }
  return program;
}

void LineMapper::SetUniforms(vtkShaderProgram* program, vtkRenderer* renderer,
                             vtkActor* actor) const {
  // VTK keeps the camera's matrices transposed, as OpenGL takes them.
  vtkMatrix4x4* worldToView = nullptr;
  vtkMatrix4x4* viewToClip = nullptr;
  vtkMatrix4x4* worldToClip = nullptr;
  vtkMatrix3x3* normals = nullptr;
  static_cast<vtkOpenGLCamera*>(renderer->GetActiveCamera())
      ->GetKeyMatrices(renderer, worldToView, normals, viewToClip, worldToClip);
  const vtkNew<vtkTransform> modelToWorld;
  modelToWorld->SetMatrix(actor->GetMatrix());
  modelToWorld->Translate(Centre.data());
  const vtkNew<vtkMatrix4x4> modelToView;
  modelToWorld->GetTranspose(modelToView);
  vtkMatrix4x4::Multiply4x4(modelToView, worldToView, modelToView);
  program->SetUniformMatrix("modelToView", modelToView);
  program->SetUniformMatrix("viewToClip", viewToClip);

  std::array<int, 4> viewport{};
  static_cast<vtkOpenGLRenderWindow*>(renderer->GetRenderWindow())
      ->GetState()
      ->vtkglGetIntegerv(GL_VIEWPORT, viewport.data());
  program->SetUniform2f(
      "viewportSize",
      std::array{static_cast<float>(viewport[2]), static_cast<float>(viewport[3])}.data());

  vtkProperty* look = actor->GetProperty();
  const double* color = look->GetDiffuseColor();
  const auto narrow = [](double value) { return static_cast<float>(value); };
  program->SetUniform4f("solidColor", std::array{narrow(color[0]), narrow(color[1]),
                                                 narrow(color[2]), narrow(look->GetOpacity())}
                                          .data());
  program->SetUniformi("isMapped", IsMapped ? 1 : 0);
  program->SetUniform3f("solidAmbientColor", look->GetAmbientColor());
  program->SetUniformf("ambient", narrow(look->GetAmbient()));
  program->SetUniformf("diffuse", narrow(look->GetDiffuse()));
  program->SetUniformf("halfWidth", std::max(1.0F, look->GetLineWidth()) / 2);
  // Halos that shone through each other would only darken the picture.
  program->SetUniformf(
      "haloWidth", actor->IsRenderingTranslucentPolygonalGeometry() ? 0 : narrow(Style.HaloWidth));
  program->SetUniformf("trail", narrow(Style.Trail));
  program->SetUniformf("clock", narrow(Style.Clock - std::floor(Style.Clock)));
}

void LineMapper::Render(vtkRenderer* renderer, vtkActor* actor) {
  auto* window = static_cast<vtkOpenGLRenderWindow*>(renderer->GetRenderWindow());
  if (!UpdateBuffers()) {
    vtkErrorMacro("The graphics card has no room for " << Lines->GetNumberOfPoints()
                                                       << " points. Use fewer or shorter lines.");
    return;
  }
  Attributes->ShaderProgramChanged();
  vtkShaderProgram* program = ReadyProgram(window, actor);
  if (program == nullptr) {
    return;
  }
  SetUniforms(program, renderer, actor);
  Attributes->Bind();
  Attributes->AddAttributeArray(program, Positions, "position", 0, 0, VTK_FLOAT, 3, false);
  if (IsMapped) {
    Attributes->AddAttributeArray(program, Colors, "mappedColor", 0, 0, VTK_UNSIGNED_CHAR, 4, true);
  }
  if (Style.Trail > 0) {
    Attributes->AddAttributeArray(program, Ages, "ageAndPhase", 0, 0, VTK_FLOAT, 2, false);
  }
  glMultiDrawArrays(GL_LINE_STRIP, Starts.data(), Counts.data(),
                    static_cast<GLsizei>(Starts.size()));
  Attributes->Release();
}

void LineMapper::ReleaseGraphicsResources(vtkWindow* window) {
  auto* context = vtkOpenGLRenderWindow::SafeDownCast(window);
  if (context == nullptr || Positions->GetHandle() == 0) {
    return;
  }
  context->PushContext();
  Attributes->ReleaseGraphicsResources();
  for (vtkOpenGLBufferObject* buffer : {Positions.Get(), Colors.Get(), Ages.Get()}) {
    buffer->ReleaseGraphicsResources();
  }
  LinesTime = 0;
  context->PopContext();
}

} // namespace cudaflow
