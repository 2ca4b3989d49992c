#include "Bridge/JoinedMesh.h"

#include "Base/Random.h"
#include "Bridge/Blanking.h"
#include "Bridge/CellArrays.h"
#include "Bridge/CellImport.h"
#include "Bridge/Concatenation.h"
#include "Bridge/Geometry.h"
#include "Bridge/ObjectTable.h"
#include "Runtime/CpuExecutor.h"

#include <vtkCellData.h>
#include <vtkPointSet.h>
#include <vtkUnsignedCharArray.h>

#include <algorithm>

namespace cudaflow::bridge {
namespace {

/// What all ranks know of a block.
struct BlockSummary {
  int Rank;
  int Number;
  Index Points;
  std::uint64_t CellChecksum;
  std::uint64_t PointChecksum;
  /// The logarithm of its mean cell's side, rounded so that equal blocks stay equal.
  double Coarseness;
  std::bitset<256> Types;
  bool HasFloatPoints;
};

struct JoinedCells : CellSet {
  std::uint64_t Checksum = 0;
  /// In the order of Blocks.
  std::vector<BlockRange> PointRanges;
  std::vector<BlockRange> CellRanges;
  /// Of this rank's blocks, by their numbers: see BlockCells.
  std::map<int, HostArray> SourceCells;
};

/// Finds a T that is still in use by a checksum, or else makes it on all ranks.
template <class T, class Make>
std::shared_ptr<const T> FindOrMake(std::uint64_t checksum, Communicator& comm, const Make& make) {
  static std::mutex mutex;
  static std::map<std::uint64_t, std::weak_ptr<const T>> known;
  std::unique_lock lock(mutex);
  std::shared_ptr<const T> found = known[checksum].lock();
  lock.unlock();
  if (comm.Any(!found)) {
    found = make();
    lock.lock();
    for (auto entry = known.begin(); entry != known.end();) {
      entry = entry->second.expired() ? known.erase(entry) : std::next(entry);
    }
    known[checksum] = found;
  }
  return found;
}

const std::uint8_t* GhostCellsOf(vtkDataSet* block) {
  vtkUnsignedCharArray* ghosts = GhostsOf(block->GetCellData(), block->GetNumberOfCells());
  return ghosts != nullptr ? ghosts->GetPointer(0) : nullptr;
}

/// Those of a regular grid are made here.
ArrayView PointsOfBlock(vtkDataSet* block, ArrayImporter& importer, HostArray& made) {
  if (!IsGrid(block)) {
    return importer.ViewAsIs(vtkPointSet::SafeDownCast(block)->GetPoints()->GetData());
  }
  const Grid grid = GridOf(block);
  const Vec3i size = grid.Size();
  made = AllocateHostArray<double>(Volume(size), 3);
  Context host;
  CpuExecutor{host}(size, [&](const Vec3i& node) {
    made.As<Vec3d>()[Offset(size, node)] =
        grid.Origin +
        Apply(grid.Direction, MakeVec<3>([&](int a) { return grid.Axes[a].Coordinate(node[a]); }));
  });
  return made.View();
}

double CoarsenessOf(vtkDataSet* block, int dimension) {
  Vec3d sides = BoundsOf(block).Sides();
  std::sort(sides.Values, sides.Values + 3, std::greater<>());
  const double measure = sides[0] * sides[1] * (dimension == 3 ? sides[2] : 1);
  const double logarithm =
      std::log2(measure / static_cast<double>(block->GetNumberOfCells())) / dimension;
  return std::isfinite(logarithm) ? std::round(16 * logarithm) : 0;
}

BlockSummary Summarize(vtkDataSet* block, int dimension, bool isAlone) {
  const CellSurvey survey = SurveyCells(block);
  BlockSummary summary{0,    0, block->GetNumberOfPoints(), survey.Checksum, 0, 0, survey.Types,
                       false};
  if (const std::optional<Vec3i> size = StructuredSizeOf(block);
      size && Volume(*size) != summary.Points) {
    throw Error("The grid's extent needs ", Volume(*size), " points, but it has ", summary.Points,
                ". Check the reader.");
  }
  if (IsGrid(block)) {
    const Grid grid = GridOf(block);
    grid.Validate();
    std::vector<double> numbers;
    for (int a = 0; a < 3; ++a) {
      const Axis& axis = grid.Axes[a];
      numbers.insert(numbers.end(),
                     {grid.Origin[a], grid.Direction[a][0], grid.Direction[a][1],
                      grid.Direction[a][2], axis.Start, axis.Spacing, 1.0 * axis.Points});
      numbers.insert(numbers.end(), axis.Coordinates.begin(), axis.Coordinates.end());
    }
    AddToChecksum(summary.PointChecksum, ArrayView::Of(numbers));
  } else { // read each time, as a script may have written to them and not said so
    ArrayImporter importer;
    HostArray unused;
    const ArrayView points = PointsOfBlock(block, importer, unused);
    AddToChecksum(summary.PointChecksum, points);
    summary.HasFloatPoints = points.Values.Type == ScalarType::Float32;
  }
  if (!isAlone) {
    summary.Coarseness = CoarsenessOf(block, dimension);
    if (const std::uint8_t* ghosts = GhostCellsOf(block)) {
      AddToChecksum(summary.CellChecksum,
                    {{ghosts, ScalarType::UInt8}, 1, block->GetNumberOfCells()});
    }
  }
  return summary;
}

/// Those of all ranks, the finest first. A reader may give every rank the same block, which counts
/// once.
std::vector<BlockSummary> SummarizeAll(const std::vector<vtkDataSet*>& own, int dimension,
                                       bool isAlone, Communicator& comm) {
  std::vector<BlockSummary> mine;
  for (vtkDataSet* block : own) {
    BlockSummary& summary = mine.emplace_back(Summarize(block, dimension, isAlone));
    summary.Rank = comm.Rank();
    summary.Number = static_cast<int>(mine.size()) - 1;
  }
  std::vector<BlockSummary> all;
  std::map<std::pair<std::uint64_t, std::uint64_t>, int> firstRanks;
  for (const std::vector<BlockSummary>& list : comm.AllGatherLists(mine)) {
    std::copy_if(list.begin(), list.end(), std::back_inserter(all), [&](const BlockSummary& block) {
      return firstRanks.try_emplace({block.CellChecksum, block.PointChecksum}, block.Rank)
                 .first->second == block.Rank;
    });
  }
  std::stable_sort(all.begin(), all.end(), [](const BlockSummary& a, const BlockSummary& b) {
    return a.Coarseness < b.Coarseness;
  });
  return all;
}

std::shared_ptr<JoinedCells> JoinCells(const std::vector<BlockSummary>& blocks,
                                       const std::vector<vtkDataSet*>& own, int dimension,
                                       bool isAlone, Communicator& comm) {
  struct Sizes {
    Vec3i Structured;
    std::array<Index, 3> Tuples;
  };
  Context host;
  std::vector<BlockCells> imported;
  std::vector<Sizes> mine;
  for (vtkDataSet* block : own) {
    try {
      // Among several blocks, another one owns a ghost cell.
      imported.push_back(
          ImportCells(host, block, dimension, isAlone ? nullptr : GhostCellsOf(block)));
    } catch (const Error& error) {
      throw Error(
          isAlone ? ""
                  : Concat("The block in ", DescribeBounds(BoundsOf(block)), " cannot be used. "),
          error.what());
    }
    const BlockCells& cells = imported.back();
    mine.push_back({cells.StructuredSize,
                    {cells.Shapes.Tuples, cells.Offsets.Tuples, cells.Connectivity.Tuples}});
  }
  const auto sizes = comm.AllGatherLists(mine);

  auto joined = std::make_shared<JoinedCells>();
  joined->IsSurface = dimension == 2;
  std::array<std::vector<BlockRange>, 3> ranges;
  std::array<Index, 3> firsts{};
  Index points = 0;
  for (const BlockSummary& block : blocks) {
    const Sizes& size = sizes[block.Rank][block.Number];
    joined->Blocks.push_back({size.Structured, static_cast<int>(firsts[0]),
                              static_cast<int>(points), static_cast<int>(firsts[1]),
                              static_cast<int>(firsts[2])});
    joined->PointRanges.push_back({block.Rank, block.Number, block.Points});
    points += block.Points;
    for (int a = 0; a < 3; ++a) {
      ranges[a].push_back({block.Rank, block.Number, size.Tuples[a]});
      firsts[a] += size.Tuples[a];
    }
  }
  RequireCountable(firsts[2], "corners of cells");
  if (firsts[0] == 0) {
    throw Error("All of the mesh's cells are collapsed. Check the reader.");
  }
  const auto join = [&](int a, ScalarType type, HostArray BlockCells::*array) {
    return isAlone ? std::move(imported[0].*array)
                   : Concatenate(comm, ranges[a], {type}, [&](int number) {
                       return BlockValues{(imported[number].*array).View()};
                     });
  };
  joined->Shapes = join(0, ScalarType::UInt8, &BlockCells::Shapes);
  joined->Offsets = join(1, ScalarType::Int32, &BlockCells::Offsets);
  joined->Connectivity = join(2, ScalarType::Int32, &BlockCells::Connectivity);
  joined->CellRanges = ranges[0];
  for (std::size_t number = 0; number < imported.size(); ++number) {
    if (imported[number].SourceCells.Tuples > 0) {
      joined->SourceCells[static_cast<int>(number)] = std::move(imported[number].SourceCells);
    }
  }
  return joined;
}

int DimensionOf(const std::vector<vtkDataSet*>& own, bool onSurface, Communicator& comm) {
  const auto anyHas = [&](int dimension) {
    return comm.Any(std::any_of(own.begin(), own.end(), [&](vtkDataSet* block) {
      return (SurveyCells(block).Dimensions >> dimension & 1U) != 0;
    }));
  };
  const bool hasVolume = anyHas(3);
  if (hasVolume && !onSurface) {
    return 3;
  }
  if (anyHas(2)) {
    return 2;
  }
  throw hasVolume
      ? Error("Surface Streamlines needs a surface, but the input has only 3-D cells. Turn it off, "
              "or apply Extract Surface first.")
      : Error("The input has no 2-D or 3-D cells, so there is nothing between its points. Give it "
              "some with a Delaunay filter or Point Volume Interpolator.");
}

} // namespace

JoinedMesh::JoinedMesh(std::vector<vtkDataSet*>& own, bool onSurface, Communicator& comm)
    : OnSurface(onSurface), Comm(comm) {
  const int dimension = DimensionOf(own, onSurface, comm);
  own.erase(std::remove_if(own.begin(), own.end(),
                           [&](vtkDataSet* block) {
                             return (SurveyCells(block).Dimensions >> dimension & 1U) == 0;
                           }),
            own.end());
  Index points = 0;
  Index cells = 0;
  for (vtkDataSet* block : own) {
    points += block->GetNumberOfPoints();
    cells += block->GetNumberOfCells();
  }
  RequireCountable(comm.Sum(points), "points");
  RequireCountable(comm.Sum(cells), "cells");

  const bool isAlone = comm.IsSerial() && own.size() == 1;
  const std::vector<BlockSummary> blocks = SummarizeAll(own, dimension, isAlone, comm);
  std::vector<std::uint64_t> numbers{static_cast<std::uint64_t>(dimension),
                                     static_cast<std::uint64_t>(comm.Size())};
  std::vector<std::uint64_t> pointChecksums;
  std::bitset<256> types;
  bool hasFloatPoints = true;
  for (const BlockSummary& block : blocks) {
    numbers.insert(numbers.end(),
                   {MixBits(block.Rank, block.Number), MixBits(block.Points, block.CellChecksum)});
    pointChecksums.push_back(block.PointChecksum);
    types |= block.Types;
    hasFloatPoints = hasFloatPoints && block.HasFloatPoints;
  }
  std::uint64_t ofCells = 0;
  AddToChecksum(ofCells, ArrayView::Of(numbers));
  std::uint64_t ofMesh = ofCells;
  AddToChecksum(ofMesh, ArrayView::Of(pointChecksums));

  Explicit = FindOrMake<ExplicitMesh>(ofMesh, comm, [&] {
    const auto joined = FindOrMake<JoinedCells>(ofCells, comm, [&] {
      auto made = JoinCells(blocks, own, dimension, isAlone, comm);
      made->Checksum = ofCells;
      return made;
    });
    ArrayImporter importer;
    HostArray made;
    Context host;
    return std::make_shared<const ExplicitMesh>(
        host, joined,
        Concatenate(
            comm, joined->PointRanges,
            {hasFloatPoints ? ScalarType::Float32 : ScalarType::Float64, 3},
            [&](int number) { return BlockValues{PointsOfBlock(own[number], importer, made)}; }));
  });

  for (int type = 0; type < 256; ++type) {
    if (types[type] && IsSubdivided(type) && CellType(type).Dimension == dimension) {
      const CellType known(type);
      Subdivided += (Subdivided.empty() ? "" : ", ") + known.Name;
      SubdividesCurvedCells = SubdividesCurvedCells || !known.IsLinear;
    }
  }
}

void JoinedMesh::KeepFor(vtkObject* input) const {
  ObjectTable<std::array<std::shared_ptr<const ExplicitMesh>, 2>>::With(
      input, [&](auto& kept) { kept[OnSurface ? 1 : 0] = Explicit; });
}

DataSet JoinedMesh::Join(const std::vector<Field>& models, const std::vector<DataSet>& pieces,
                         ArrayImporter& importer) const {
  const auto& cells = static_cast<const JoinedCells&>(*Explicit->Cells);
  const auto join = [&](Association association, const ArrayType& type, const auto& valuesIn) {
    const auto valuesOf = [&](int number) {
      BlockValues values = valuesIn(pieces[number]);
      const auto sources = cells.SourceCells.find(number);
      values.Tuples = association == Association::Cells && sources != cells.SourceCells.end()
                          ? sources->second.template As<int>()
                          : nullptr;
      return values;
    };
    if (Comm.IsSerial() && pieces.size() == 1 && valuesOf(0).Tuples == nullptr &&
        valuesOf(0).Bits == 0) {
      return valuesOf(0).Array;
    }
    const std::vector<BlockRange>& ranges =
        association == Association::Points ? cells.PointRanges : cells.CellRanges;
    std::uint64_t version = MixBits(cells.Checksum, static_cast<int>(association));
    for (const DataSet& piece : pieces) {
      version = MixBits(version + valuesIn(piece).Bits, valuesIn(piece).Array.Identity.Version);
    }
    return importer.Joined(version, Comm,
                           [&] { return Concatenate(Comm, ranges, type, valuesOf); });
  };

  DataSet joined{{Explicit->Outline, {}, {}, Explicit}, models};
  for (std::size_t f = 0; f < models.size(); ++f) {
    const ArrayView& model = models[f].Array;
    joined.Fields[f].Array =
        join(models[f].At, {model.Values.Type, model.Components},
             [&](const DataSet& piece) { return BlockValues{piece.Fields[f].Array}; });
  }
  for (const Association association : {Association::Points, Association::Cells}) {
    const auto flags = association == Association::Points ? &Mesh::BlankPoints : &Mesh::BlankCells;
    if (Comm.Any(std::any_of(pieces.begin(), pieces.end(), [&](const DataSet& piece) {
          return (piece.Space.*flags).Bits != 0;
        }))) {
      joined.Space.*flags = {
          join(association, {ScalarType::UInt8},
               [&](const DataSet& piece) {
                 return BlockValues{(piece.Space.*flags).Flags, nullptr, (piece.Space.*flags).Bits};
               }),
          1};
    }
  }
  return joined;
}

} // namespace cudaflow::bridge
