#pragma once

#include "Particles/Trail.h"
#include "Runtime/ThreadPool.h"

#include <list>
#include <mutex>

namespace cudaflow {

/// A trail on the host that keeps no points. Idle threads turn each page into the output's arrays,
/// or columns, while the device goes on. Those are in the order of the pages until the end.
class ColumnTrail final : public Trail {
public:
  /// Fills a part of each column. Several threads call it at once, each with its own context.
  using Convert =
      std::function<void(Context&, const TrailPoint*, Index, const std::vector<void*>&)>;

  ColumnTrail(const TrailOptions& options, const std::vector<ArrayType>& types,
              Index expectedPoints, Convert convert);

  /// Makes it the next part of the columns.
  void OnPageAtHome(TrailPage page) override;

  /// The columns with each line's points in a row, given where each line starts. They are put in
  /// order one at a time, and each can take the memory of the one before.
  std::vector<HostArray> Finish(Context& host, const Index* lineStarts);

private:
  /// Some segments of a page, whose points follow each other in the columns.
  struct Part {
    const Segment* Begin;
    const Segment* End;
    Index First;
    Index Count;
  };

  struct Conversion {
    Buffer<TrailPoint> Points;
    std::vector<Part> Parts;
    std::optional<TaskGroup> Tasks; // last, so that it ends first
  };

  void Reserve(Index points);
  void ConvertPart(const TrailPoint* page, const Part& part);
  void WaitForConversions(std::size_t left);
  HostArray InLineOrder(Context& host, HostArray column, const Index* lineStarts) const;

  Convert Converter;
  std::vector<HostArray> Columns;
  Index Count = 0;
  Index Capacity = 0;
  std::mutex RangesMutex;
  std::vector<Buffer<Segment>> Segments;
  std::vector<Part> Parts;
  std::list<Conversion> Conversions; // last, as they use all the rest
};

} // namespace cudaflow
