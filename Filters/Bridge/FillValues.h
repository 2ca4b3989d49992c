#pragma once

#include "Bridge/ArrayImport.h"
#include "Bridge/ArrayMonitor.h"
#include "Bridge/InputGrids.h"

#include <set>

class vtkAlgorithm;

namespace cudaflow::bridge {

/// Among a filter's missing values, stands for those that it finds itself.
constexpr double AutomaticFillValue = 1e299;

struct FillValueSearch {
  /// Gives the input.
  vtkAlgorithm* Producer;
  std::vector<double> MissingValues{AutomaticFillValue};
  /// The names of the scalar arrays that are chosen as components of the velocity.
  std::set<std::string> Components{};
  /// In a series an array must keep its type, whether or not this step has fill values.
  bool IsSeries = false;
};

/// Has the monitor watch the input's arrays, and the importer read their fill values as NaN.
/// Returns those values. All ranks call this, and find the same. docs/filters.md gives the rules.
std::set<double> FindFillValues(const InputGrids& input, const FillValueSearch& search,
                                Communicator& comm, ArrayMonitor& monitor, ArrayImporter& importer);

} // namespace cudaflow::bridge
