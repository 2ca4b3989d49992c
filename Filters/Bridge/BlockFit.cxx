#include "Bridge/BlockFit.h"

#include <vtkDataArray.h>
#include <vtkImageData.h>
#include <vtkRectilinearGrid.h>

#include <algorithm>

namespace cudaflow::bridge {
namespace {

/// In cells. Files often hold origins and spacings with few digits.
constexpr double Slack = 1e-3;

/// The index that each block's first point has in the first block's lattice.
std::vector<Vec3i> PlaceImages(const std::vector<BlockInfo>& blocks) {
  const BlockInfo& model = blocks.front();
  std::vector<Vec3i> firsts;
  for (const BlockInfo& block : blocks) {
    const Vec3d corner = Apply(Inverse(model.Direction), block.Origin - model.Origin) +
                         Cast<double>(block.First) * block.Spacing;
    Vec3i& first = firsts.emplace_back();
    for (int a = 0; a < 3; ++a) {
      const double spacing = model.Spacing[a];
      if (Norm(block.Direction[a] - model.Direction[a]) > 1e-6) {
        throw BlocksDoNotFit("they are turned in different ways");
      }
      if (std::abs(block.Spacing[a] - spacing) * (block.Points[a] - 1) >
          Slack * std::abs(spacing)) {
        throw BlocksDoNotFit("their spacings differ");
      }
      const double index = spacing == 0 && corner[a] == 0 ? block.First[a] : corner[a] / spacing;
      if (!(std::abs(index - std::round(index)) <= Slack && std::abs(index) < 1e9)) {
        throw BlocksDoNotFit("their points do not line up");
      }
      first[a] = static_cast<int>(std::lround(index));
    }
  }
  return firsts;
}

/// Merges the blocks' coordinates along an axis, and sets where each block starts among them.
std::vector<double> MergeCoordinates(const std::vector<BlockInfo>& blocks, int a,
                                     std::vector<Vec3i>& firsts) {
  const std::vector<double>& model = blocks.front().Coordinates[a];
  const double sense = model.back() < model.front() ? -1 : 1;
  std::vector<double> merged;
  double smallest = Infinity;
  for (const BlockInfo& block : blocks) {
    const std::vector<double>& own = block.Coordinates[a];
    for (std::size_t i = 0; i < own.size(); ++i) {
      smallest = i > 0 ? Min(smallest, sense * (own[i] - own[i - 1])) : smallest;
      if (!std::isfinite(own[i]) || smallest <= 0) {
        throw BlocksDoNotFit("their coordinates do not all rise or all fall");
      }
    }
    merged.insert(merged.end(), own.begin(), own.end());
  }
  const double slack = smallest < Infinity ? Slack * smallest : 0;
  const auto precedes = [&](double x, double y) { return sense * (y - x) > slack; };
  std::sort(merged.begin(), merged.end(),
            [&](double x, double y) { return sense * x < sense * y; });
  merged.erase(std::unique(merged.begin(), merged.end(), std::not_fn(precedes)), merged.end());
  const auto indexOf = [&](double x) {
    return static_cast<int>(std::lower_bound(merged.begin(), merged.end(), x, precedes) -
                            merged.begin());
  };
  for (std::size_t b = 0; b < blocks.size(); ++b) {
    const std::vector<double>& own = blocks[b].Coordinates[a];
    firsts[b][a] = indexOf(own.front());
    if (indexOf(own.back()) - firsts[b][a] + 1 != blocks[b].Points[a]) {
      throw BlocksDoNotFit("their points do not line up");
    }
  }
  return merged;
}

vtkSmartPointer<vtkDataSet> RectilinearShape(const std::vector<BlockInfo>& blocks,
                                             std::vector<Vec3i>& firsts) {
  firsts.resize(blocks.size());
  std::array<vtkSmartPointer<vtkDataArray>, 3> lists;
  for (int a = 0; a < 3; ++a) {
    const bool isFloat = blocks.front().CoordinateTypes[a] == VTK_FLOAT;
    lists[a].TakeReference(vtkDataArray::CreateDataArray(isFloat ? VTK_FLOAT : VTK_DOUBLE));
    for (const double coordinate : MergeCoordinates(blocks, a, firsts)) {
      lists[a]->InsertNextTuple1(coordinate);
    }
  }
  const auto grid = vtkSmartPointer<vtkRectilinearGrid>::New();
  grid->SetDimensions(
      MakeVec<3>([&](int a) { return static_cast<int>(lists[a]->GetNumberOfTuples()); }).Values);
  grid->SetXCoordinates(lists[0]);
  grid->SetYCoordinates(lists[1]);
  grid->SetZCoordinates(lists[2]);
  return grid;
}

vtkSmartPointer<vtkDataSet> ImageShape(const BlockInfo& model, const IndexBox& points) {
  const auto image = vtkSmartPointer<vtkImageData>::New();
  image->SetExtent(points.Low[0], points.High[0] - 1, points.Low[1], points.High[1] - 1,
                   points.Low[2], points.High[2] - 1);
  image->SetOrigin(model.Origin.Values);
  image->SetSpacing(model.Spacing.Values);
  image->SetDirectionMatrix(
      MakeVec<9>([&](int i) { return model.Direction[i / 3][i % 3]; }).Values);
  return image;
}

} // namespace

BlockFit FitTogether(const std::vector<BlockInfo>& blocks) {
  const bool areImages = blocks.front().IsImage();
  if (std::any_of(blocks.begin(), blocks.end(),
                  [&](const BlockInfo& block) { return block.IsImage() != areImages; })) {
    throw BlocksDoNotFit("some are images and some are rectilinear grids");
  }
  std::vector<Vec3i> firsts = areImages ? PlaceImages(blocks) : std::vector<Vec3i>();
  const auto rectilinear = areImages ? nullptr : RectilinearShape(blocks, firsts);
  IndexBox points;
  for (std::size_t b = 0; b < blocks.size(); ++b) {
    points.Merge({firsts[b], firsts[b] + blocks[b].Points});
  }

  std::vector<Tiling::Piece> pieces;
  for (std::size_t b = 0; b < blocks.size(); ++b) {
    const BlockInfo& block = blocks[b];
    const Vec3i low = firsts[b] - points.Low;
    const Vec3i cells = MakeVec<3>([&](int a) {
      if (block.Points[a] == 1 && points.Size()[a] > 1) {
        throw BlocksDoNotFit("some are flat along an axis on which others lie apart from them");
      }
      return Max(1, block.Points[a] - 1);
    });
    const Tiling::Piece piece{
        {low, low + cells}, {low + block.Own.Low, low + block.Own.High}, block.Rank};
    // A reader may give every rank the same piece, but one rank has two for a reason.
    if (std::any_of(pieces.begin(), pieces.end(), [&](const Tiling::Piece& other) {
          return other.Rank == piece.Rank && other.Held == piece.Held && other.Own == piece.Own;
        })) {
      throw BlocksDoNotFit("some lie on top of each other");
    }
    pieces.push_back(piece);
  }
  BlockFit fit{areImages ? ImageShape(blocks.front(), points) : rectilinear,
               {points.Size(), std::move(pieces)}};
  if (fit.Layout.HasHoles()) {
    throw BlocksDoNotFit("they leave gaps, or do not share the points on their faces");
  }
  return fit;
}

} // namespace cudaflow::bridge
