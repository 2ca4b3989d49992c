#pragma once

#include "Tracing/ParticleLoop.h"

namespace cudaflow {

/// Turns trail points into the point arrays of the output.
class PointWriter {
public:
  PointWriter(Context& context, const TraceJob& job, const ResidentFlow& flow);

  double BytesPerPoint();
  void Reserve(Index points);

  /// Appends `count` points. Unless only end points are wanted, they are `lines` whole lines, and
  /// `lineStarts` holds one more offset than that, from any base.
  void Append(const TrailPoint* trail, Index count, const Index* lineStarts, Index lines);

  void Finish(Streamlines& result);

private:
  std::vector<ArrayWriter*> Writers();
  void AppendVorticity(const Probes& probes, const TrailPoint* trail, Index count,
                       const AnyValues& points, const Index* lineStarts, Index lines);

  Context& Owner;
  const ResidentFlow& Flow;
  Vec3d Origin;
  bool HasSeams;
  /// Of the interpolant whose curl is taken, unless that is the trilinear one.
  std::optional<Interpolation> CurlMethod;
  bool WithVorticity;
  bool WithNormals;
  ArrayWriter Points;
  ArrayWriter Time;
  ArrayWriter Vorticity;
  ArrayWriter AngularVelocity;
  ArrayWriter Rotation;
  ArrayWriter Normals;
  std::vector<FieldSampler> Attributes;
};

} // namespace cudaflow
