#include "Rendering/LineRasterizer.h"

#include "Runtime/Launch.h"

namespace cudaflow {

LineRasterizer::LineRasterizer(Context& context, const ColoredLines& lines)
    : Vertices(context, lines.Points.Tuples), Ages(context, lines.Ages) {
  const ProfilerRange range("Colour lines");
  const ResidentArray points(context, lines.Points);
  const ResidentArray values(context, lines.Values);
  const Buffer<PointRun> runs(context, lines.Lines);
  const Buffer<Vec<std::uint8_t, 4>> colors(context, lines.Colors);
  Launch(context, Vertices.Size(),
         WriteVertices{points.Values(), lines.Centre, runs.Data(), static_cast<int>(runs.Size()),
                       values.Values(), lines.AreOnLines, lines.Bins, colors.Data(),
                       Vertices.Data()});
}

Buffer<Pixel> LineRasterizer::Draw(Context& context, const LineView& view) const {
  const ProfilerRange range("Rasterise lines");
  Buffer<Pixel> pixels(context, Index{view.Size[0]} * view.Size[1]);
  Launch(context, pixels.Size(), ClearPixels{pixels.Data()});
  Launch(
      context, Vertices.Size() - 1,
      RasterizeSegments{view, Vertices.Data(), Ages.Values().As<Vec<float, 2>>(), pixels.Data()});
  return MoveToHost(context, std::move(pixels));
}

} // namespace cudaflow
