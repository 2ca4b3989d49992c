#include "LineMapper.h"

#include "LineShaders.h"
#include "LineVertices.h"
#include "OpenGl.h"

#include <vtkActor.h>
#include <vtkInformation.h>
#include <vtkObjectFactory.h>
#include <vtkOpenGLRenderPass.h>
#include <vtkOpenGLShaderCache.h>
#include <vtkPolyData.h>
#include <vtkProperty.h>
#include <vtkRenderer.h>
#include <vtkShaderProgram.h>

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

void LineMapper::SetLines(vtkPolyData* lines, vtkMapper* colors, const LineStyle& style) {
  Style = style;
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
  const LineView view = Style.ViewOf(renderer, actor, {Centre[0], Centre[1], Centre[2]}, IsMapped);
  for (const auto& [name, rows] :
       {std::pair{"modelToView", view.ModelToView}, {"viewToClip", view.ViewToClip}}) {
    auto columns = MakeVec<16>([&rows = rows](int i) { return rows[i % 4][i / 4]; });
    program->SetUniformMatrix4x4(name, columns.Values);
  }
  program->SetUniform2f("viewportSize", Cast<float>(view.Size).Values);
  const Vec3<float>& color = view.DiffuseColor;
  const auto opacity = static_cast<float>(actor->GetProperty()->GetOpacity());
  program->SetUniform4f("solidColor", std::array{color[0], color[1], color[2], opacity}.data());
  program->SetUniformi("isMapped", IsMapped ? 1 : 0);
  program->SetUniform3f("solidAmbientColor", view.AmbientColor.Values);
  program->SetUniformf("ambient", view.Ambient);
  program->SetUniformf("diffuse", view.Diffuse);
  program->SetUniformf("halfWidth", view.HalfWidth);
  program->SetUniformf("haloWidth", view.HaloWidth);
  program->SetUniformf("trail", view.Trail);
  program->SetUniformf("clock", view.Clock);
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
