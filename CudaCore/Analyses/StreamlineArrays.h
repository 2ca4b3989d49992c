#pragma once

#include "Analyses/LineWriter.h"
#include "Analyses/TraceJob.h"

namespace cudaflow {

// The point arrays of streamlines, beside their points and times.

/// Those that are made from the vorticity, if the job asks for it.
LineWriter::OwnArrays VorticityArraysOf(const TraceOptions& options);

/// What is sampled at each point: the attributes, and for the vorticity the velocity, the vorticity
/// and the angular velocity.
std::vector<ArrayType> StreamlineSampleTypes(const TraceJob& job);
void SampleStreamlines(Context& context, const TraceJob& job, const ResidentData& block,
                       const Positions& positions, Index count, const std::vector<void*>& arrays);

/// Fills Rotation and Normals along whole lines. `own` are the VorticityArraysOf the job.
void WriteNormals(Context& context, const LineChunk& lines, bool hasSeams, const Vec3d* velocities,
                  void* const* own);

} // namespace cudaflow
