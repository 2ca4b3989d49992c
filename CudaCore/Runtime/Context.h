#pragma once

#include "Base/Error.h"
#include "Base/Math.h"
#include "Runtime/Communicator.h"
#include "Runtime/Gpu.h"
#include "Runtime/Profile.h"
#include "Runtime/Progress.h"

namespace cudaflow {

/// How much of a device's memory the parts of an algorithm may take.
struct MemoryBudget {
  /// A null `gpu` is the host.
  explicit MemoryBudget(const Gpu* gpu = nullptr) {
    if (gpu != nullptr) {
      const std::size_t bytes = gpu->TotalBytes();
      ChunkTuples = Clamp(static_cast<Index>(bytes / 2048), Index{1024}, ChunkTuples);
      ChunksInFlight = Clamp<std::size_t>(bytes / (4 * GiB), 2, 8);
      TrailBytes = Min(2 * GiB, bytes / 16);
      FieldBytes = 0.6 * static_cast<double>(bytes);
    }
  }

  /// What may go beside a brick.
  std::size_t WorkspaceBytes() const { return Min(3 * TrailBytes, 128 * MiB); }

  /// Outputs are made and downloaded this many tuples at a time.
  Index ChunkTuples = Index{1} << 21;
  /// How many may wait for the bus, which they keep busy while the next batch of lines is traced.
  std::size_t ChunksInFlight = 2;
  /// The tracer takes seeds in batches whose unfinished lines fit in this.
  std::size_t TrailBytes = 128 * MiB;
  /// A field that takes more than this is paged through in bricks.
  double FieldBytes = Infinity;
};

/// Where kernels run. Copies belong to the same run, and share its ranks, progress and profile.
class Context {
public:
  /// A null `gpu` runs on the CPU's threads, and with a null `comm` there are no other ranks.
  explicit Context(Gpu* gpu = nullptr, Progress::Callback progress = {},
                   Communicator* comm = nullptr)
      : Budget(gpu), Card(gpu),
        Shared(std::make_shared<Run>(Run{Progress(std::move(progress)), {}, Communicator()})),
        Comm(comm != nullptr ? comm : &Shared->Serial) {}

  /// For the part of the run that stays on the host.
  Context OnHost() const {
    Context host = *this;
    host.Card = nullptr;
    host.KeepsResultsOnGpu = false;
    host.Budget = OnGpu() ? MemoryBudget() : Budget;
    host.Budget.FieldBytes = Infinity;
    return host;
  }

  Gpu* GetGpu() const { return Card; }
  bool OnGpu() const { return Card != nullptr; }
  Communicator& Ranks() const { return *Comm; }
  Progress& GetProgress() const { return Shared->Meter; }
  Profile& GetProfile() const { return Shared->Cost; }

  /// Waits for the kernels that are queued, so that an abort finds none.
  void Synchronize() const {
    if (OnGpu()) {
      Card->Synchronize();
    }
  }

  MemoryBudget Budget;
  /// Whether fields are uploaded while the kernels that are already queued run.
  bool OverlapsUploads = false;
  /// Whether what kernels write into a result stays on the GPU, with no copy on the host.
  bool KeepsResultsOnGpu = false;
  /// Whether lines leave a copy on the GPU, for a view that draws them there.
  bool KeepsLinesForView = false;

private:
  struct Run {
    Progress Meter;
    Profile Cost;
    Communicator Serial;
  };

  Gpu* Card;
  std::shared_ptr<Run> Shared;
  Communicator* Comm;
};

} // namespace cudaflow
