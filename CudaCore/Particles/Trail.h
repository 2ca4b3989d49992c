#pragma once

#include "Particles/Observer.h"
#include "Particles/TrailKernels.h"

namespace cudaflow {

/// What one launch recorded.
struct TrailPage {
  Buffer<TrailPoint> Points;
  Buffer<Segment> Segments;
  /// The most points in a segment.
  int Slots = 0;
  /// A row of values for each point, if the analysis has sampled any.
  Buffer<double> Rows{};
  /// The cell of each point, if the trail keeps those.
  Buffer<int> Cells{};
};

struct TrailOptions {
  /// If set, a point is left out where the output could not tell it from the one before.
  std::optional<PointRounding> DropsRepeats{};
  /// Pages that are to be sampled have no gaps, and are kept small while many particles end.
  bool IsSampled = false;
  /// At home, more than this throws Trail::Overflow.
  double MostBytes = Infinity;
  /// For the error, if memory runs out.
  const char* HowToShrink = "";
  /// Those of an explicit mesh, which saves searching for the points again.
  bool KeepsCells = false;
};

/// The observer that keeps the points of each particle's line. After an Advance they are at the
/// particle's home, in pages whose segments are in no order.
class Trail : public Observer {
public:
  struct Overflow : std::exception {};

  explicit Trail(const TrailOptions& options) : Options(options) {}

  /// Adds the place where each particle is now.
  void RecordPositions(Context& home, ParticleSet& particles);

  int StepsBetweenCompactions(const AdvanceLaunch& launch) const override;
  void Observe(const AdvanceLaunch& launch) override;
  void EndAdvance(Context& home, const Flow& flow) override;

  bool KeepsCells() const { return Options.KeepsCells; }
  const char* HowToShrink() const { return Options.HowToShrink; }

  std::vector<TrailPage> Pages;
  /// Of all pages that it holds.
  double Bytes = 0;

protected:
  /// Is called for each page of a launch away from home, once it is on the host. That is during the
  /// next launch.
  virtual void OnPageAtHome(TrailPage page) { Pages.push_back(std::move(page)); }

private:
  /// A page that is on its way to the host.
  struct Returning {
    TrailPage Page;
    std::vector<ParticleHome> Homes;
    /// The same on a GPU.
    TrailPage Source{};
    std::array<std::unique_ptr<PendingCopy>, 2> Copies{}; // last, to end before the memory is freed
  };

  /// Points that belong to another rank.
  struct Fragment {
    Segment Place;
    const TrailPoint* Points;
  };

  void RequireRoom();
  TrailRecorder AddPage(Context& context, int particles, int slots);
  void SendHome(const AdvanceLaunch& launch, TrailPage page);
  void ReceiveLastPage(Context& context);

  TrailOptions Options;
  double CheckedBytes = 0;
  std::map<int, std::vector<Fragment>> Outgoing;
  std::optional<Returning> Last;
};

} // namespace cudaflow
