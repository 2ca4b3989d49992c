#include "Particles/Trail.h"
#include <utility>

namespace cudaflow {

void Trail::RequireRoom() {
  if (Bytes > CheckedBytes + 128 * MiB) { // their copies in the output are still to come
    host_pool::RequireRoom(2 * Bytes, "Going on with these lines", Options.HowToShrink);
    CheckedBytes = Bytes;
  }
}

TrailRecorder Trail::AddPage(Context& context, int particles, int slots) {
  Bytes += static_cast<double>(sizeof(TrailPoint)) * particles * slots;
  if (!context.OnGpu()) {
    RequireRoom();
  }
  const Index points = Index{particles} * slots;
  const TrailPage& page = Pages.emplace_back(TrailPage{{context, points},
                                                       {context, particles},
                                                       slots,
                                                       {},
                                                       {context, Options.KeepsCells ? points : 0}});
  return {page.Points.Data(), page.Segments.Data(), slots, Options.IsSampled, false, {},
          page.Cells.Data()};
}

void Trail::RecordPositions(Context& home, ParticleSet& particles) {
  Launch(home, particles.Count,
         cudaflow::RecordPositions{AddPage(home, particles.Count, 1), particles.All.Data()});
}

/// Every compaction costs a sort, and a trip to memory for each particle. But a particle that ends
/// leaves the rest of its slots empty, so the more there are, the fewer steps they take at a time.
int Trail::StepsBetweenCompactions(const AdvanceLaunch& launch) const {
  const MemoryBudget& budget = launch.Runner.Budget;
  const auto slotsIn = [&](std::size_t bytes, Index fewest, Index most) {
    const auto points = static_cast<Index>(bytes / sizeof(TrailPoint));
    return static_cast<int>(Clamp(points / launch.Particles.ActiveCount, fewest, most));
  };
  // Away from home, the last launch's page is still there.
  const int steps = launch.Homes != nullptr ? slotsIn(budget.WorkspaceBytes() * 3 / 4, 8, 256)
                    : launch.Runner.OnGpu() ? slotsIn(budget.TrailBytes / 16, 32, 512)
                                            : slotsIn(budget.TrailBytes / 4, 32, 256);
  return Options.IsSampled ? static_cast<int>(Clamp<Index>(launch.StepsTaken, 4, steps)) : steps;
}

void Trail::Observe(const AdvanceLaunch& launch) {
  Context& runner = launch.Runner;
  const int particles = launch.Particles.ActiveCount;
  const double added = static_cast<double>(sizeof(TrailPoint)) * particles * launch.Steps;
  if (launch.Homes == nullptr && Bytes + added > Options.MostBytes) {
    throw Overflow();
  }
  TrailRecorder recorder = AddPage(runner, particles, launch.Steps);
  recorder.FillsSpareSlots |= launch.Homes != nullptr && runner.OnGpu(); // to be downloaded whole
  recorder.DropsRepeats = Options.DropsRepeats.has_value();
  recorder.Rounding = Options.DropsRepeats.value_or(PointRounding{});
  launch.Run(recorder);
  RequireRoom(); // a GPU need not wait for the system's answer
  if (launch.Homes != nullptr) {
    TrailPage page = std::move(Pages.back());
    Pages.pop_back();
    ReceiveLastPage(runner);
    SendHome(launch, std::move(page));
  }
}

void Trail::SendHome(const AdvanceLaunch& launch, TrailPage page) {
  Returning& last = Last.emplace(
      Returning{std::move(page), {launch.Homes, launch.Homes + launch.Particles.Count}});
  const auto download = [&](auto& buffer, auto& source, Index least) {
    source =
        std::exchange(buffer, buffer.PinnedFor(launch.Runner.GetGpu(), Max(buffer.Size(), least)));
    return StartCopyToHost(launch.Runner, buffer.Data(), source.Data(),
                           source.Size() * sizeof(*buffer.Data()));
  };
  if (launch.Runner.OnGpu()) {
    constexpr Index pooled = host_pool::SmallestPooled / sizeof(Segment) + 1; // no less is pinned
    last.Copies = {download(last.Page.Segments, last.Source.Segments, pooled),
                   download(last.Page.Points, last.Source.Points, 0)};
  }
}

void Trail::ReceiveLastPage(Context& context) {
  if (!Last) {
    return;
  }
  for (const auto& copy : Last->Copies) {
    const ScopedPhase phase(context.GetProfile(), Phase::Download);
    copy ? copy->Wait() : void();
  }
  TrailPage& page = Last->Page;
  if (const Index count = Last->Source.Segments.Size(); count > 0) { // out of their large block
    Context host = context.OnHost();
    page.Segments = page.Segments.Copy(host, count);
  }
  for (Index i = 0; i < page.Segments.Size(); ++i) {
    Segment& segment = page.Segments.Data()[i];
    const ParticleHome home = Last->Homes[segment.Slot];
    segment.Slot = home.Slot;
    if (home.Rank != context.Ranks().Rank() && segment.Count > 0) {
      Outgoing[home.Rank].push_back({segment, page.Points.Data() + segment.PageOffset});
      segment.Count = 0;
    }
  }
  OnPageAtHome(std::move(page));
  Last.reset();
}

void Trail::EndAdvance(Context& home, const Flow& flow) {
  ReceiveLastPage(home);
  if (!flow.Earlier.Data().IsDistributed) {
    return;
  }
  Communicator& comm = home.Ranks();
  std::vector<Message> segments(comm.Size());
  std::vector<Message> points(comm.Size());
  for (const auto& [rank, fragments] : std::exchange(Outgoing, {})) {
    segments[rank] = Message(fragments.size() * sizeof(Segment));
    auto* packed = segments[rank].As<Segment>();
    Index count = 0;
    for (std::size_t i = 0; i < fragments.size(); ++i) {
      packed[i] = fragments[i].Place;
      packed[i].PageOffset = std::exchange(count, count + packed[i].Count);
    }
    points[rank] = Message(count * sizeof(TrailPoint));
    for (std::size_t i = 0; i < fragments.size(); ++i) {
      std::copy_n(fragments[i].Points, packed[i].Count,
                  points[rank].As<TrailPoint>() + packed[i].PageOffset);
    }
  }
  segments = comm.AllToAll(std::move(segments));
  points = comm.AllToAll(std::move(points));
  for (int rank = 0; rank < comm.Size(); ++rank) {
    const Message from = std::exchange(points[rank], {});
    TrailPage page{{home, from.Count<TrailPoint>()}, {home, segments[rank].Count<Segment>()}};
    CopyFromHost(home, page.Points.Data(), from.As<void>(), from.Bytes());
    CopyFromHost(home, page.Segments.Data(), segments[rank].As<void>(), segments[rank].Bytes());
    for (Index i = 0; i < page.Segments.Size(); ++i) {
      page.Slots = Max(page.Slots, page.Segments.Data()[i].Count);
    }
    if (page.Slots > 0) {
      Pages.push_back(std::move(page));
    }
  }
}

} // namespace cudaflow
