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

std::array<std::vector<double>, 3> AxesOfGlobe(const bridge::Geography& geography,
                                               vtkInformation* input) {
  const int* whole = input->Get(vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT());
  std::array<std::vector<double>, 3> axes;
  for (std::size_t a = 0; a < 3; ++a) {
    const int cells = whole != nullptr && whole[2 * a] == 0 ? whole[2 * a + 1] : -1;
    axes[a] =
        cells == 0 || geography.Axes[a] == nullptr ? std::vector{0.0} : geography.Axes[a]->Values;
    if (Max(1, cells) != static_cast<int>(axes[a].size()) || cells < 0) {
      throw Error("This globe is not the whole of its file, so its longitudes and latitudes are "
                  "unknown. Turn off the reader's Spherical Coordinates.");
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
  std::vector<vtkDataSet*> blocks =
      vtkCompositeDataSet::GetDataSets<vtkDataSet>(update.InputData());
  blocks.erase(std::remove_if(blocks.begin(), blocks.end(),
                              [](vtkDataSet* block) { return block->GetNumberOfPoints() <= 0; }),
               blocks.end());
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
  if (Found.NeedsWarning) {
    update.Warn(
        "The axes look like longitude and latitude, but the data does not say both that they "
        "are in degrees and that the vectors are speeds, so they are taken as Cartesian. Set "
        "Coordinates to Geographic, or to Cartesian to silence this.");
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
    const bridge::Geography geography(
        block, bridge::ReadNetCdfVariables(bridge::ProducerOf(update.Input())),
        NamesOfVectors(block, vectors));
    if (system.IsCurved() || (geography.SaysDegrees() && geography.SaysSpeed())) {
      system = geography.System(properties.PlanetRadius);
      FindGlobe(update, block, geography, use, found);
      seconds = seconds == 0 && use == Use::InTime ? SecondsOf(geography, update.Input()) : seconds;
    } else {
      found.NeedsWarning = geography.LooksGeographic();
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
  found.Form = geography.HasAxesInDegrees() && bridge::IsGlobeOfCells(block) ? Globe::OfCells
               : bridge::IsGlobeOfPoints(block)                              ? Globe::OfPoints
                                                                             : Globe::None;
  const Vec3d first = bridge::PointOf(block, 0);
  if (found.Form == Globe::None) {
    found.West = first[0];
    ScaleLengths(found.System, use == Use::Solver ? found.System.Radius : 1 / Degree);
    return;
  }
  if (use == Use::Solver) {
    throw Error(
        "This filter needs the file's own grid. Turn off the reader's Spherical Coordinates.");
  }
  if (found.Form == Globe::OfCells) {
    Axes = AxesOfGlobe(geography, update.Input());
  }
  found.West = found.Form == Globe::OfCells ? Axes[0].front() : bridge::GeographicOf(first)[0];
  const Vec<double, 2> radii = bridge::RadiiOf(block, geography.Axes[2]);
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
    if (choice.IsGlobe()) {
      flat = choice.Found.Form == Globe::OfCells ? bridge::GridOfGlobe(block, choice.Axes)
                                                 : bridge::MeshOfGlobe(block);
    }
    return bridge::WithoutJumps(flat, choice.Found.West);
  };
}

ArrayView CoordinateChoice::OnGrid(const ArrayView& points, const Grid& grid,
                                   bridge::ArrayImporter& importer) const {
  const CoordinateSystem& system = System();
  const int azimuth = system.AzimuthAxis();
  if (!system.IsCurved() || (!IsGlobe() && grid.Axes[azimuth].IsPeriodic())) {
    return points;
  }
  const ArrayView given = importer.OnHost(points);
  const Box box = grid.Bounds();
  const Vec3d middle = 0.5 * (box.Low + box.High);
  const vtkNew<vtkDoubleArray> moved;
  moved->SetNumberOfComponents(3);
  moved->SetNumberOfTuples(points.Tuples);
  for (Index i = 0; i < points.Tuples; ++i) {
    Vec3d point = given.Values.Load<3>(3 * i);
    if (IsGlobe()) {
      point = bridge::GeographicOf(point);
      point[2] =
          system.ShownRise == 0 ? middle[2] : (point[2] - system.ShownRadius) / system.ShownRise;
    }
    if (point[azimuth] < box.Low[azimuth] || point[azimuth] > box.High[azimuth]) {
      point[azimuth] +=
          system.FullTurn() * std::round((middle[azimuth] - point[azimuth]) / system.FullTurn());
    }
    moved->SetTypedTuple(i, point.Values);
  }
  return importer.Hold(moved);
}

} // namespace cudaflow
