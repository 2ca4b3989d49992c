#pragma once

#include "Sampling/SamplingRegion.h"

namespace cudaflow {

template <class Properties>
SamplingRegion RegionOf(const Properties& properties) {
  SamplingRegion region{MakeVec<3>([&](int a) { return properties.SamplingDimensions[a]; })};
  if (!properties.UseInputBounds) {
    region.Bounds = {MakeVec<3>([&](int a) { return properties.SamplingBounds[2 * a]; }),
                     MakeVec<3>([&](int a) { return properties.SamplingBounds[2 * a + 1]; })};
  }
  return region;
}

} // namespace cudaflow
