#pragma once

#include "Field/ResidentField.h"
#include "Mesh/Mesh.h"
#include "Solver/ProjectionKernels.h"

#include <optional>

namespace cudaflow {

/// The numbers are stored in users' state files.
enum class OutsideMask : std::uint8_t { Missing = 0, Solid = 1 };

/// Says which part of a grid a fluid fills. Its data's first fields are the velocity, of three
/// components, and then the mask and its openings, of one each, which lie where the velocity does.
struct FluidOptions {
  std::size_t FieldCount() const {
    return (HasVelocity ? 1 : 0) + (HasMask ? 1 : 0) + (HasOpenings ? 1 : 0);
  }

  /// With none, the fluid is at rest.
  bool HasVelocity = true;
  bool HasMask = false;
  MaskRule InMask{};
  OutsideMask Outside = OutsideMask::Missing;
  /// What blanked nodes, and those with no finite vector, count as.
  NodeKind Gaps = NodeKind::Missing;
  /// Where they are above 0.5, what is outside a solid mask is missing instead.
  bool HasOpenings = false;
};

/// A fluid whose arrays are whole, or are those of one rank's subdomain.
struct Fluid : FluidOptions {
  Fluid() = default;
  /// Throws Error if no fluid can be solved for on this grid.
  Fluid(const DataSet& data, const FluidOptions& options);

  Mesh Space;
  Field Velocity;
  ArrayView Mask;
  ArrayView Openings;
  /// Null for the whole.
  std::shared_ptr<const Subdomain> Share;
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
