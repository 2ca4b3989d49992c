#pragma once

#include "Bridge/Geography.h"
#include "Bridge/InputGrids.h"
#include "Update.h"

namespace cudaflow {

/// What the Coordinates of a filter come to on its input.
class CoordinateChoice {
public:
  /// What a filter does with its vectors.
  enum class Use : std::uint8_t { Steady, InTime, Solver };

  /// Cartesian.
  CoordinateChoice() = default;
  /// All ranks call this. `vectors` are the choices of FindVectors.
  CoordinateChoice(Update& update, const CoordinatesProperties& properties, Use use,
                   const std::array<vtkInformation*, 4>& vectors);

  /// For a BlockChoice. Null if the blocks serve as they are.
  std::function<vtkSmartPointer<vtkDataSet>(vtkDataSet*)> Converter() const;

  /// Points that are given as the input's are, in the coordinates of its grid.
  ArrayView OnGrid(const ArrayView& points, const Grid& grid,
                   bridge::ArrayImporter& importer) const;

  /// The same for a curve, which stays in one piece.
  void MoveCurveOnto(const Grid& grid, std::vector<Vec3d>& curve) const;

  const CoordinateSystem& System() const { return Found.System; }
  bool IsGlobe() const { return Found.Form != Globe::None; }

private:
  enum class Globe : std::uint8_t { None, GridOfCentres, GridOfFaces, Mesh };

  /// What the first block says. The first rank that has one tells the others.
  struct Findings {
    CoordinateSystem System;
    Globe Form = Globe::None;
    double West = 0;
    bool OnlyLooksGeographic = false;
    bool AssumesUnits = false;
  };

  Findings Examine(Update& update, vtkDataSet* block, const CoordinatesProperties& properties,
                   Use use, const std::array<vtkInformation*, 4>& vectors);
  void FindGlobe(Update& update, vtkDataSet* block, const bridge::Geography& geography, Use use,
                 Findings& found);
  /// `box` has the grid's bounds.
  Vec3d OnGrid(Vec3d point, const Box& box) const;

  Findings Found;
  /// Of a globe that is a grid.
  std::array<std::vector<double>, 3> Axes;
  bool Unwraps = false;
};

} // namespace cudaflow
