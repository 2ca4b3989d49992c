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

} // namespace cudaflow::bridge
