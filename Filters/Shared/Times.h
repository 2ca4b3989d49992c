#pragma once

#include "Bridge/Failure.h"
#include "Particles/ParticleTracer.h"
#include "Shared/GridReader.h"

namespace cudaflow {

/// For a filter that carries particles through time.
template <class Properties>
Schedule ScheduleOf(const Properties& properties, double start, double end) {
  return {start, end, properties.TimeStep, static_cast<Interpolation>(properties.Interpolation),
          static_cast<Precision>(properties.Precision)};
}

inline bridge::TimeSpan SpanOf(const Request& request, const Schedule& schedule) {
  return {schedule.Start, schedule.End, schedule.TimeStep, bridge::ProgressOf(request.Algorithm)};
}

/// Sets InputTimeRange, and returns Start Time and End Time, for which that gives the defaults.
inline std::pair<double, double> ChooseTimes(TimeRangeProperties& range,
                                             const std::vector<double>& input) {
  range.InputTimeRange[0] = input.size() < 2 ? 0 : input.front();
  range.InputTimeRange[1] = input.size() < 2 ? 1 : input.back();
  return {bridge::ValueOr(range.StartTime, range.InputTimeRange[0]),
          bridge::ValueOr(range.EndTime, range.InputTimeRange[1])};
}

} // namespace cudaflow
