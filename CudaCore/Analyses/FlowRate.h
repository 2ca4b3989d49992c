#pragma once

#include "Analyses/SurfaceElements.h"
#include "Mesh/Blanking.h"
#include "Runtime/Array.h"
#include "Runtime/Context.h"

#include <map>

namespace cudaflow {

/// Four components: the share of each tuple that is fluid, and the velocity times that. Neither is
/// NaN, so both can be interpolated up to the fluid's edge. The mask may be empty. All are on the
/// host. `size` is that of their grid, or 0 on a mesh.
HostArray WeighByMask(Context& context, const ArrayView& velocity, const ArrayView& mask,
                      const MaskRule& rule, const Vec3i& size);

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
  explicit CrossSections(SurfaceElements elements) : Elements(std::move(elements)) {
    SortIntoBins();
  }

  /// With those of the same spacing, for data whose bounds have changed.
  void Replace(SurfaceElements elements) {
    Elements = std::move(elements);
    SortIntoBins();
  }

  const SurfaceElements& GetElements() const { return Elements; }

  /// `samples` are of WeighByMask at the elements' centres, or 0. New sections get the next
  /// numbers, the largest first.
  std::vector<SectionFlow> Measure(const Vec<double, 4>* samples);

private:
  void SortIntoBins();
  /// Numbers the bins that are joined to each other. The others get -1.
  std::vector<int> Label(const std::vector<double>& fractions, int& count) const;

  SurfaceElements Elements;
  /// The first section that each bin has been in, or -1.
  std::map<std::array<Index, 3>, int> SectionAt;
  /// Elements are joined through bins, so a surface need not share its points.
  std::vector<int> BinOfElement;
  std::vector<std::vector<int>> BinsBeside;
  std::vector<int*> SectionOfBin;
  int SectionCount = 0;
};

} // namespace cudaflow
