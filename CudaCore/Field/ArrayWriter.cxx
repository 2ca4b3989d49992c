#include "Field/ArrayWriter.h"

#include "Field/Fingerprint.h"
#include "Field/Ranges.h"
#include "Runtime/Settings.h"

#include <cassert>
#include <utility>

namespace cudaflow {

ArrayWriter::ArrayWriter(Context& context, ScalarType type, int components)
    : Owner(context), Result{nullptr, type, components} {}

void ArrayWriter::Reserve(Index tuples, bool keepsOnDevice) {
  if (tuples <= Capacity) {
    return;
  }
  const std::size_t bytes = tuples * TupleBytes();
  Gpu* gpu = Owner.GetGpu();
  ContextMemory larger;
  if (Owner.KeepsResultsOnGpu) {
    larger = Allocate(Owner, bytes);
  } else {
    WaitForDownloads(0);
    Owner.GetProgress().CheckAbort(); // pinning the last array may have taken a while
    const ScopedPhase phase(Owner.GetProfile(), Phase::Assembly);
    host_pool::Grow(Result.Memory, Result.View().Bytes(), bytes, gpu);
    // A larger share would push out the inputs, which are surer to be used again.
    if (keepsOnDevice && gpu != nullptr && (Kept || Result.Tuples == 0) &&
        bytes <= GetSettings().CacheLimit(gpu->TotalBytes()) / 4) {
      try {
        larger = {gpu->Allocate(bytes), {gpu, bytes}};
      } catch (const GpuOutOfMemory&) {
        larger = nullptr; // not worth evicting anything for
      }
    }
  }
  if (larger && Result.Tuples > 0) {
    gpu->Copy(larger.get(), Kept.get(), Result.View().Bytes());
  }
  Kept = std::move(larger);
  Capacity = tuples;
}

AnyOutput ArrayWriter::BeginChunk(Index tuples) {
  assert(Result.Tuples + tuples <= Capacity);
  const std::size_t offset = Result.View().Bytes();
  void* memory = nullptr;
  if (!Owner.OnGpu()) {
    memory = Result.As<char>() + offset;
  } else if (Kept) {
    memory = static_cast<char*>(Kept.get()) + offset;
  } else {
    WaitForDownloads(Owner.Budget.ChunksInFlight);
    Open.Staging = Allocate(Owner, tuples * TupleBytes());
    memory = Open.Staging.get();
  }
  Current = {{memory, Result.Type}, Result.Components, tuples};
  NeedsDownload = Owner.OnGpu() && !Owner.KeepsResultsOnGpu && tuples > 0;
  return {memory, Result.Type};
}

void ArrayWriter::StartDownload() {
  if (std::exchange(NeedsDownload, false)) {
    Open.Download = StartCopyToHost(Owner, Result.As<char>() + Result.View().Bytes(),
                                    Current.Values.Data, Current.Bytes());
  }
}

void ArrayWriter::EndChunk() {
  StartDownload();
  MeasureRanges(Owner, Current, Result.Ranges);
  if (Chunk chunk = std::move(Open); chunk.Download) {
    InFlight.push_back(std::move(chunk));
  }
  Result.Tuples += Current.Tuples;
}

HostArray ArrayWriter::Finish() {
  if (Kept) {
    Result.DeviceCopyFingerprint =
        FingerprintOf(Owner, {{Kept.get(), Result.Type}, Result.Components, Result.Tuples});
  }
  WaitForDownloads(0);
  if (Kept) {
    Result.DeviceCopy = std::move(Kept);
    Result.DeviceCopyCard = Owner.GetGpu();
  }
  return std::move(Result);
}

void ArrayWriter::WaitForDownloads(std::size_t chunksLeft) {
  while (InFlight.size() > chunksLeft) {
    const ScopedPhase phase(Owner.GetProfile(), Phase::Download);
    InFlight.front().Download->Wait();
    InFlight.pop_front();
  }
}

ArrayWriters::ArrayWriters(Context& context, const std::vector<ArrayType>& types) {
  for (const ArrayType& type : types) {
    Writers.emplace_back(context, type.Type, type.Components);
  }
}

std::size_t ArrayWriters::TupleBytes() const {
  std::size_t bytes = 0;
  for (const ArrayWriter& writer : Writers) {
    bytes += writer.TupleBytes();
  }
  return bytes;
}

void ArrayWriters::Reserve(Index tuples, bool keepsOnDevice) {
  for (ArrayWriter& writer : Writers) {
    writer.Reserve(tuples, keepsOnDevice);
  }
}

std::vector<void*> ArrayWriters::BeginChunk(Index tuples) {
  std::vector<void*> chunks(Writers.size());
  std::transform(Writers.begin(), Writers.end(), chunks.begin(),
                 [&](ArrayWriter& writer) { return writer.BeginChunk(tuples).Data; });
  return chunks;
}

void ArrayWriters::StartDownloads(int count) {
  std::for_each_n(Writers.begin(), count, std::mem_fn(&ArrayWriter::StartDownload));
}

void ArrayWriters::EndChunk() {
  for (ArrayWriter& writer : Writers) {
    writer.EndChunk();
  }
}

std::vector<HostArray> ArrayWriters::Finish() {
  std::vector<HostArray> arrays(Writers.size());
  std::transform(Writers.begin(), Writers.end(), arrays.begin(), std::mem_fn(&ArrayWriter::Finish));
  return arrays;
}

} // namespace cudaflow
