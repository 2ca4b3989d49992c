#pragma once

#include "Analyses/SurfaceElements.h"
#include "Mesh/Blanking.h"
#include "Runtime/Array.h"
#include "Runtime/Context.h"

namespace cudaflow {

/// Four components: the share of each tuple that is fluid, and the velocity times that. Neither is
/// NaN, so both can be interpolated up to the fluid's edge. The mask may be empty. All are on the
/// host.
HostArray WeighByMask(Context& context, const ArrayView& velocity, const ArrayView& mask,
                      const MaskRule& rule);

struct SectionFlow {
  double FlowRate = 0;
  double Area = 0;
  double PeakSpeed = 0;
  /// The sum of position times area.
  Vec3d Moment{};
};

/// Sums the flow through each connected part of a surface that lies in the fluid. A part keeps its
/// number from one time step to the next.
class CrossSections {
public:
  /// The elements must outlive this.
  explicit CrossSections(const SurfaceElements& elements);

  /// `samples` are of WeighByMask at the elements' centres, or 0. New sections get the next
  /// numbers, the largest first.
  std::vector<SectionFlow> Measure(const Vec<double, 4>* samples);

private:
  /// Numbers the bins that are joined to each other. The others get -1.
  std::vector<int> Label(const std::vector<double>& fractions, int& count) const;

  const SurfaceElements& Elements;
  /// Elements are joined through cubic bins, so a surface need not share its points.
  std::vector<int> BinOfElement;
  std::vector<std::vector<int>> BinsBeside;
  std::vector<int> SectionOfBin;
  int SectionCount = 0;
};

} // namespace cudaflow
