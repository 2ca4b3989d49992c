#pragma once

#include "Rendering/RasterKernels.h"

class vtkActor;
class vtkRenderer;

namespace cudaflow {

/// The numbers are stored in users' state files. The first three are Device's.
enum class Rasterizer : std::uint8_t { Auto = 0, Cuda = 1, Cpu = 2, OpenGl = 3 };

struct LineStyle {
  /// Of a point array with two components: the point's age, and its line's phase.
  static constexpr const char* AgesName = "FlowAgeAndPhase";

  /// All that a frame needs, for positions that are relative to `centre`.
  LineView ViewOf(vtkRenderer* renderer, vtkActor* actor, const Vec3d& centre, bool isMapped) const;

  /// In pixels, on each side.
  double HaloWidth = 0;
  /// Above 0, the lines have ages, and each shows only a particle's trail. That is this share of
  /// the particle's life.
  double Trail = 0;
  /// The particles go through one life as this rises by 1.
  double Clock = 0;
  Rasterizer DrawnBy = Rasterizer::Auto;
};

} // namespace cudaflow
