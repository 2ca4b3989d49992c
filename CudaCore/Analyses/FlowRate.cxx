#include "Analyses/FlowRate.h"

#include "Runtime/CpuExecutor.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace cudaflow {

HostArray WeighByMask(Context& context, const ArrayView& velocity, const ArrayView& mask,
                      const MaskRule& rule, const Vec3i& size) {
  // A filter with this mask has left NaN in the voxels that are mostly wall. Those get their
  // neighbours' velocity, slowed by the wall's share.
  const auto atWall = [&](Index i, double share) {
    Vec3d sum{};
    double shares = 0;
    for (int side = 0; side < 6 && Volume(size) == velocity.Tuples; ++side) {
      Vec3i node = NodeAt(size, i);
      node[side / 2] = Clamp(node[side / 2] + 2 * (side % 2) - 1, 0, size[side / 2] - 1);
      const Index other = Offset(size, node);
      if (const Vec3d v = velocity.Values.Load<3>(3 * other); IsFinite(v)) {
        sum = sum + v;
        shares += Max(0.5, rule.ShareOf(mask.Values[other]));
      }
    }
    return shares > 0 ? share / shares * sum : sum;
  };
  HostArray weighted = AllocateHostArray<double>(velocity.Tuples, 4);
  auto* tuples = weighted.As<Vec<double, 4>>();
  CpuExecutor{context}(velocity.Tuples, [&](Index i) {
    Vec3d v = velocity.Values.Load<3>(3 * i);
    const double share = mask.Tuples > 0 ? rule.ShareOf(mask.Values[i]) : IsFinite(v) ? 1 : 0;
    if (!IsFinite(v)) {
      v = share > 0 && share <= 0.5 ? atWall(i, share) : Vec3d{};
    }
    tuples[i] = {share, share * v[0], share * v[1], share * v[2]};
  });
  return weighted;
}

void CrossSections::SortIntoBins() {
  constexpr double side = 0.7; // the centres of triangles with an edge in common are nearer
  std::map<std::array<Index, 3>, int> bins;
  BinOfElement.clear();
  for (const Vec3d& centre : Elements.Centres) {
    const auto along = [&](int a) {
      return static_cast<Index>(std::floor(centre[a] / (side * Elements.Spacing[a])));
    };
    BinOfElement.push_back(
        bins.try_emplace({along(0), along(1), along(2)}, static_cast<int>(bins.size()))
            .first->second);
  }
  BinsBeside.assign(bins.size(), {});
  SectionOfBin.resize(bins.size());
  for (const auto& [place, bin] : bins) {
    SectionOfBin[bin] = &SectionAt.try_emplace(place, -1).first->second;
    for (int row = 0; row < 9; ++row) {
      const std::array<Index, 3> last{place[0] + row / 3 - 1, place[1] + row % 3 - 1, place[2] + 1};
      for (auto other = bins.lower_bound({last[0], last[1], last[2] - 2});
           other != bins.end() && other->first <= last; ++other) {
        BinsBeside[bin].push_back(other->second);
      }
    }
  }
}

std::vector<int> CrossSections::Label(const std::vector<double>& fractions, int& count) const {
  std::vector<int> labels(fractions.size(), -1);
  std::vector<int> queue;
  const auto spread = [&](std::size_t next, double above) {
    for (; next < queue.size(); ++next) {
      for (const int other : BinsBeside[queue[next]]) {
        if (labels[other] < 0 && fractions[other] > above) {
          labels[other] = labels[queue[next]];
          queue.push_back(other);
        }
      }
    }
  };
  for (int bin = 0; bin < static_cast<int>(fractions.size()); ++bin) {
    if (labels[bin] < 0 && fractions[bin] > 0.5) {
      labels[bin] = count++;
      queue.push_back(bin);
      spread(queue.size() - 1, 0.5);
    }
  }
  spread(0, 0); // the edges go to the nearest, and join none
  return labels;
}

std::vector<SectionFlow> CrossSections::Measure(const Vec<double, 4>* samples) {
  std::vector<double> fractions(BinsBeside.size());
  for (std::size_t i = 0; i < BinOfElement.size(); ++i) {
    fractions[BinOfElement[i]] = Max(fractions[BinOfElement[i]], samples[i][0]);
  }
  int count = 0;
  const std::vector<int> labels = Label(fractions, count);

  std::vector<std::set<int>> overlapped(count);
  std::vector<int> sizes(count);
  for (std::size_t bin = 0; bin < labels.size(); ++bin) {
    if (fractions[bin] > 0.5) {
      ++sizes[labels[bin]];
      overlapped[labels[bin]].insert(*SectionOfBin[bin]);
    }
  }
  std::vector<int> bySize(count);
  std::iota(bySize.begin(), bySize.end(), 0);
  std::stable_sort(bySize.begin(), bySize.end(), [&](int a, int b) { return sizes[a] > sizes[b]; });
  std::vector<int> sections(count);
  std::set<int> taken{-1};
  for (const int label : bySize) {
    const auto free = std::find_if(overlapped[label].begin(), overlapped[label].end(),
                                   [&](int section) { return taken.count(section) == 0; });
    sections[label] = free != overlapped[label].end() ? *free : SectionCount++;
    taken.insert(sections[label]);
  }

  std::vector<SectionFlow> flows(SectionCount);
  for (std::size_t i = 0; i < BinOfElement.size(); ++i) {
    const int bin = BinOfElement[i];
    if (labels[bin] < 0) {
      continue;
    }
    const double fraction = samples[i][0];
    const Vec3d flux{samples[i][1], samples[i][2], samples[i][3]};
    const double area = fraction * Norm(Elements.Areas[i]);
    SectionFlow& flow = flows[sections[labels[bin]]];
    flow.FlowRate += Dot(flux, Elements.Areas[i]);
    flow.Area += area;
    flow.Moment = flow.Moment + area * Elements.Centres[i];
    if (fraction > 0.5) {
      flow.PeakSpeed = Max(flow.PeakSpeed, Norm(flux) / fraction);
      *SectionOfBin[bin] = *SectionOfBin[bin] < 0 ? sections[labels[bin]] : *SectionOfBin[bin];
    }
  }
  return flows;
}

} // namespace cudaflow
