#include "Analyses/HostLines.h"

#include "Analyses/Polylines.h"
#include "Particles/Advector.h"

namespace cudaflow {

std::vector<std::vector<Vec3d>> TraceToHost(Context& device, Bricks& field, const TraceJob& job) {
  const ProgressRange silent(device.GetProgress(), 0, 0);
  Context home = field.Home(device);
  const auto count = static_cast<int>(job.LineCount());
  Trail trail({{}, false, Infinity, "Lower Maximum Steps."});
  Advector advector(job.StartLines(home, field, 0, count));
  trail.RecordPositions(home, advector.Particles);
  advector.Advance(device, job.FlowIn(field), trail);
  std::vector<std::vector<Vec3d>> lines(count);
  if (count == 0) {
    return lines;
  }
  const Polylines joined(home, trail, advector.Particles,
                         {LineKind::Streamlines, {count, 1}, job.Seeds.Tuples, {}});
  const std::vector<TrailPoint> points = joined.Points.ToHost(home);
  for (int line = 0; line < count; ++line) {
    std::transform(points.begin() + joined.LineStarts[line],
                   points.begin() + joined.LineStarts[line + 1], std::back_inserter(lines[line]),
                   [](const TrailPoint& point) { return point.Position; });
  }
  return lines;
}

} // namespace cudaflow
