#include "Shared/CoordinateChoice.h"

#include "Bridge/Attributes.h"
#include "Bridge/Failure.h"
#include "Bridge/Geometry.h"
#include "Bridge/Globe.h"
#include "Bridge/TimeSteps.h"
#include "Bridge/VtkModules.h"

#include <vtkCompositeDataSet.h>
#include <vtkDoubleArray.h>
#include <vtkNew.h>
#include <vtkStreamingDemandDrivenPipeline.h>

namespace cudaflow {
namespace {

constexpr int AutoCoordinates = 0;

std::array<std::string, 3> NamesOfVectors(vtkDataSet* block,
                                          const std::array<vtkInformation*, 4>& choices) {
  std::array<std::string, 3> names;
  if (bridge::HasVectors(block, choices)) {
    const bridge::ChosenVectors vectors = bridge::FindVectors(block, Grid(), choices);
    for (int a = 0; a < 3; ++a) {
      vtkDataArray* array = vectors.Columns[a].Array;
      names[a] = array != nullptr ? bridge::NameOf(array) : "";
    }
  }
  return names;
}

/// Changes the unit of length of a Geographic system.
void ScaleLengths(CoordinateSystem& system, double radius) {
  const double factor = radius / system.Radius;
  system.Radius = radius;
  system.Rise *= factor;
  system.SpeedScale = factor * system.SpeedScale;
}

double SecondsOf(const bridge::Geography& geography, vtkInformation* input) {
  const std::optional<double> seconds = geography.SecondsPerTimeUnit();
  if (!seconds && bridge::TimesOf(input).size() > 1) {
    throw Error(
        "The data does not say in what unit its times are. Set Seconds Per Time Unit: 1 for "
        "seconds, 3600 for hours, or 86400 for days.");
  }
  return seconds ? *seconds / bridge::TimeScaleOf(bridge::ProducerOf(input)) : 1;
}

/// The file's, or none unless the input is a structured grid with a cell for each of their points.
std::array<std::vector<double>, 3> AxesOfGlobe(const bridge::Geography& geography,
                                               vtkInformation* input, vtkDataSet* block) {
  const int* whole = input->Get(vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT());
  if (whole == nullptr || block->IsA("vtkStructuredGrid") == 0 || !geography.HasAxesInDegrees()) {
    return {};
  }
  std::array<std::vector<double>, 3> axes;
  for (std::size_t a = 0; a < 3; ++a) {
    const int cells = whole[2 * a + 1];
    axes[a] =
        cells == 0 || geography.Axes[a] == nullptr ? std::vector{0.0} : geography.Axes[a]->Values;
    if (whole[2 * a] != 0 || Max(1, cells) != static_cast<int>(axes[a].size())) {
      return {};
    }
  }
  return axes;
}

} // namespace

CoordinateChoice::CoordinateChoice(Update& update, const CoordinatesProperties& properties, Use use,
                                   const std::array<vtkInformation*, 4>& vectors) {
  if (!(properties.PlanetRadius > 0 && std::isfinite(properties.PlanetRadius))) {
    throw Error("Planet Radius must be finite and above 0, but is ", properties.PlanetRadius, '.');
  }
  if (!(properties.SecondsPerTimeUnit >= 0 && std::isfinite(properties.SecondsPerTimeUnit))) {
    throw Error("Seconds Per Time Unit must be 0 or more, and finite, but is ",
                properties.SecondsPerTimeUnit, '.');
  }
  const bool isSet = properties.Coordinates > 1 || properties.SecondsPerTimeUnit > 0;
  std::vector<vtkSmartPointer<vtkDataSet>> blocks;
  for (vtkDataObject* leaf : vtkCompositeDataSet::GetDataSets<vtkDataObject>(update.InputData())) {
    // A hyper tree grid never says that it is geographic, and is slow to convert.
    const vtkSmartPointer<vtkDataSet> block =
        isSet || leaf->IsA("vtkDataSet") != 0 ? bridge::AsDataSet(leaf) : nullptr;
    if (block != nullptr && block->GetNumberOfPoints() > 0) {
      blocks.push_back(block);
    }
  }
  std::vector<Findings> own;
  if (!blocks.empty()) {
    own.push_back(Examine(update, blocks.front(), properties, use, vectors));
  }
  const auto all = update.Ranks.AllGatherLists(own);
  if (const auto first =
          std::find_if(all.begin(), all.end(), [](const auto& one) { return !one.empty(); });
      first != all.end()) {
    Found = first->front();
  }
  if (Found.OnlyLooksGeographic) {
    update.Warn(
        "The axes look like longitude and latitude, but the data does not say both that they "
        "are in degrees and that the vectors are speeds, so they are taken as Cartesian. Set "
        "Coordinates to Geographic, or to Cartesian to silence this.");
  }
  if (Found.AssumesUnits) {
    update.Warn(
        "The units of the vectors are not known, and are taken as m/s, with the vertical part in "
        "the z axis' own unit for each second. The file has other units: choose its arrays under "
        "Component X, Y and Z to have them converted.");
  }
  if (System().Kind == Coordinates::Geographic) {
    update.ReportOnce("Coordinates", "Geographic");
    Unwraps = use != Use::Solver &&
              (IsGlobe() || update.Ranks.Any(std::any_of(blocks.begin(), blocks.end(),
                                                         bridge::HasJumpInLongitude)));
  }
}

CoordinateChoice::Findings
CoordinateChoice::Examine(Update& update, vtkDataSet* block,
                          const CoordinatesProperties& properties, Use use,
                          const std::array<vtkInformation*, 4>& vectors) {
  Findings found;
  CoordinateSystem& system = found.System;
  system.Kind = static_cast<Coordinates>(Max(1, properties.Coordinates));
  double seconds = properties.SecondsPerTimeUnit;
  if (properties.Coordinates == AutoCoordinates || system.Kind == Coordinates::Geographic) {
    const bridge::Geography geography(block, bridge::ProducerOf(update.Input()),
                                      NamesOfVectors(block, vectors));
    if (system.IsCurved() || (geography.SaysDegrees() && geography.SaysSpeed())) {
      system = geography.System(properties.PlanetRadius);
      found.AssumesUnits = use != Use::Solver && geography.HasDoubtfulUnits();
      FindGlobe(update, block, geography, use, found);
      seconds = seconds == 0 && use == Use::InTime ? SecondsOf(geography, update.Input()) : seconds;
    } else {
      found.OnlyLooksGeographic = geography.LooksGeographic();
    }
  }
  system.SpeedScale = (seconds > 0 ? seconds : 1) * system.SpeedScale;
  system.ShowsCartesian =
      system.ShowsCartesian || (system.IsCurved() && properties.OutputCoordinates != 0);
  return found;
}

/// Lengths are in degrees, or those on the input's globe. A solver keeps metres.
void CoordinateChoice::FindGlobe(Update& update, vtkDataSet* block,
                                 const bridge::Geography& geography, Use use, Findings& found) {
  const Vec3d first = bridge::PointOf(block, 0);
  if (!geography.IsOnGlobe()) {
    found.West = first[0];
    ScaleLengths(found.System, use == Use::Solver ? found.System.Radius : 1 / Degree);
    return;
  }
  if (use == Use::Solver) {
    throw Error(
        "This filter needs the file's own grid. Turn off the reader's Spherical Coordinates.");
  }
  Axes = AxesOfGlobe(geography, update.Input(), block);
  const bool isGrid = !Axes[0].empty();
  const Vec<double, 2> radii = bridge::RadiiOf(block, geography.HasLevels(), Axes[2]);
  found.Form = !isGrid                         ? Globe::Mesh
               : geography.HasVectorsOnCells() ? Globe::GridOfCentres
                                               : Globe::GridOfFaces;
  found.West = isGrid ? Axes[0].front() : bridge::GeographicOf(first)[0];
  if (isGrid) {
    bridge::RequireInPlace(block, Axes);
  }
  found.System.ShowsCartesian = true;
  found.System.ShownRadius = radii[0];
  found.System.ShownRise = radii[1];
  const double last = Norm(bridge::PointOf(block, block->GetNumberOfPoints() - 1));
  ScaleLengths(found.System, radii[1] == 0 ? radii[0] : Max(Norm(first), last));
}

std::function<vtkSmartPointer<vtkDataSet>(vtkDataSet*)> CoordinateChoice::Converter() const {
  if (!Unwraps) {
    return {};
  }
  return [choice = *this](vtkDataSet* block) {
    vtkSmartPointer<vtkDataSet> flat = block;
    if (choice.Found.Form == Globe::Mesh) {
      flat = bridge::MeshOfGlobe(block, choice.System().ShownRise == 0);
    } else if (choice.IsGlobe()) {
      flat = bridge::GridOfGlobe(block, choice.Axes, choice.Found.Form == Globe::GridOfFaces);
    }
    return bridge::WithoutJumps(flat, choice.Found.West);
  };
}

Vec3d CoordinateChoice::OnGrid(Vec3d point, const Box& box) const {
  const CoordinateSystem& system = System();
  const Vec3d middle = 0.5 * (box.Low + box.High);
  if (IsGlobe()) {
    point = bridge::GeographicOf(point);
    point[2] =
        system.ShownRise == 0 ? middle[2] : (point[2] - system.ShownRadius) / system.ShownRise;
  }
  if (const int a = system.AzimuthAxis(); point[a] < box.Low[a] || point[a] > box.High[a]) {
    point[a] += system.FullTurn() * std::round((middle[a] - point[a]) / system.FullTurn());
  }
  return point;
}

ArrayView CoordinateChoice::OnGrid(const ArrayView& points, const Grid& grid,
                                   bridge::ArrayImporter& importer) const {
  if (!System().IsCurved() ||
      (!IsGlobe() && grid.Axes[System().AzimuthAxis()].Ends != Boundary::Open)) {
    return points;
  }
  const ArrayView given = importer.OnHost(points);
  const Box box = grid.Bounds();
  const vtkNew<vtkDoubleArray> moved;
  moved->SetNumberOfComponents(3);
  moved->SetNumberOfTuples(points.Tuples);
  for (Index i = 0; i < points.Tuples; ++i) {
    moved->SetTypedTuple(i, OnGrid(given.Values.Load<3>(3 * i), box).Values);
  }
  return importer.Hold(moved);
}

void CoordinateChoice::MoveCurveOnto(const Grid& grid, std::vector<Vec3d>& curve) const {
  const int a = System().AzimuthAxis();
  const Box box = grid.Bounds();
  const Vec3d middle = curve[curve.size() / 2];
  const double shift = OnGrid(middle, box)[a] - middle[a];
  for (std::size_t i = 0; i < curve.size() && System().IsCurved(); ++i) {
    if (!IsGlobe()) {
      curve[i][a] += shift;
      continue;
    }
    curve[i] = OnGrid(curve[i], box);
    if (i > 0 && grid.Axes[a].IsPeriodic()) { // the short way across the seam
      curve[i][a] = curve[i - 1][a] + std::remainder(curve[i][a] - curve[i - 1][a], 360);
    }
  }
}

} // namespace cudaflow
