#pragma once

#include "Field/Array.h"
#include "Runtime/Buffer.h"

#include <list>

namespace cudaflow {

/// Builds a HostArray from kernels' output, piece by piece. On the CPU kernels write straight into
/// it. On a GPU a piece is downloaded while the next is computed, so the device holds a few pieces
/// however large the array is.
class ArrayWriter {
public:
  ArrayWriter(Context& context, ScalarType type, int components);

  std::size_t TupleBytes() const { return Result.View().TupleBytes(); }

  /// Room for this many tuples in all. Call it between pieces.
  void Reserve(Index tuples);
  /// As Reserve, for exactly this many tuples, and leaves a copy on the GPU for the next filter if
  /// the cache can spare the room.
  void ReserveAndKeepOnDevice(Index tuples);

  /// Where kernels are to write the next `tuples` tuples.
  AnyOutput BeginPiece(Index tuples);
  /// Call once those kernels are launched.
  void EndPiece();

  HostArray Finish();

private:
  struct Piece {
    ContextMemory Staging;
    std::unique_ptr<PendingCopy> Download; // last, so that it ends before the staging is freed
  };

  void WaitForDownloads(std::size_t piecesLeft);

  Context* Owner;
  HostArray Result;
  Index Capacity = 0;
  ContextMemory Kept;
  ContextMemory Staging;
  ArrayView Current;
  std::list<Piece> InFlight; // after Result and Kept, for the same reason
};

/// An array that `write(output)` fills in one go, and that may be the next filter's field.
template <class Write>
HostArray WriteWhole(Context& context, ScalarType type, int components, Index tuples,
                     const Write& write) {
  ArrayWriter writer(context, type, components);
  writer.ReserveAndKeepOnDevice(tuples);
  write(writer.BeginPiece(tuples));
  writer.EndPiece();
  return writer.Finish();
}

} // namespace cudaflow
