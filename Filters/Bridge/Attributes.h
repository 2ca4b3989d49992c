#pragma once

#include "Bridge/ArrayImport.h"
#include "Sampling/FieldSampler.h"

class vtkDataSet;
class vtkDataSetAttributes;

namespace cudaflow::bridge {

/// Input arrays that are to be sampled at the points of an output.
class SampledArrays {
public:
  struct Entry {
    vtkDataArray* Array;
    Centring At;
    /// Bit i is set if the array is the input's active attribute of type i.
    unsigned Roles = 0;
    Interpolation Method = Interpolation::Linear;
    double Fill = 0;
    std::optional<ScalarType> OutputType{};
  };

  /// Adds every array that has a meaning between points: no ids, ghost flags or text. An array
  /// with the name of one already added is left out.
  void AddAll(vtkDataSet* data, Centring centring);
  void Remove(const char* name);
  void SortByName();

  std::vector<SampleRequest> Requests(ArrayImporter& importer) const;
  /// `results` are in the order of Requests.
  void Export(std::vector<HostArray> results, vtkDataSetAttributes* output) const;

  std::vector<Entry> Entries;
  /// The names of text and bit arrays, for a warning.
  std::string Unsupported;
};

} // namespace cudaflow::bridge
