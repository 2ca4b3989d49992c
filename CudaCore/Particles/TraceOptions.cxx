#include "Particles/TraceOptions.h"

#include "Base/Error.h"

namespace cudaflow {
namespace {

void Require(bool holds, const char* property, const char* rule, double value) {
  if (!holds) {
    throw Error(property, " must be ", rule, ", but is ", value, '.');
  }
}

} // namespace

void TraceOptions::Validate() const {
  Require(InitialStep > 0 && std::isfinite(InitialStep), "Initial Step Length",
          "finite and above 0", InitialStep);
  Require(MaximumLength > 0, "Maximum Streamline Length", "above 0", MaximumLength);
  Require(MaximumSteps >= 0, "Maximum Steps", "0 or more", static_cast<double>(MaximumSteps));
  Require(TerminalSpeed >= 0, "Terminal Speed", "0 or more", TerminalSpeed);
  if (Method != Integrator::RungeKutta45) {
    return;
  }
  Require(std::isfinite(MinimumStep), "Minimum Step Length", "finite", MinimumStep);
  Require(std::isfinite(MaximumStep), "Maximum Step Length", "finite", MaximumStep);
  Require(!std::isnan(MaximumError), "Maximum Error", "a number", MaximumError);
  if (LeastStep() > MostStep()) {
    throw Error("Minimum Step Length (", LeastStep(), ") must not exceed Maximum Step Length (",
                MostStep(), ").");
  }
}

double TraceOptions::ErrorLimitOn(const Grid& grid) const {
  const double cellSide = grid.CellDiagonal() / std::sqrt(Max(1, grid.Dimension()));
  return MaximumError < 0 ? UsualError * cellSide : MaximumError;
}

bool TraceOptions::NeedsDoublePoints(const ResidentMesh& mesh) const {
  const Box box = mesh.Shape().Bounds();
  double farthest = 0;
  for (int a = 0; a < 3; ++a) {
    farthest = Max(farthest, Max(std::abs(box.Low[a]), std::abs(box.High[a])));
  }
  const double side = mesh.SmallestCellSide();
  double finest = 0.01 * side;
  if (Unit != StepUnit::Time) {
    const double shortest = Method == Integrator::RungeKutta45 ? LeastStep() : InitialStep;
    finest = Min(finest, 0.1 * shortest * (Unit == StepUnit::Length ? 1 : side));
  }
  using Float = std::numeric_limits<float>;
  return mesh.Shape().System.ShowsCartesian || farthest * Float::epsilon() > finest ||
         farthest > 0.5 * Float::max() || finest < Float::min();
}

} // namespace cudaflow
