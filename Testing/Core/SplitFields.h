#pragma once

#include "Partition/Tiling.h"

#include <list>
#include <random>

namespace cudaflow {

/// Cuts whole data into boxes at random, and deals them to ranks. Some ranks may get none.
class SplitFields {
public:
  SplitFields(const DataSet& whole, int ranks, int boxes, int ghosts, std::mt19937& random)
      : Whole(whole), Layout(whole.Space.Geometry.Size(), Deal(ranks, boxes, ghosts, random)),
        Parts(ranks) {
    for (const Tiling::Piece& piece : Layout.Pieces()) {
      DataSet& part = Parts[piece.Rank].emplace_back(whole);
      for (Field& field : part.Fields) {
        Crop(field.Array, piece.Held, field.At);
      }
      Crop(part.Space.BlankPoints.Flags, piece.Held, Association::Points);
      Crop(part.Space.BlankCells.Flags, piece.Held, Association::Cells);
    }
  }

  /// Its Fields have no values, so that a test fails if anything reads the whole.
  PartitionedGrid On(int rank) const {
    std::vector<Field> fields = Whole.Fields;
    for (Field& field : fields) {
      field.Array = {{nullptr, field.Array.Values.Type}, field.Array.Components};
    }
    return {Whole.Space.Geometry, fields, std::make_shared<Tiling>(Layout), Parts[rank],
            Parts.size() > 1};
  }

private:
  std::vector<Tiling::Piece> Deal(int ranks, int count, int ghosts, std::mt19937& random) const {
    const IndexBox all{{}, Whole.Space.Geometry.Size(Association::Cells)};
    std::vector<IndexBox> boxes{all};
    while (static_cast<int>(boxes.size()) < count) {
      IndexBox& box = boxes[random() % boxes.size()];
      if (const auto a = static_cast<int>(random() % 3); box.Size()[a] > 1) {
        IndexBox rest = box;
        box.High[a] = rest.Low[a] =
            box.Low[a] + 1 + static_cast<int>(random() % (box.Size()[a] - 1));
        boxes.push_back(rest);
      }
    }
    std::vector<Tiling::Piece> pieces;
    const Vec3i margin{ghosts, ghosts, ghosts};
    for (const IndexBox& box : boxes) {
      const auto rank = static_cast<int>(count == ranks ? pieces.size() : random() % ranks);
      pieces.push_back({Overlap(all, {box.Low - margin, box.High + margin}), box, rank});
    }
    std::stable_sort(pieces.begin(), pieces.end(),
                     [](const auto& a, const auto& b) { return a.Rank < b.Rank; });
    return pieces;
  }

  void Crop(ArrayView& array, const IndexBox& cells, Association association) {
    if (array.Tuples == 0) {
      return;
    }
    const IndexBox box = Layout.NodesOf(cells, association);
    std::vector<char>& bytes = Storage.emplace_back();
    for (Index i = 0; i < Volume(box.Size()); ++i) {
      const Index from =
          Offset(Whole.Space.Geometry.Size(association), box.Low + NodeAt(box.Size(), i));
      const char* tuple = array.Slice(from, 1).Values.As<char>();
      bytes.insert(bytes.end(), tuple, tuple + array.TupleBytes());
    }
    array = {{bytes.data(), array.Values.Type}, array.Components, Volume(box.Size())};
  }

  DataSet Whole;
  Tiling Layout;
  std::vector<std::vector<DataSet>> Parts;
  std::list<std::vector<char>> Storage;
};

} // namespace cudaflow
