#include "Analyses/TraceJob.h"

#include <utility>

namespace cudaflow {
namespace {

/// In world coordinates, positions round as vtkStreamTracer's do (see StreamlineStepper.h). Far
/// from the world's origin, and in single precision, they need their bits for the offset from the
/// grid.
void ChooseOrigin(Grid& grid, Precision arithmetic) {
  const bool useWorld = arithmetic == Precision::Double && grid.IsUniform() && !grid.IsOriented() &&
                        Norm(grid.Bounds().Low) < 1e5 * grid.SmallestCellSide();
  for (int a = 0; a < 3; ++a) {
    Axis& axis = grid.Axes[a];
    if (useWorld) {
      axis.Start += std::exchange(grid.Origin[a], 0);
    } else if (axis.Type == Axis::Kind::Uniform) {
      grid.Origin = grid.Origin + std::exchange(axis.Start, 0) * Transpose(grid.Direction)[a];
    }
  }
}

} // namespace

bool TraceJob::IsMultilinear() const {
  return Data.Fields[0].At == Association::Cells
             ? Options.Blend != Interpolation::CellCentres
             : Options.Blend == Interpolation::Linear && !Data.Geometry.InterpolatesInLogarithm();
}

void TraceJob::Prepare() {
  Options.Validate();
  Options.TerminalSpeed *= Data.Geometry.System.SpeedScale[0];
  if (Data.Fields[0].Array.Values.Type != ScalarType::Float32 || !IsMultilinear()) {
    Options.Arithmetic = Precision::Double;
  }
  if (!Data.Explicit) {
    ChooseOrigin(Data.Geometry, Options.Arithmetic);
  }
}

Bricks TraceJob::WholeField(const Context& context) const {
  Context unlimited = context;
  unlimited.Budget.FieldBytes = Infinity;
  Bricks field(unlimited, Data, 1);
  if (!field.IsWhole()) {
    throw GpuOutOfMemory("The grid is longer than a texture of this GPU can be. Use Extract "
                         "Subset, or set Device to CPU.");
  }
  return field;
}

ParticleSet TraceJob::StartLines(Context& home, const Bricks& field, Index first,
                                 Index count) const {
  ParticleSet particles(home, count);
  const Buffer<double> lengths(home, Shortfalls);
  SeedRules rules{{},
                  Data.Explicit ? Data.SeedTolerance()
                                : Tolerance{Options.ToleranceOn(Data.Geometry)},
                  Options.EndOnBoundary || Data.Explicit};
  rules.Model.NextStep = Options.FirstStep();
  while (particles.Count < count) {
    const Index seeds = Seeds.Tuples;
    const Index line = rules.Model.Id = first + particles.Count;
    rules.Model.Sense = Options.Direction == TraceDirection::Backward || line >= seeds ? -1 : 1;
    rules.Lengths = Shortfalls.empty() ? nullptr : lengths.Data() + line;
    particles.Add(home, field.MeshAtHome(), Seeds, line % seeds,
                  Min(count - particles.Count, seeds - line % seeds), rules);
  }
  return particles;
}

Tolerance TraceJob::SampleTolerance() const {
  const Grid& grid = Data.Geometry;
  return {Data.Explicit                ? 0
          : grid.System.CrossesPoles() ? Infinity
                                       : Options.ToleranceOn(grid),
          2 * WidestGap};
}

} // namespace cudaflow
