#pragma once

#include <map>
#include <string>
#include <vector>

class vtkAlgorithm;

namespace cudaflow::bridge {

/// The fill values that files declare, as their reader passes them on: unpacked.
struct DeclaredFillValues {
  /// It has every variable, even those with none.
  std::map<std::string, std::vector<double>> ByVariable;
  /// Those of the real variables, from which a Calculator may have made other arrays.
  std::vector<double> OfReals;
};

/// Of the NetCDF readers among this algorithm and all that is upstream of it. They leave fill
/// values in their arrays, and pass on no word of them.
DeclaredFillValues ReadNetCdfAttributes(vtkAlgorithm* algorithm);

struct NetCdfVariable {
  /// Empty if it has no such attribute.
  std::string Text(const std::string& attribute) const {
    const auto found = Texts.find(attribute);
    return found != Texts.end() ? found->second : "";
  }

  std::string Name;
  /// The last varies fastest.
  std::vector<std::string> Dimensions;
  /// The attributes that are text, by their names in lower case.
  std::map<std::string, std::string> Texts;
  /// Only of the coordinates along a dimension.
  std::vector<double> Values;
};

/// Of the same readers, which pass on no word of the axes either.
std::vector<NetCdfVariable> ReadNetCdfVariables(vtkAlgorithm* algorithm);

} // namespace cudaflow::bridge
