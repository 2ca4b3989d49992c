#pragma once

#include "Runtime/Array.h"
#include "Runtime/Buffer.h"

#include <list>

namespace cudaflow {

/// Builds a HostArray from kernels' output, chunk by chunk. On the CPU kernels write straight into
/// it. On a GPU a chunk is downloaded while the next is computed, so the device holds a few chunks
/// however large the array is.
class ArrayWriter {
public:
  ArrayWriter(Context& context, ScalarType type, int components);

  std::size_t TupleBytes() const { return Result.View().TupleBytes(); }

  /// Room for this many tuples in all. Call it between chunks. With `keepsOnDevice`, a copy stays
  /// on the GPU for the next filter or the view, if the cache can spare the room.
  void Reserve(Index tuples, bool keepsOnDevice = false);

  /// Where kernels are to write the next `tuples` tuples.
  AnyOutput BeginChunk(Index tuples);
  /// Gives the bus a start on the chunk, while later kernels may still read it.
  void StartDownload();
  /// Call once the kernels that write or read it are launched.
  void EndChunk();

  HostArray Finish();

private:
  struct Chunk {
    ContextMemory Staging;
    std::unique_ptr<PendingCopy> Download; // last, so that it ends before the staging is freed
  };

  void WaitForDownloads(std::size_t chunksLeft);

  Context Owner;
  HostArray Result;
  Index Capacity = 0;
  ContextMemory Kept;
  ArrayView Current;
  bool NeedsDownload = false;
  Chunk Open; // these two come after Result and Kept, for the same reason
  std::list<Chunk> InFlight;
};

/// Arrays that have as many tuples as each other, and are written together.
class ArrayWriters {
public:
  ArrayWriters(Context& context, const std::vector<ArrayType>& types);

  /// Of all arrays.
  std::size_t TupleBytes() const;
  void Reserve(Index tuples, bool keepsOnDevice = false);
  std::vector<void*> BeginChunk(Index tuples);
  /// Of the first `count` arrays.
  void StartDownloads(int count);
  void EndChunk();
  std::vector<HostArray> Finish();

private:
  std::list<ArrayWriter> Writers;
};

/// An array that `write(output)` fills in one go, and that may be the next filter's field.
template <class Write>
HostArray WriteWhole(Context& context, ScalarType type, int components, Index tuples,
                     const Write& write) {
  ArrayWriter writer(context, type, components);
  writer.Reserve(tuples, true);
  write(writer.BeginChunk(tuples));
  writer.EndChunk();
  return writer.Finish();
}

} // namespace cudaflow
