#include "Transport/TransportOptions.h"

namespace cudaflow {

void RequireRate(const char* property, double value) {
  if (!(value >= 0 && std::isfinite(value))) {
    throw Error(property, " must be 0 or more, and finite, but is ", value, '.');
  }
}

void TransportOptions::Validate() const {
  RequireRate("Time Step", TimeStep);
  RequireRate("Decay", Decay);
  RequireRate("Diffusivity", Diffusivity);
  if (Release.Shape == SourceShape::Sphere &&
      !(IsFinite(Release.Centre) && Release.Radius > 0 && std::isfinite(Release.Radius))) {
    throw Error("The source's sphere needs a finite Center, and a finite Radius above 0.");
  }
}

int TransportOptions::StepsFor(double length, double cellRate) const {
  constexpr double mostSteps = 1e6;
  const double steps = TimeStep > 0 ? length / TimeStep : length * cellRate;
  if (!(steps <= mostSteps)) {
    throw Error("One frame would take ", steps, " steps. ",
                TimeStep > 0
                    ? "Raise Time Step."
                    : "Choose an earlier End Time, or leave out wild vectors with a Mask.");
  }
  return Max(1, static_cast<int>(std::ceil(steps - 1e-6)));
}

} // namespace cudaflow
