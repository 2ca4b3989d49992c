#pragma once

#include "Rendering/RasterKernels.h"
#include "Runtime/Buffer.h"
#include "Runtime/ResidentArray.h"

namespace cudaflow {

/// Arrays that still have a copy on the device are not uploaded.
struct ColoredLines {
  ArrayView Points;
  /// Positions are drawn relative to this, so that floats hold them however far off they are.
  Vec3d Centre{};
  /// At least one, in the order of their points.
  std::vector<PointRun> Lines;
  /// Empty for no colours.
  ArrayView Values;
  bool AreOnLines = false;
  ColorBins Bins;
  std::vector<Vec<std::uint8_t, 4>> Colors;
  /// Empty, or two floats for each point: see RasterizeSegments.
  ArrayView Ages;
};

/// Holds some polylines on a device, and draws them there.
class LineRasterizer {
public:
  LineRasterizer(Context& context, const ColoredLines& lines);

  /// On the host, from the bottom row up.
  Buffer<Pixel> Draw(Context& context, const LineView& view) const;

private:
  Buffer<LineVertex> Vertices;
  ResidentArray Ages;
};

} // namespace cudaflow
