#include "Shared/GridReader.h"

#include "Analyses/FlowRate.h"
#include "Bridge/Blanking.h"
#include "Bridge/Failure.h"
#include "Bridge/FillValues.h"
#include "Bridge/Fluid.h"
#include "Bridge/Geometry.h"
#include "Mesh/Metric.h"

namespace cudaflow {

bridge::BlockChoice GridReader::Blocks() const {
  if (Meshes >= bridge::MeshUse::Always) {
    return {Meshes,
            [choices = VectorChoices()](vtkDataSet* block) {
              return bridge::HasVectors(block, choices);
            },
            Space.Converter()};
  }
  const bool isPlain = (Method == Interpolation::Linear || Method == Interpolation::Nearest) &&
                       !Logarithms.LogarithmicX && !Logarithms.LogarithmicY &&
                       !Logarithms.LogarithmicZ;
  return {Meshes == bridge::MeshUse::UnlessGrids && isPlain ? bridge::MeshUse::UnlessFewGrids
                                                            : Meshes};
}

std::array<vtkInformation*, 4> GridReader::VectorChoices() const {
  return {Choice(ArrayChoice::Vectors), Choice(ArrayChoice::ComponentX),
          Choice(ArrayChoice::ComponentY), Choice(ArrayChoice::ComponentZ)};
}

bridge::InputGrids GridReader::Open() const {
  bridge::InputGrids grids(Run.InputData(Port), Run.Ranks, Blocks());
  if (grids.All.size() > 1 || grids.One().IsOnePiece()) {
    Run.Blocks = {};
  }
  Prepare(grids, Run.Importer, false);
  return grids;
}

void GridReader::Prepare(const bridge::InputGrids& grids, bridge::ArrayImporter& importer,
                         bool isSeries) const {
  Run.Warn(grids.LeftOut);
  if (const auto& mesh = grids.All.front().Joined; mesh && !mesh->Subdivided.empty()) {
    Run.ReportOnce("Subdivided", mesh->Subdivided);
    if (mesh->SubdividesCurvedCells) {
      Run.Warn(Concat("Cells of the type ", mesh->Subdivided,
                      " are subdivided at their points, and are linear between those. For finer "
                      "parts, apply Tessellate first."));
    }
  }
  bridge::FillValueSearch search{
      bridge::ProducerOf(Run.Input(Port)), Mask.MissingValue, {}, isSeries};
  for (const ArrayChoice choice :
       {ArrayChoice::ComponentX, ArrayChoice::ComponentY, ArrayChoice::ComponentZ}) {
    if (const char* name = Choice(choice)->Get(vtkDataObject::FIELD_NAME())) {
      search.Components.insert(name);
    }
  }
  for (const double fill :
       bridge::FindFillValues(grids, search, Run.Ranks, Run.Monitor, importer)) {
    Run.ReportOnce("Missing value", Concat(fill));
  }
}

FlowSeries GridReader::Series(const bridge::TimeSpan& span, std::vector<double>& times,
                              const std::function<FlowSlice(bridge::HeldStep&)>& sliceOf) const {
  FlowSeries series = bridge::SeriesOf(Run.Input(Port), Run.Ranks, Blocks(), span, times,
                                       [this, sliceOf](bridge::HeldStep& step) {
                                         Prepare(step.Source, step.Importer, true);
                                         return sliceOf(step);
                                       });
  series.OnGap = [this](double time) {
    Run.Warn(Concat("The step at time ", time,
                    " has no vectors, so the flow is taken as linear in time across it."));
  };
  return series;
}

Grid GridReader::GeometryOf(const bridge::PartitionedDataset& grid, Association association) const {
  const std::array ends{Ends.BoundaryX, Ends.BoundaryY, Ends.BoundaryZ};
  const std::array logarithmic{Logarithms.LogarithmicX, Logarithms.LogarithmicY,
                               Logarithms.LogarithmicZ};
  Grid geometry = grid.Geometry();
  const auto requireGrid = [&](bool needsGrid, const char* cure, const auto&... setting) {
    if (needsGrid && grid.Joined) {
      throw Error(setting..., " needs one image or rectilinear grid, and the input is a mesh. ",
                  cure, ", or put GPU Resample To Image first.");
    }
  };
  requireGrid(Method != Interpolation::Linear && Method != Interpolation::Nearest, "Choose Linear",
              "This Interpolation");
  for (int a = 0; a < 3; ++a) {
    const auto end = static_cast<Boundary>(Clamp(ends[a], 0, static_cast<int>(Boundary::Wall)));
    if (end >= Boundary::Clamp && end != ExtraBoundary) {
      throw Error("Boundary ", "XYZ"[a], " is ", end == Boundary::Clamp ? "Clamp" : "Wall",
                  ", which this filter does not have. Choose Open or a periodic boundary.");
    }
    requireGrid(end != Boundary::Open, "Choose Open", "This Boundary ", "XYZ"[a]);
    requireGrid(logarithmic[a], "Turn it off", "Logarithmic ", "XYZ"[a]);
    geometry.Axes[a].Ends = end;
    geometry.Axes[a].InterpolatesInLogarithm = logarithmic[a];
  }
  geometry.ReachesEdges = Method == Interpolation::ToEdges;
  if (association == Association::Cells) {
    geometry.ClosePeriodsAtLastPoint();
  }
  UseCoordinates(geometry, Space.System(), association, grid.Joined.has_value());
  return geometry;
}

bridge::ChosenVectors GridReader::VectorsOn(vtkDataSet* data, const Grid& grid) const {
  return bridge::FindVectors(data, grid, VectorChoices());
}

Association GridReader::FindVectors(const bridge::PartitionedDataset& grid) const {
  return VectorsOn(grid.Outline(), GeometryOf(grid)).At;
}

bridge::ChosenArray GridReader::MaskOn(vtkDataSet* data) const {
  return bridge::FindChosenScalars(data, Choice(ArrayChoice::Mask), "Mask");
}

BlockCache* GridReader::CacheFor(const bridge::PartitionedDataset& grid,
                                 const bridge::ArrayImporter& importer) const {
  return &importer == &Run.Importer && grid.Layout().Pieces().size() > 1 ? &Run.Blocks : nullptr;
}

PartitionedGrid GridReader::Import(const bridge::PartitionedDataset& grid, Association association,
                                   const FieldReader& fieldsOf, unsigned char cellBits,
                                   bridge::ArrayImporter& importer) const {
  const Grid geometry = GeometryOf(grid, association);
  PartitionedGrid data = grid.Import(
      geometry, fieldsOf,
      [&](vtkDataSet* piece) {
        return bridge::BlankingOf(piece, cellBits, importer, MaskOn(piece),
                                  {Mask.MaskThreshold, Mask.InvertMask});
      },
      importer);
  const CoordinateSystem& system = geometry.System;
  if (const int a = system.AzimuthAxis();
      system.IsCurved() && !geometry.Axes[a].IsPeriodic() &&
      geometry.Bounds().Sides()[a] + 1.5 * std::abs(geometry.Axes[a].Spacing) > system.FullTurn() &&
      !geometry.Axes[a].IsFlat()) {
    Run.Warn(Concat("The data goes all round along ", "xyz"[a],
                    ", but lines end at its seam, as it is a mesh, or "
                    "is uneven there, or overlaps itself. Keep exactly one turn with Extract "
                    "Subset or GPU Resample To Image."));
  }
  data.Geometry.System = system; // a mesh comes with its own outline
  data.Cache = CacheFor(grid, importer);
  return data;
}

FlowSlice GridReader::ImportFlow(const bridge::PartitionedDataset& grid,
                                 bridge::ArrayImporter& importer, LineArrays* arrays) const {
  const Grid geometry = GeometryOf(grid);
  const auto chooseOn = [&](vtkDataSet* data) {
    std::pair<bridge::ChosenVectors, bridge::SampledArrays> chosen{VectorsOn(data, geometry), {}};
    if (arrays != nullptr) {
      chosen.second = bridge::ArraysAlongLines(data, chosen.first, ForSamples(arrays->Method));
      if (arrays->IsSeries) {
        chosen.second.SortByName();
      }
    }
    return chosen;
  };
  const auto onOutline = chooseOn(grid.Outline());
  const auto fieldsOf = [&](vtkDataSet* data) {
    const auto [vectors, others] = data == grid.Outline() ? onOutline : chooseOn(data);
    return others.Import(importer, {{importer.Interleave(vectors.Columns), vectors.At}});
  };
  Run.Warn(onOutline.second.Warning());
  if (arrays != nullptr && arrays->IsSeries) {
    arrays->Found.Follow(onOutline.second);
  } else if (arrays != nullptr) {
    arrays->Found = onOutline.second;
  }
  return {Import(grid, onOutline.first.At, fieldsOf, bridge::BlankCellBits, importer),
          onOutline.second.Requests()};
}

PartitionedGrid GridReader::ImportFluid(
    const bridge::PartitionedDataset& grid, bridge::ArrayImporter& importer, FluidOptions& options,
    const std::function<std::vector<Field>(vtkDataSet*, Association)>& moreOf) const {
  const bridge::ChosenArray mask = MaskOn(grid.Outline());
  options.HasMask = mask.Array != nullptr;
  options.InMask = {Mask.MaskThreshold, Mask.InvertMask};
  const Association association = options.HasVelocity ? FindVectors(grid) : mask.At;
  const Grid geometry = GeometryOf(grid, association);
  const auto fieldsOf = [&](vtkDataSet* data) {
    std::vector<Field> fields;
    if (options.HasVelocity) {
      fields.push_back({importer.Interleave(VectorsOn(data, geometry).Columns), association});
    }
    if (options.HasMask) {
      fields.push_back(bridge::ImportBeside(association, MaskOn(data), "the mask", importer));
    }
    const std::vector<Field> more = moreOf ? moreOf(data, association) : std::vector<Field>();
    fields.insert(fields.end(), more.begin(), more.end());
    return fields;
  };
  PartitionedGrid data = grid.Import(
      geometry, fieldsOf,
      [&](vtkDataSet* piece) { return bridge::BlankingOf(piece, bridge::BlankCellBits, importer); },
      importer);
  data.Cache = CacheFor(grid, importer);
  return data;
}

std::vector<Field> GridReader::ImportChoice(ArrayChoice choice, const char* property,
                                            vtkDataSet* data, Association vectors) const {
  const bridge::ChosenArray chosen = bridge::FindChosenScalars(data, Choice(choice), property);
  if (chosen.Array == nullptr) {
    return {};
  }
  return {
      bridge::ImportBeside(vectors, chosen, Concat("the array under ", property), Run.Importer)};
}

PartitionedGrid GridReader::ImportWeightedFlow(const bridge::PartitionedDataset& grid,
                                               bridge::ArrayImporter& importer,
                                               std::list<HostArray>& arrays) const {
  const Association association = FindVectors(grid);
  const Grid geometry = GeometryOf(grid, association);
  const auto fieldsOf = [&](vtkDataSet* data) {
    const bridge::ChosenArray mask = MaskOn(data);
    const ArrayView fractions =
        mask.Array == nullptr
            ? ArrayView{}
            : importer.OnHost(bridge::ImportBeside(association, mask, "the mask", importer).Array);
    const ArrayView vectors =
        importer.OnHost(importer.Interleave(VectorsOn(data, geometry).Columns));
    const Vec3i size = bridge::IsGrid(data) ? bridge::GridOf(data).Size(association) : Vec3i{};
    Context host;
    arrays.push_back(
        WeighByMask(host, vectors, fractions, {Mask.MaskThreshold, Mask.InvertMask}, size));
    return std::vector<Field>{{arrays.back().View(), association}};
  };
  return grid.Import(
      geometry, fieldsOf,
      [&](vtkDataSet* piece) { return bridge::BlankingOf(piece, bridge::BlankCellBits, importer); },
      importer);
}

} // namespace cudaflow
