#include "Bridge/CellImport.h"

#include "Bridge/CellArrays.h"
#include "Bridge/FaceOrientation.h"
#include "Mesh/ExplicitMesh.h"
#include "Runtime/CpuExecutor.h"

#include <vtkDataSetAttributes.h>
#include <vtkGenericCell.h>
#include <vtkUnstructuredGrid.h>

#include <algorithm>
#include <vtkPolyData.h>

namespace cudaflow::bridge {
namespace {

CellShape ShapeOf(int type) {
  // clang-format off
  switch (type) {
    case VTK_TRIANGLE: return CellShape::Triangle;
    case VTK_QUAD: case VTK_PIXEL: return CellShape::Quad;
    case VTK_TETRA: return CellShape::Tetra;
    case VTK_PYRAMID: return CellShape::Pyramid;
    case VTK_WEDGE: return CellShape::Wedge;
    case VTK_HEXAHEDRON: case VTK_VOXEL: return CellShape::Hexahedron;
    case VTK_QUADRATIC_TETRA: return CellShape::QuadraticTetra;
    case VTK_QUADRATIC_HEXAHEDRON: return CellShape::QuadraticHexahedron;
    case VTK_POLYHEDRON: case VTK_PENTAGONAL_PRISM: case VTK_HEXAGONAL_PRISM: return CellShape::Polyhedron;
    default: return CellShape::Empty;
  }
  // clang-format on
}

bool IsGhost(const std::uint8_t* ghosts, Index cell) {
  return ghosts != nullptr && (ghosts[cell] & vtkDataSetAttributes::DUPLICATECELL) != 0;
}

/// Converts a run of a block's cells. With no output it only counts, and checks their sizes.
class CellConverter {
public:
  struct Counts {
    Index Cells = 0;
    Index Slots = 0;
  };

  CellConverter(vtkDataSet* block, const ArrayView& points, const BlockCells* output,
                const Counts& start)
      : Next(start), Block(block), Points(points), Output(output) {}

  void Add(const CellArray& cells, Index index, const CellType& known, bool takesPart) {
    Source = cells.First + index;
    const int type = cells.TypeOf(index);
    const CellShape shape = ShapeOf(type);
    const Index start = cells.Start(index);
    const Index size = cells.Size(index);
    if (start < 0 || size < 0 || start + size > cells.Ids.Tuples) {
      Fail("lies outside the list of point ids");
    }
    if (takesPart && known.Points > 0 && size != known.Points) {
      Fail("is a ", known.Name, " with ", size, " points, but needs ", known.Points);
    }
    const auto idAt = [&](Index k) {
      return Checked(static_cast<Index>(cells.Ids.Values[start + k]));
    };
    if (!takesPart || (shape == CellShape::Empty && size < 3)) {
      Emit(CellShape::Empty, 0, idAt);
    } else if (shape == CellShape::Empty) {
      for (Index k = 0; k < size; ++k) {
        idAt(k); // VTK would read the points unchecked
      }
      Subdivide(known.Dimension);
    } else if (type == VTK_POLYHEDRON) {
      AddPolyhedron(ListedFaces());
    } else if (shape == CellShape::Polyhedron) {
      const Index sides = size / 2;
      std::vector<Polygon> faces(2);
      for (Index k = 0; k < sides; ++k) {
        faces[0].push_back(idAt(sides - 1 - k));
        faces[1].push_back(idAt(sides + k));
        faces.push_back(
            {idAt(k), idAt((k + 1) % sides), idAt(sides + (k + 1) % sides), idAt(sides + k)});
      }
      AddPolyhedron(std::move(faces));
    } else {
      const Index swaps =
          type == VTK_VOXEL || type == VTK_PIXEL ? 1 : 0; // these count as a grid does
      Emit(shape, size, [&](Index k) { return idAt(k ^ ((k >> 1) & swaps)); });
    }
  }

  Counts Next;

private:
  template <class... Parts>
  [[noreturn]] void Fail(const Parts&... parts) const {
    throw Error("Cell ", Source, ' ', parts...,
                ". Check the reader, or the program that wrote the mesh.");
  }

  int Checked(Index id) const {
    if (id < 0 || id >= Points.Tuples) {
      Fail("names point ", id, ", but the points are numbered from 0 to ", Points.Tuples - 1);
    }
    return static_cast<int>(id);
  }

  template <class SlotAt>
  void Emit(CellShape shape, Index slots, const SlotAt& slotAt) {
    if (Output != nullptr) {
      Output->Shapes.As<CellShape>()[Next.Cells] = shape;
      Output->Offsets.As<int>()[Next.Cells + 1] = static_cast<int>(Next.Slots + slots);
      if (Output->SourceCells.Tuples > 0) {
        Output->SourceCells.As<int>()[Next.Cells] = static_cast<int>(Source);
      }
      int* first = Output->Connectivity.As<int>() + Next.Slots;
      for (Index k = 0; k < slots; ++k) {
        first[k] = slotAt(k);
      }
    }
    Next = {Next.Cells + 1, Next.Slots + slots};
  }

  void Subdivide(int dimension) {
    Block->GetCell(Source, Generic);
    Generic->Triangulate(0, List, Corners);
    const Index size = dimension + 1;
    for (Index first = 0; first + size <= List->GetNumberOfIds(); first += size) {
      Emit(dimension == 2 ? CellShape::Triangle : CellShape::Tetra, size,
           [&](Index k) { return Checked(List->GetId(first + k)); });
    }
  }

