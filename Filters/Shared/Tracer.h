#pragma once

#include "Analyses/Lines.h"
#include "Analyses/TraceJob.h"
#include "Shared/GridReader.h"

namespace cudaflow {

TraceOptions OptionsOf(const IntegrationProperties& properties);

/// Reads the input of a filter that follows lines through a steady field, and reports on them.
class Tracer {
public:
  /// All ranks call this.
  template <class Properties>
  Tracer(Update& update, const Properties& properties)
      : Run(update), Reader(update, properties, MeshUseOf(properties)), Grids(Reader.Open()),
        Geometry(Reader.GeometryOf(Grids.One())), Options(OptionsOf(properties)) {
    if constexpr (std::is_base_of_v<ReachProperties, Properties>) {
      Options.Direction = static_cast<TraceDirection>(properties.IntegrationDirection);
      // ParaView could not set the default, as in symmetric MPI.
      Options.MaximumLength = properties.MaximumPropagation == -1e299
                                  ? Geometry.LongestSide()
                                  : properties.MaximumPropagation;
    }
  }

  /// The points of a data set, in the grid's coordinates.
  ArrayView SeedsOf(vtkDataObject* source) const;
  const CoordinateChoice& Coordinates() const { return Reader.Coordinates(); }
  /// `withArrays` has the input's arrays sampled along the lines.
  TraceJob Job(const ArrayView& seeds, bool withArrays);

  /// Adds how the lines ended to Last Run.
  void Report(const TraceJob& job, const ParticleTally& tally) const;
  /// Warns of seeds that gave no line, and says why.
  void WarnOfMissingLines(const TraceJob& job, const ParticleTally& tally, Index cells) const;
  /// Makes them the output.
  void Export(Lines lines) const;

private:
  template <class Properties>
  static bridge::MeshUse MeshUseOf(const Properties& properties) {
    if constexpr (std::is_base_of_v<OnSurfaceProperties, Properties>) {
      return properties.SurfaceStreamlines ? bridge::MeshUse::Surface : bridge::MeshUse::Always;
    }
    return bridge::MeshUse::Always;
  }

  Update& Run;
  GridReader Reader;
  bridge::InputGrids Grids;
  GridReader::LineArrays Arrays{};

public:
  Grid Geometry;
  TraceOptions Options;
};

} // namespace cudaflow
