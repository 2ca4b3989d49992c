#pragma once

#include "Bridge/Attributes.h"
#include "Bridge/TimeSteps.h"
#include "Shared/CoordinateChoice.h"
#include "Solver/Fluid.h"
#include "Update.h"

namespace cudaflow {

/// The indices of SetInputArrayToProcess, as the declarations give them.
enum class ArrayChoice : std::uint8_t {
  Vectors,
  ComponentX,
  ComponentY,
  ComponentZ,
  Mask,
  Source,
  Confidence = Source,
  Openings = Source
};

/// Turns a filter's input into grids or a mesh for the core, by the properties that most filters
/// share: vectors, mask, missing values, boundaries, logarithmic axes and coordinates.
class GridReader {
public:
  using FieldReader = bridge::PartitionedDataset::FieldReader;

  /// `extraBoundary` is the one of Clamp and Wall that the filter has, if any.
  template <class Properties>
  GridReader(Update& update, const Properties& properties,
             bridge::MeshUse meshes = bridge::MeshUse::None,
             Boundary extraBoundary = Boundary::Open, int port = 0)
      : Meshes(meshes), Run(update), Port(port), Mask(properties), Ends(properties),
        ExtraBoundary(extraBoundary) {
    if constexpr (std::is_base_of_v<LogarithmsProperties, Properties>) {
      Logarithms = properties;
    }
    if constexpr (std::is_base_of_v<InterpolationProperties, Properties>) {
      Method = static_cast<Interpolation>(properties.Interpolation);
    }
    if constexpr (std::is_base_of_v<CoordinatesProperties, Properties>) {
      using Use = CoordinateChoice::Use;
      const Use use = meshes == bridge::MeshUse::None                     ? Use::Solver
                      : std::is_base_of_v<TimeStepProperties, Properties> ? Use::InTime
                                                                          : Use::Steady;
      Space = {update, properties, use, VectorChoices()};
    }
  }

  vtkInformation* Choice(ArrayChoice choice) const {
    return Run.Algorithm->GetInputArrayInformation(static_cast<int>(choice));
  }

  bridge::BlockChoice Blocks() const;
  /// What is on the input now, ready for the update's importer.
  bridge::InputGrids Open() const;
  /// Makes `importer` ready for the arrays of grids that have come from the input.
  void Prepare(const bridge::InputGrids& grids, bridge::ArrayImporter& importer,
               bool isSeries) const;
  /// The input's time steps, as `sliceOf` reads them. For `times`, see bridge::SeriesOf.
  FlowSeries Series(const bridge::TimeSpan& span, std::vector<double>& times,
                    const std::function<FlowSlice(bridge::HeldStep&)>& sliceOf) const;

  /// For data on cells, a periodic axis repeats its end: its last point closes the period.
  Grid GeometryOf(const bridge::PartitionedDataset& grid,
                  Association association = Association::Points) const;
  /// Seeds that are given as the input's points are, in the coordinates of such a grid.
  ArrayView SeedsOn(const Grid& grid, const ArrayView& seeds) const {
    return Space.OnGrid(seeds, grid, Run.Importer);
  }
  const CoordinateChoice& Coordinates() const { return Space; }
  /// Where the vectors lie.
  Association FindVectors(const bridge::PartitionedDataset& grid) const;

  /// With no data where the mask, hidden points or cells with any of `cellBits` say so.
  PartitionedGrid Import(const bridge::PartitionedDataset& grid, Association association,
                         const FieldReader& fieldsOf, unsigned char cellBits,
                         bridge::ArrayImporter& importer) const;

  /// The arrays that go along lines.
  struct LineArrays {
    Interpolation Method;
    /// Its steps may list the arrays in any order, and will be gone by the end.
    bool IsSeries;
    bridge::SampledArrays Found{};
  };
  /// The vectors, and then the arrays, unless that is null.
  FlowSlice ImportFlow(const bridge::PartitionedDataset& grid, bridge::ArrayImporter& importer,
                       LineArrays* arrays) const;

  /// The fields of a Fluid, followed by any that `moreOf` gives beside them. Fills in the mask's
  /// part of the options. A fluid with no velocity lies where its mask does.
  PartitionedGrid
  ImportFluid(const bridge::PartitionedDataset& grid, bridge::ArrayImporter& importer,
              FluidOptions& options,
              const std::function<std::vector<Field>(vtkDataSet*, Association)>& moreOf = {}) const;

  /// For `moreOf`: the scalars that a property has chosen, if any.
  std::vector<Field> ImportChoice(ArrayChoice choice, const char* property, vtkDataSet* data,
                                  Association vectors) const;
  /// With the one field of WeighByMask, whose memory goes into `arrays`.
  PartitionedGrid ImportWeightedFlow(const bridge::PartitionedDataset& grid,
                                     bridge::ArrayImporter& importer,
                                     std::list<HostArray>& arrays) const;

private:
  std::array<vtkInformation*, 4> VectorChoices() const;
  bridge::ChosenVectors VectorsOn(vtkDataSet* data, const Grid& grid) const;
  bridge::ChosenArray MaskOn(vtkDataSet* data) const;
  /// Blocks are kept for the next update if their arrays are.
  BlockCache* CacheFor(const bridge::PartitionedDataset& grid,
                       const bridge::ArrayImporter& importer) const;

  bridge::MeshUse Meshes;
  Interpolation Method = Interpolation::Linear;
  Update& Run;
  int Port;
  const MaskProperties& Mask;
  const BoundariesProperties& Ends;
  Boundary ExtraBoundary;
  LogarithmsProperties Logarithms;
  CoordinateChoice Space;
};

} // namespace cudaflow
