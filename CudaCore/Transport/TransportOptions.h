#pragma once

#include "Runtime/Array.h"

#include <optional>

namespace cudaflow {

// The numbers of these enumerations are stored in users' state files.
enum class AdvectionScheme : std::uint8_t { SemiLagrangian = 0, MacCormack = 1 };
enum class SourceShape : std::uint8_t { None = 0, Automatic = 1, Sphere = 2, Array = 3 };

/// Where dye or smoke is released.
struct Source {
  SourceShape Shape = SourceShape::Automatic;
  /// Of a Sphere, in the world. On a flat grid it is the disc of that radius.
  Vec3d Centre{};
  double Radius = 1;
  /// Of an Array: the concentration at each node, centred like the velocity.
  ArrayView Values{};
  /// Whether it keeps the concentration up, or only sets it at the start.
  bool Continuous = true;
};

struct TransportOptions {
  /// Throws Error.
  void Validate() const;

  /// The equal steps that are to cover a length of time, if the flow crosses `cellRate` cells in
  /// unit time at most.
  int StepsFor(double length, double cellRate) const;

  AdvectionScheme Scheme = AdvectionScheme::MacCormack;
  /// The longest step. With 0, the fastest point of the flow crosses a cell in one.
  double TimeStep = 0;
  /// Values fall as exp(-Decay t).
  double Decay = 0;
  double Diffusivity = 0;
  Source Release{};
};

/// Throws Error unless the value of this property is finite, and 0 or more.
void RequireRate(const char* property, double value);

} // namespace cudaflow
