#pragma once

#include "Mesh/Mesh.h"
#include "Solver/ProjectionKernels.h"

#include <optional>

namespace cudaflow {

/// The numbers are stored in users' state files.
enum class OutsideMask : std::uint8_t { Missing = 0, Solid = 1 };

/// A velocity, and the part of its grid that the fluid fills.
struct Fluid {
  /// Throws Error.
  void Validate() const;
  /// The velocity, and then any mask.
  DataSet Data() const {
    return {Space, Mask ? std::vector{Velocity, Field{*Mask, Velocity.At}} : std::vector{Velocity}};
  }

  Mesh Space;
  /// Three components. With no array the fluid is at rest.
  Field Velocity;
  /// One component, centred like the velocity.
  std::optional<ArrayView> Mask{};
  MaskRule InMask{};
  OutsideMask Outside = OutsideMask::Missing;
  /// What blanked nodes, and those with no finite vector, count as.
  NodeKind Gaps = NodeKind::Missing;
  /// If set, the arrays and the flags are those of one rank's nodes: see LocalFluid.
  std::shared_ptr<const Subdomain> Share{};
};

/// A Fluid's nodes, sorted into kinds, where kernels can read them.
class FluidNodes {
public:
  /// `velocity` is the fluid's, resident.
  FluidNodes(Context& context, const Fluid& fluid, const AnyValues& velocity);

  Index Count() const { return Volume(View.Size); }

  Stencil Nodes;
  Subdomain Share;

private:
  AxisTables<Tap> Taps;
  Buffer<NodeKind> Kinds;

public:
  StencilView View;
  FluidSummary Found;
};

} // namespace cudaflow
