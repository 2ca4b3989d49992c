#pragma once

#include "Particles/ParticleTracer.h"
#include "Sampling/SamplingRegion.h"

namespace cudaflow {

/// The whole image on which the exponent is sampled. Along an axis of one sample, its spacing says
/// how far off the particles start that give the deformation across it.
Grid FtleImage(const Grid& input, const SamplingRegion& region);

struct FtleJob {
  FlowSeries Series;
  /// It has no releases.
  Schedule Times;
  /// This rank's part of the FtleImage.
  Lattice Samples;
  /// The axes of Samples along which the flow has depth.
  Vec3<bool> Deforms{true, true, true};
};

struct Ftle {
  /// NaN where the particle, or both of its neighbours along an axis, did not last the whole time.
  HostArray Exponent;
  /// Where each particle ended, in the world, and beyond any periodic seams that it crossed.
  HostArray FlowMap;
  HostArray Reasons;
  /// Int8: 1 where there is an exponent.
  HostArray Valid;
  Index ValidCount = 0;
};

/// The finite-time Lyapunov exponent: ln(the flow map's greatest stretch) / |time|.
Ftle ComputeFtle(Context& context, const FtleJob& job);

CostEstimate EstimateCost(const FtleJob& job);

} // namespace cudaflow
