#pragma once

#include "Analyses/CellWriter.h"
#include "Analyses/Polylines.h"
#include "Field/ArrayWriter.h"

namespace cudaflow {

/// Some whole lines, whose point arrays an analysis is to fill. All is where kernels run.
struct LineChunk {
  const TrailPoint* Trail;
  const PointSource* Sources;
  Index PointCount;
  /// One more offset than there are lines, from any base.
  const Index* LineStarts;
  Index LineCount;
  /// Null unless the trail has kept them.
  const int* Cells = nullptr;
  /// The points as the output has them.
  AnyValues Points{};
  const double* Times = nullptr;
  /// The attributes, and then the analysis' own arrays.
  void* const* Arrays = nullptr;
};

/// Turns polylines into an output, in chunks that download while the next is made. It writes the
/// points, IntegrationTime and the cells, and the analysis fills the other point arrays.
class LineWriter {
public:
  using Fill = std::function<void(const LineChunk&)>;
  using OwnArrays = std::vector<std::pair<const char*, ArrayType>>;

  LineWriter(Context& home, const Grid& grid, const PointRounding& points, bool areVertices,
             const std::vector<ArrayType>& attributes, OwnArrays own, Fill fill);

  /// Its place in the cells included.
  double BytesPerPoint() const { return static_cast<double>(Arrays.TupleBytes() + sizeof(Index)); }
  void Reserve(Index points);

  /// A chunk has about this many points.
  void Append(const Polylines& lines, Index chunkPoints);
  /// Points that are one vertex each, whose cell arrays the analysis gives itself.
  void AppendVertices(const TrailPoint* points, Index count, const ParticleTally& tally);

  /// All ranks call this.
  Lines Finish();

private:
  void AppendPoints(LineChunk chunk);

  Context& Home;
  Metric Space;
  PointRounding Rounding;
  std::size_t AttributeCount;
  OwnArrays Own;
  Fill Filler;
  /// The points, their times, the attributes, and the analysis' own.
  ArrayWriters Arrays;
  CellWriter Cells;
  Index BareVertices = 0;
  ParticleTally Tally;
};

} // namespace cudaflow
