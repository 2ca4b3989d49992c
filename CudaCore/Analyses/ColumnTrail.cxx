#include "Analyses/ColumnTrail.h"

#include "Field/Ranges.h"
#include "Runtime/OperatingSystem.h"
#include "Runtime/StreamingStores.h"

#include <cstring>
#include <numeric>

namespace cudaflow {
namespace {

/// So few that they stay in a core's cache, from their page to their ranges.
constexpr int PointsPerPart = 4096;

std::size_t TupleBytesOf(const std::vector<HostArray>& columns) {
  return std::accumulate(
      columns.begin(), columns.end(), std::size_t{0},
      [](std::size_t sum, const HostArray& column) { return sum + column.View().TupleBytes(); });
}

} // namespace

ColumnTrail::ColumnTrail(const TrailOptions& options, const std::vector<ArrayType>& types,
                         Index expectedPoints, Convert convert)
    : Trail(options), Converter(std::move(convert)) {
  for (const ArrayType& type : types) {
    Columns.push_back({nullptr, type.Type, type.Components});
    Columns.back().Ranges.Components.resize(type.Components);
  }
  Reserve(
      Min(expectedPoints, static_cast<Index>(AvailableHostBytes() / 2 / TupleBytesOf(Columns))));
}

void ColumnTrail::Reserve(Index points) {
  WaitForConversions(0);
  const Index spare = points / 8; // which the pool adds to a new block
  host_pool::RequireRoom(static_cast<double>((points + spare - Count) * TupleBytesOf(Columns)),
                         "Going on with these lines", HowToShrink());
  Capacity = points + spare;
  for (HostArray& column : Columns) {
    const std::size_t bytes = column.View().TupleBytes();
    Capacity = Min(
        Capacity,
        static_cast<Index>(host_pool::Grow(column.Memory, Count * bytes, points * bytes) / bytes));
  }
}

void ColumnTrail::OnPageAtHome(TrailPage page) {
  Bytes = 0; // Reserve asks for the memory that stays
  std::vector<Part> parts;
  Index next = Count;
  const Segment* end = page.Segments.Data() + page.Segments.Size();
  for (const Segment* segment = page.Segments.Data(); segment != end; next += parts.back().Count) {
    Part part{segment, segment, next, 0};
    for (; segment != end && part.Count + segment->Count <= PointsPerPart; part.End = ++segment) {
      part.Count += segment->Count;
    }
    Parts.push_back(parts.emplace_back(part));
  }
  if (next > Capacity) {
    Reserve(next);
  }
  Count = next;
  Segments.push_back(std::move(page.Segments));

  constexpr std::size_t mostPagesWaiting = 12;
  WaitForConversions(mostPagesWaiting);
  Conversion& work = Conversions.emplace_back();
  work.Points = std::move(page.Points);
  work.Parts = std::move(parts);
  work.Tasks.emplace(
      static_cast<Index>(work.Parts.size()),
      [this, &work](Index i) { ConvertPart(work.Points.Data(), work.Parts[i]); },
      TaskGroup::Priority::WhenIdle);
}

void ColumnTrail::ConvertPart(const TrailPoint* page, const Part& part) {
  std::array<TrailPoint, PointsPerPart> points;
  TrailPoint* next = points.data();
  for (const Segment* segment = part.Begin; segment != part.End; ++segment) {
    next = std::copy_n(page + segment->PageOffset, segment->Count, next);
  }
  thread_local std::vector<char> scratch;
  scratch.resize(PointsPerPart * TupleBytesOf(Columns));
  std::vector<void*> places{scratch.data()};
  for (const HostArray& column : Columns) {
    places.push_back(static_cast<char*>(places.back()) +
                     PointsPerPart * column.View().TupleBytes());
  }
  places.pop_back();
  Context own;
  Converter(own, points.data(), part.Count, places);
  for (std::size_t c = 0; c < Columns.size(); ++c) {
    const ArrayView made{{places[c], Columns[c].Type}, Columns[c].Components, part.Count};
    StreamCopy(Columns[c].As<char>() + part.First * made.TupleBytes(), made.Values.As<char>(),
               made.Bytes());
    ArrayRanges ranges;
    MeasureRanges(own, made, ranges);
    const std::lock_guard lock(RangesMutex);
    Columns[c].Ranges.Merge(ranges);
  }
}

void ColumnTrail::WaitForConversions(std::size_t left) {
  for (; Conversions.size() > left; Conversions.pop_front()) {
    Conversions.front().Tasks->Wait();
  }
}

HostArray ColumnTrail::InLineOrder(Context& host, HostArray column, const Index* lineStarts) const {
  const std::size_t bytes = column.View().TupleBytes();
  host_pool::RequireRoom(static_cast<double>(Count * bytes), "Joining these lines", HowToShrink());
  HostArray ordered = AllocateLike(column.View(), Count, nullptr);
  const auto placeOf = [&](const Segment& segment) {
    return ordered.As<char>() + (lineStarts[segment.Slot] + segment.FirstPoint) * bytes;
  };
  RunTasks(host, static_cast<Index>(Parts.size()), [&](Index i) {
    const char* from = column.As<char>() + Parts[i].First * bytes;
    for (const Segment* segment = Parts[i].Begin; segment != Parts[i].End; ++segment) {
      const Segment& ahead = segment[Min<Index>(4, Parts[i].End - segment - 1)];
      for (std::size_t line = 0; line < ahead.Count * bytes; line += 64) {
        __builtin_prefetch(placeOf(ahead) + line, 1);
      }
      std::memcpy(placeOf(*segment), from, segment->Count * bytes);
      from += segment->Count * bytes;
    }
  });
  ordered.Ranges = std::move(column.Ranges);
  return ordered;
}

std::vector<HostArray> ColumnTrail::Finish(Context& host, const Index* lineStarts) {
  WaitForConversions(0);
  const ScopedPhase phase(host.GetProfile(), Phase::Assembly);
  std::multimap<std::size_t, HostArray*, std::greater<>> widestFirst;
  for (HostArray& column : Columns) {
    widestFirst.emplace(column.View().TupleBytes(), &column);
  }
  for (const auto& [bytes, column] : widestFirst) {
    *column = InLineOrder(host, std::move(*column), lineStarts);
  }
  return std::move(Columns);
}

} // namespace cudaflow
