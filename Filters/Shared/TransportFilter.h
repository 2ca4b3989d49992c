#pragma once

#include "Bridge/GridOutput.h"
#include "Filter.h"
#include "Shared/GridReader.h"
#include "Transport/SourceTerm.h"

namespace cudaflow {

/// A filter that carries values through time on its input's grid, and offers the frames as time
/// steps. The state stays on its device, so a later frame goes on from the last one, and an earlier
/// frame starts again. Steps end on every frame, so a frame is the same however it was reached.
class TransportFilter : public Filter {
public:
  void RequestInformation(const Request& request) final;
  void Execute(Update& update) final;
  void Forget() final { Playing.reset(); }

  /// The state of an animation. It is made from the input of the first frame.
  class Animation {
  public:
    Animation(vtkDataObject* first, Communicator& comm) : First(first, comm) {}
    virtual ~Animation() = default;

    /// Makes the state of the first frame.
    virtual void Start(Update& update, Context& context) = 0;
    virtual void GoTo(Update& update, Context& context, double time) = 0;
    virtual void Export(Update& update, Context& context, const bridge::GridOutput& output) = 0;

    /// Of all frames.
    CostEstimate Cost;
    /// Of the state; negative while there is none, or it is half way through a step.
    int Frame = -1;
    const Gpu* Card = nullptr;

  protected:
    /// Sets Initial and Options, and returns the named arrays. All are joined if they come in
    /// blocks.
    std::vector<ArrayView> ReadFirstFrame(Update& update, const GridReader& reader,
                                          const TransportProperties& properties, FluidOptions fluid,
                                          const std::vector<std::string>& names);
    void WarnOfIdleness(Update& update, const TransportMesh& mesh, const SourceTerm& source) const;
    /// For a result at the fluid's nodes.
    void AddArray(Context& context, const bridge::GridOutput& output, HostArray result,
                  const char* name, vtkDataArray* model = nullptr) const;

    bridge::HeldStep First;
    Fluid Initial;
    TransportOptions Options;

  private:
    std::optional<JoinedGrid> Joined;
  };

protected:
  /// The frames' rising times. Throws Error if the settings give none.
  virtual std::vector<double> FrameTimes(vtkInformation* input) = 0;
  virtual std::unique_ptr<Animation> Begin(Update& update, const std::vector<double>& times) = 0;

  /// `count` even times from `start` to `end`.
  static std::vector<double> EvenTimes(double start, double end, int count);

private:
  std::unique_ptr<Animation> Playing;
};

} // namespace cudaflow
