#include "Bridge/Geography.h"

#include "Bridge/Geometry.h"
#include "Bridge/Globe.h"
#include "Bridge/VtkModules.h"

#include <vtkDataSet.h>
#include <vtkFieldData.h>
#include <vtkStringArray.h>
#include <vtksys/SystemTools.hxx>

namespace cudaflow::bridge {
namespace {

// The air's, half-way up the troposphere. They serve only where a level is drawn or measured.
constexpr double MetresPerPascal = 0.15;
constexpr double SurfacePressure = 101325;

bool Contains(const std::string& text, const char* part) {
  return vtksys::SystemTools::LowerCase(text).find(part) != std::string::npos;
}

/// `direction` is 'e' or 'n'.
bool IsInDegrees(const NetCdfVariable& axis, char direction) {
  const std::string units = axis.Text("units");
  // The axes of a rotated pole are in plain degrees too, and their components go with them.
  const char* word = direction == 'e' ? "lon" : "lat";
  return units::AreDegreesTowards(units, direction) ||
         (Contains(units, "deg") && Contains(axis.Name + axis.Text("standard_name"), word));
}

} // namespace

Geography::Geography(vtkDataSet* data, vtkAlgorithm* producer, std::array<std::string, 3> vectors)
    : Data(data), File(ReadNetCdfVariables(producer)), Vectors(std::move(vectors)) {
  FindAxes();
  const auto fileHas = [&](char direction) {
    return std::any_of(File.begin(), File.end(), [&](const NetCdfVariable& variable) {
      return variable.Values.empty() && IsInDegrees(variable, direction);
    });
  };
  const bool isFromDegrees = HasAxesInDegrees() || (!IsGrid(data) && fileHas('e') && fileHas('n'));
  if (isFromDegrees && ReadsOntoGlobe(producer)) {
    HasDegrees = OnGlobe = !IsGrid(data); // an image of a globe has lost its axes
  } else if (isFromDegrees) {
    const Box box = BoundsOf(data);
    HasOtherLevels = HasLevels() && !IsOnLevels();
    HasDegrees =
        IsWithinAxes() && box.Low[1] >= -90.001 && box.High[1] <= 90.001 && !HasOtherLevels;
  } else {
    HasDegrees = units::AreDegreesTowards(Attribute("x", "units"), 'e') &&
                 units::AreDegreesTowards(Attribute("y", "units"), 'n');
    OnGlobe = !HasDegrees && LiesOnShells(data);
  }
}

bool Geography::HasLevels() const {
  if (Axes[2] != nullptr) {
    return Axes[2]->Values.size() > 1 && !units::SecondsIn(Axes[2]->Text("units")) &&
           !Contains(Axes[2]->Name, "time");
  }
  if (!OnGlobe) {
    return BoundsOf(Data).Sides()[2] > 0;
  }
  const double last = Norm(PointOf(Data, Data->GetNumberOfPoints() - 1));
  return std::abs(Norm(PointOf(Data, 0)) - last) > 0.01 * last; // cuts sag below a shell
}

/// A Transform that flattens the levels gives a structured grid.
bool Geography::IsOnLevels() const {
  if (Axes[2] == nullptr) {
    return true;
  }
  const std::vector<double>& levels = Axes[2]->Values;
  const Box box = BoundsOf(Data);
  const auto [low, high] = std::minmax_element(levels.begin(), levels.end());
  const double slack = 1e-5 * (*high - *low);
  const auto isLevel = [&](double z) {
    return std::any_of(levels.begin(), levels.end(),
                       [&](double level) { return std::abs(level - z) <= slack; });
  };
  return box.Sides()[2] == 0 || (Data->IsA("vtkStructuredGrid") != 0
                                     ? isLevel(box.Low[2]) && isLevel(box.High[2])
                                     : box.Low[2] >= *low - slack && box.High[2] <= *high + slack);
}

bool Geography::HasVectorsOnCells() const {
  return std::all_of(Vectors.begin(), Vectors.end(), [&](const std::string& name) {
    return name.empty() ||
           Data->GetAttributesAsFieldData(vtkDataObject::CELL)->HasArray(name.c_str()) != 0;
  });
}

bool Geography::HasDoubtfulUnits() const {
  if (HasOtherLevels || SaysSpeed()) {
    return HasOtherLevels && !Vectors[2].empty();
  }
  const std::string own = Attribute(Vectors[0], "units");
  if (!own.empty()) { // a magnetic field has a unit too, and needs none
    return Contains(own, "/") || Contains(own, "-1") || Contains(own, "per");
  }
  const std::optional<units::Level> level = units::LevelIn(AxisAttribute(2, "units"));
  return std::any_of(File.begin(), File.end(), [&](const NetCdfVariable& variable) {
    const std::optional<units::Rate> rate = units::RateIn(variable.Text("units"));
    return rate &&
           (rate->Change.IsPressure ? level && HasLevels() && level->Size != rate->Change.Size
                                    : rate->Change.Size != rate->Seconds);
  });
}

bool Geography::HasAxesInDegrees() const {
  return Axes[0] != nullptr && Axes[1] != nullptr && IsInDegrees(*Axes[0], 'e') &&
         IsInDegrees(*Axes[1], 'n');
}

const NetCdfVariable* Geography::Find(const std::string& name) const {
  const auto found = std::find_if(File.begin(), File.end(),
                                  [&](const NetCdfVariable& one) { return one.Name == name; });
  return found != File.end() ? &*found : nullptr;
}

/// Those of the vectors, or of any array of the file's if a Calculator has made the vectors.
void Geography::FindAxes() {
  const NetCdfVariable* model = Find(Vectors[0]);
  for (const NetCdfVariable& variable : File) {
    for (const int kind : {vtkDataObject::POINT, vtkDataObject::CELL}) {
      if (model == nullptr &&
          Data->GetAttributesAsFieldData(kind)->HasArray(variable.Name.c_str()) != 0) {
        model = &variable;
      }
    }
  }
  const std::size_t rank = model != nullptr ? model->Dimensions.size() : 0;
  for (std::size_t a = 0; a < Min<std::size_t>(3, rank); ++a) {
    const NetCdfVariable* axis = Find(model->Dimensions[rank - 1 - a]);
    Axes[a] = axis != nullptr && !axis->Values.empty() ? axis : nullptr;
  }
}

/// A Transform or a map projection may have moved the data since.
bool Geography::IsWithinAxes() const {
  const Box box = BoundsOf(Data);
  for (int a = 0; a < 2 && Axes[a] != nullptr; ++a) {
    const auto [low, high] = std::minmax_element(Axes[a]->Values.begin(), Axes[a]->Values.end());
    const double slack = a == 0 ? 360 : 1e-3;
    if (!(box.Low[a] >= *low - slack && box.High[a] <= *high + slack)) {
      return false;
    }
  }
  return true;
}

std::string Geography::Attribute(const std::string& name, const std::string& attribute) const {
  auto* text = vtkStringArray::SafeDownCast(
      Data->GetFieldData()->GetAbstractArray(Concat(name, '_', attribute).c_str()));
  if (text != nullptr && text->GetNumberOfValues() > 0) {
    return text->GetValue(0);
  }
  const NetCdfVariable* variable = Find(name);
  return variable != nullptr ? variable->Text(attribute) : "";
}

std::string Geography::AxisAttribute(int a, const std::string& attribute) const {
  return Axes[a] != nullptr ? Axes[a]->Text(attribute)
                            : Attribute(std::string(1, "xyz"[a]), attribute);
}

bool Geography::SaysSpeed() const {
  const std::optional<units::Rate> rate =
      units::RateIn(Attribute(Vectors[Vectors[0].empty() ? 1 : 0], "units"));
  return rate && !rate->Change.IsPressure;
}

bool Geography::LooksGeographic() const {
  if (Contains(Attribute(Vectors[0], "units"), "deg")) { // it has been converted already
    return false;
  }
  const auto isNamed = [&](int a, const char* word) {
    const std::string name = Axes[a] != nullptr ? Axes[a]->Name : AxisAttribute(a, "name");
    return Contains(name + AxisAttribute(a, "standard_name"), word);
  };
  const Box box = IsGrid(Data) ? BoundsOf(Data) : Box(); // a mesh's would take a pass over it
  const bool isGlobal = box.Sides()[0] >= 340 && box.Sides()[0] <= 360 && box.Low[1] >= -90 &&
                        box.Low[1] <= -75 && box.High[1] >= 75 && box.High[1] <= 90;
  return HasDegrees || isGlobal || (isNamed(0, "lat") && isNamed(1, "lon")) || HasOtherLevels ||
         (isNamed(0, "lon") && isNamed(1, "lat") && IsWithinAxes());
}

std::optional<double> Geography::SecondsPerTimeUnit() const {
  const std::optional<double> own = units::SecondsIn(Attribute("time", "units"));
  return own || Axes[2] == nullptr ? own : units::SecondsIn(Axes[2]->Text("units"));
}

CoordinateSystem Geography::System(double planetRadius) const {
  CoordinateSystem system;
  system.Kind = Coordinates::Geographic;
  system.Radius = system.ShownRadius = planetRadius;
  const std::optional<units::Level> level = units::LevelIn(AxisAttribute(2, "units"));
  const std::string positive = AxisAttribute(2, "positive");
  const bool isPressure = level && level->IsPressure;
  const bool isDown = isPressure || Contains(positive, "down") ||
                      (positive.empty() && Axes[2] != nullptr && Contains(Axes[2]->Name, "depth") &&
                       Axes[2]->Values.back() > 0);
  system.Rise = system.ShownRise =
      (isDown ? -1 : 1) * (level ? level->Size : 1) * (isPressure ? MetresPerPascal : 1);
  system.ShownRadius += isPressure ? MetresPerPascal * SurfacePressure : 0;

  const std::optional<units::Rate> along = units::RateIn(Attribute(Vectors[0], "units"));
  for (int a = 0; a < 2; ++a) {
    std::optional<units::Rate> rate = units::RateIn(Attribute(Vectors[a], "units"));
    rate = rate ? rate : along;
    system.SpeedScale[a] = rate ? rate->Change.Size / rate->Seconds : 1;
  }
  // The vertical velocity is in the levels' unit, unless it says otherwise. One array has one unit,
  // which can hold for its third component only if that is a length too.
  const std::string units = Attribute(Vectors[2], "units");
  const std::optional<units::Rate> rate = units::RateIn(units);
  const bool fits = rate && level && rate->Change.IsPressure == isPressure;
  if (rate && !fits && HasLevels() && Vectors[2] != Vectors[0] &&
      !AxisAttribute(2, "units").empty()) {
    throw Error('"', Vectors[2], "\" is in ", units, ", but the levels are in ",
                AxisAttribute(2, "units"),
                ". Convert it to their unit for each second, or leave out Component Z.");
  }
  const bool opposes =
      isDown && !isPressure && Contains(Attribute(Vectors[2], "standard_name"), "upward");
  system.SpeedScale[2] = (opposes ? -1 : 1) * std::abs(system.Rise) *
                         (fits ? rate->Change.Size / level->Size : 1) / (rate ? rate->Seconds : 1);
  return system;
}

} // namespace cudaflow::bridge
