#include "Mesh/ExplicitMesh.h"

#include "Mesh/LocatorKernels.h"
#include "Mesh/MeshOutline.h"
#include "Runtime/Algorithms.h"
#include "Runtime/Launch.h"

namespace cudaflow {

struct ResidentCellSet {
  CellSetView View;
  Buffer<CellBlock> Blocks;
  std::array<ResidentArray, 3> Arrays;
  Buffer<int> Neighbours;
  /// Along the Hilbert curve through the first mesh that had these cells.
  Buffer<int> Order;
  /// On the CPU the arrays are read in place.
  std::shared_ptr<const CellSet> Source;
};

namespace {

/// Guards the copies that meshes and cell sets remember.
std::mutex& MutexOfCopies() {
  static std::mutex mutex;
  return mutex;
}

Buffer<int> FindNeighbours(Context& context, const CellSetView& cells, Index slots, Index points) {
  Buffer<int> neighbours(context, slots);
  if (slots == 0) {
    return neighbours;
  }
  int hashBits = 1;
  while (hashBits < 16 && points << (hashBits + 1) <= Index{1} << 32) {
    ++hashBits;
  }
  // Sorted all at once, the faces would take more memory than the mesh does.
  for (const unsigned half : {0U, 1U}) {
    Buffer<Index> starts(context, cells.Count + Index{1});
    Launch(context, cells.Count, CountFaces{cells, half, starts.Data()});
    const Index faces = ExclusiveScan(context, starts);
    Buffer<std::uint32_t> keys(context, faces);
    Buffer<int> faceSlots(context, faces);
    Launch(context, cells.Count,
           ListFaces{cells, half, starts.Data(), hashBits, keys.Data(), faceSlots.Data(),
                     neighbours.Data()});
    starts = {};
    if (faces > 0) {
      SortByKey(context, keys, faceSlots, static_cast<int>(faces), 32);
    }
    Launch(context, faces,
           MatchFaces{cells, keys.Data(), faceSlots.Data(), faces, neighbours.Data()});
  }
  return neighbours;
}

Buffer<int> SortCells(Context& context, const ExplicitMeshView& mesh, const Box& bounds) {
  const int count = mesh.Cells.Count;
  const Vec3d sides = bounds.Sides();
  Buffer<std::uint32_t> keys(context, count);
  const Buffer<std::uint32_t> highKeys(context, count);
  Buffer<int> order(context, count);
  Launch(context, count,
         ComputeHilbertKeys{mesh, bounds.Low, 1 / Max(sides[0], Max(sides[1], sides[2])),
                            keys.Data(), highKeys.Data(), order.Data()});
  SortByKey(context, keys, order, count, 32);
  Launch(context, count, GatherKeys{highKeys.Data(), order.Data(), keys.Data()});
  SortByKey(context, keys, order, count, 32);
  return order;
}

void FindCommonShape(Context& context, const CellSet& cells, CellSetView& view) {
  const auto* shapes = cells.Shapes.As<const CellShape>();
  const Index others = CpuExecutor{context}(view.Count, [=](Index i) {
                         return Sum<Index>{shapes[i] != shapes[0] ? 1 : 0};
                       }).Value;
  const int size = CellPoints{nullptr, 0, 0, 0, 0, shapes[0]}.IsLinear()
                       ? ReferenceCell(shapes[0]).CornerCount()
                       : 0;
  if (others == 0) {
    view.CommonShape = shapes[0];
    view.CommonSize = cells.Connectivity.Tuples == Index{view.Count} * size ? size : 0;
  }
}

std::shared_ptr<const ResidentCellSet> MakeResident(Context& context, const ExplicitMesh& mesh,
                                                    const PointArray& points) {
  const CellSet& cells = *mesh.Cells;
  auto made = std::make_shared<ResidentCellSet>();
  made->Source = mesh.Cells;
  made->Blocks = Buffer<CellBlock>(context, cells.Blocks);
  made->Arrays = {ResidentArray(context, cells.Shapes.View()),
                  ResidentArray(context, cells.Offsets.View()),
                  ResidentArray(context, cells.Connectivity.View())};
  CellSetView& view = made->View = cells.HostView();
  view.Blocks = made->Blocks.Data();
  view.Shapes = made->Arrays[0].Values().As<CellShape>();
  view.Offsets = made->Arrays[1].Values().As<int>();
  view.Connectivity = made->Arrays[2].Values().As<int>();
  FindCommonShape(context, cells, view);
  made->Neighbours = FindNeighbours(context, view, cells.Connectivity.Tuples, mesh.Points.Tuples);
  view.Neighbours = made->Neighbours.Data();
  context.GetProgress().CheckAbort();
  ExplicitMeshView unsorted;
  unsorted.Cells = view;
  unsorted.Points = points;
  made->Order = SortCells(context, unsorted, mesh.Bounds);
  return made;
}

void FitTree(Context& context, const Box& bounds, ResidentCells& mesh) {
  CellTree& tree = mesh.View.Tree;
  tree.Order = mesh.Topology->Order.Data();
  tree.CellCount = mesh.View.Cells.Count;
  tree.Origin = 0.5 * (bounds.Low + bounds.High);
  std::vector<int> sizes;
  int total = 0;
  for (int needed = tree.CellCount; sizes.empty() || needed > 1; ++tree.Levels) {
    needed = DivideUp(needed, CellTree::Fanout);
    tree.LevelStarts[tree.Levels] = total;
    total += sizes.emplace_back(DivideUp(needed, CellTree::Fanout) * CellTree::Fanout);
  }
  mesh.Nodes = Buffer<CellTree::Node>(context, total);
  tree.Nodes = mesh.Nodes.Data();
  Greatest thinness;
  for (int level = 0; level < tree.Levels; ++level) {
    thinness.Merge(Launch(context, sizes[level],
                          FitNodes{mesh.View, level, level > 0 ? sizes[level - 1] : tree.CellCount,
                                   mesh.Nodes.Data()}));
  }
  mesh.LeastThickness = 1 / thinness.Value;
}

} // namespace

CellSetView CellSet::HostView() const {
  return {Blocks.data(),
          Shapes.As<CellShape>(),
          Offsets.As<int>(),
          Connectivity.As<int>(),
          nullptr,
          static_cast<int>(Blocks.size()),
          static_cast<int>(Shapes.Tuples),
          IsSurface};
}

ExplicitMesh::ExplicitMesh(Context& host, std::shared_ptr<const CellSet> cells, HostArray points)
    : Cells(std::move(cells)), Points(std::move(points)), Bounds(BoundsOf(host, Points.View())) {
  if (Bounds.IsEmpty()) {
    throw Error("None of the mesh's points has finite coordinates. Check the reader.");
  }
  Outline = OutlineOf(host, Points.View(), Bounds, Cells->Shapes.Tuples, Cells->IsSurface);
  const auto* shapes = Cells->Shapes.As<const CellShape>();
  const auto costs = CpuExecutor{host}(Cells->Shapes.Tuples, [=](Index i) {
    return Sum<Index>{shapes[i] > CellShape::Hexahedron ? 8 : 1};
  });
  RelativeCost = static_cast<double>(costs.Value) / static_cast<double>(Cells->Shapes.Tuples);
}

ExplicitMesh::~ExplicitMesh() {
  device_cache::Forget(this);
}

std::size_t ExplicitMesh::Bytes() const {
  return Points.View().Bytes() + Cells->Shapes.View().Bytes() + Cells->Offsets.View().Bytes() +
         Cells->Connectivity.View().Bytes();
}

bool ExplicitMesh::IsReadyOn(const Gpu* gpu) const {
  const std::lock_guard lock(MutexOfCopies());
  return gpu != nullptr ? device_cache::Holds({this}, gpu) : OnHost != nullptr;
}

std::shared_ptr<const ResidentCells> ExplicitMesh::On(Context& context) const {
  const device_cache::Key key{{this}, nullptr, 0, context.GetGpu()};
  std::unique_lock lock(MutexOfCopies());
  auto copy = context.OnGpu()
                  ? std::static_pointer_cast<const ResidentCells>(device_cache::Find(key))
                  : OnHost;
  if (copy) {
    return copy;
  }
  lock.unlock();
  copy = Build(context);
  lock.lock();
  if (context.OnGpu()) {
    const Index structure = Cells->Connectivity.Tuples + copy->Topology->Order.Size();
    device_cache::Insert(
        key, copy, Bytes() + structure * sizeof(int) + copy->Nodes.Size() * sizeof(CellTree::Node));
  } else {
    OnHost = copy;
  }
  return copy;
}

std::shared_ptr<const ResidentCells> ExplicitMesh::Build(Context& context) const {
  const ProfilerRange range("Build the search structure");
  auto mesh = std::make_shared<ResidentCells>();
  mesh->Points = ResidentArray(context, Points.View());
  mesh->View.Points = {mesh->Points.Values().Data, Points.Type == ScalarType::Float32};
  std::unique_lock lock(MutexOfCopies());
  mesh->Topology = Cells->Copies[context.GetGpu()].lock();
  lock.unlock();
  if (!mesh->Topology) {
    if (!context.OnGpu()) {
      host_pool::RequireRoom(
          12.0 * static_cast<double>(Cells->Connectivity.Tuples + Cells->Shapes.Tuples),
          "Building the mesh's search structure", "Use Extract Block or Clip first.");
    }
    mesh->Topology = MakeResident(context, *this, mesh->View.Points);
    lock.lock();
    Cells->Copies[context.GetGpu()] = mesh->Topology;
    lock.unlock();
  }
  mesh->View.Cells = mesh->Topology->View;
  FitTree(context, Bounds, *mesh);
  if (Cells->Blocks.size() > 1) {
    mesh->Overlapped = Buffer<std::uint8_t>(context, mesh->View.Cells.Count);
    Launch(context, mesh->Overlapped.Size(), FlagOverlaps{mesh->View, mesh->Overlapped.Data()});
    mesh->View.Overlapped = mesh->Overlapped.Data();
  }
  return mesh;
}

} // namespace cudaflow