  std::vector<Polygon> ListedFaces() {
    vtkUnstructuredGrid::SafeDownCast(Block)->GetFaceStream(Source, List);
    std::vector<Polygon> faces;
    const vtkIdType* end = List->end();
    for (const vtkIdType* size = List->begin() + (List->begin() != end ? 1 : 0); size != end;
         size += *size + 1) {
      if (*size < 3 || *size >= end - size) {
        Fail("is a polyhedron with a face of ", *size, " points");
      }
      Polygon& face = faces.emplace_back(*size);
      std::transform(size + 1, size + 1 + *size, face.begin(),
                     [&](vtkIdType id) { return Checked(id); });
    }
    if (faces.size() < 3) {
      Fail("is a polyhedron with ", faces.size(), " faces");
    }
    return faces;
  }

  void AddPolyhedron(std::vector<Polygon> faces) {
    OrientOutwards(faces, Points);
    std::vector<int> slots;
    for (const Polygon& face : faces) {
      slots.push_back(static_cast<int>(face.size()));
      slots.insert(slots.end(), face.begin(), face.end());
    }
    Emit(CellShape::Polyhedron, static_cast<Index>(slots.size()),
         [&](Index k) { return slots[k]; });
  }

  vtkDataSet* Block;
  const ArrayView& Points;
  const BlockCells* Output;
  Index Source = 0;
  vtkNew<vtkIdList> List;
  vtkNew<vtkPoints> Corners;
  vtkNew<vtkGenericCell> Generic;
};

BlockCells ImportStructured(Context& host, const Vec3i& size, const std::uint8_t* ghosts) {
  const Index count = Volume(MakeVec<3>([&](int a) { return Max(1, size[a] - 1); }));
  BlockCells cells{size,
                   AllocateHostArray<std::uint8_t>(count),
                   AllocateHostArray<int>(0),
                   AllocateHostArray<int>(0),
                   {}};
  const CellShape shape = size[2] > 1 ? CellShape::Hexahedron : CellShape::Quad;
  CpuExecutor{host}(count, [=, shapes = cells.Shapes.As<CellShape>()](Index i) {
    shapes[i] = IsGhost(ghosts, i) ? CellShape::Empty : shape;
  });
  return cells;
}

} // namespace

bool IsSubdivided(int type) {
  return ShapeOf(type) == CellShape::Empty;
}

BlockCells ImportCells(Context& host, vtkDataSet* block, int dimension,
                       const std::uint8_t* ghosts) {
  if (const std::optional<Vec3i> size = StructuredSizeOf(block)) {
    return ImportStructured(host, *size, ghosts);
  }
  const CellSurvey survey = SurveyCells(block);
  std::vector<CellType> types(256, CellType(VTK_EMPTY_CELL));
  bool subdivides = false;
  for (int type = 0; type < 256; ++type) {
    if (survey.Types[type]) {
      types[type] = CellType(type);
      subdivides = subdivides || (types[type].Dimension == dimension && IsSubdivided(type));
    }
  }
  if (auto* surface = vtkPolyData::SafeDownCast(block);
      surface != nullptr && subdivides && surface->NeedToBuildCells()) {
    surface->BuildCells(); // or each thread's GetCell would
  }

  ArrayImporter importer;
  const ArrayView points =
      importer.ViewAsIs(vtkPointSet::SafeDownCast(block)->GetPoints()->GetData());
  const std::vector<CellArray> arrays = CellArraysOf(block, importer);
  constexpr Index run = 16384;
  std::vector<std::pair<const CellArray*, Index>> runs;
  for (const CellArray& cells : arrays) {
    for (Index first = 0; first < cells.Count(); first += run) {
      runs.emplace_back(&cells, first);
    }
  }
  std::vector<CellConverter::Counts> starts(runs.size());
  const auto convert = [&](const BlockCells* output) {
    RunTasks(host, static_cast<Index>(runs.size()), [&](Index task) {
      const auto [cells, first] = runs[task];
      CellConverter converter(block, points, output, starts[task]);
      for (Index i = first; i < Min(cells->Count(), first + run); ++i) {
        const CellType& known = types[cells->TypeOf(i)];
        converter.Add(*cells, i, known,
                      known.Dimension == dimension && !IsGhost(ghosts, cells->First + i));
      }
      starts[task] = converter.Next;
    });
  };

  convert(nullptr);
  CellConverter::Counts total;
  for (CellConverter::Counts& start : starts) {
    start = std::exchange(total, {total.Cells + start.Cells, total.Slots + start.Slots});
  }
  RequireCountable(total.Slots, "corners of cells");
  host_pool::RequireRoom(9.0 * static_cast<double>(total.Cells) +
                             4.0 * static_cast<double>(total.Slots),
                         "Converting the mesh", "Use Extract Block or Clip first.");
  BlockCells cells{{},
                   AllocateHostArray<std::uint8_t>(total.Cells),
                   AllocateHostArray<int>(total.Cells + 1),
                   AllocateHostArray<int>(total.Slots),
                   AllocateHostArray<int>(subdivides ? total.Cells : 0)};
  cells.Offsets.As<int>()[0] = 0;
  convert(&cells);
  return cells;
}

} // namespace cudaflow::bridge
