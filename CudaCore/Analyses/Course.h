#pragma once

#include "Analyses/TraceJob.h"
#include "Particles/ParticleKernels.h"

#include <optional>

namespace cudaflow {

/// What one launch recorded.
struct TrailPage {
  TrailPageView View() const { return {Points.Data(), Segments.Data(), Slots}; }
  /// For a launch over every slot.
  Vec3i Shape() const { return {Slots, static_cast<int>(Segments.Size()), 1}; }

  Buffer<TrailPoint> Points;
  Buffer<Segment> Segments;
  int Slots = 0;
};

/// Consecutive lines, traced to their ends. Their points are in Pages, or else in a row in Trail.
struct TracedBatch {
  Index FirstLine = 0;
  Buffer<Particle> Particles;
  std::vector<TrailPage> Pages{};
  Buffer<TrailPoint> Trail{};
  std::size_t TrailBytes = 0;
};

/// The field that lines run through: held at once by one device, or in bricks. All ranks call Trace
/// and EndSampling together.
class Course {
public:
  virtual ~Course() = default;

  /// Where batches are kept, and written out.
  virtual Context& Desk() = 0;

  /// Seeds `count` lines, and follows them to their ends. Returns nothing if their trail outgrows
  /// the desk's TrailBytes and a smaller batch is possible.
  virtual std::optional<TracedBatch> Trace(Index firstLine, int count) = 0;

  /// As SampleAlongLines, on the desk.
  virtual void Sample(const Positions& positions, Index count,
                      const std::vector<void*>& columns) = 0;
  /// Call once this rank has sampled all of a batch.
  virtual void EndSampling() {}
};

/// The job must outlive its course.
std::unique_ptr<Course> CourseOnOneDevice(Context& context, const TraceJob& job);
std::unique_ptr<Course> CourseThroughBricks(Context& context, const TraceJob& job);

constexpr const char* HowToShrinkLines = "Use fewer seeds, lower Maximum Steps or Maximum "
                                         "Streamline Length, or turn on End Points Only.";

} // namespace cudaflow
