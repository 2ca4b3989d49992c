#pragma once

#include "Bridge/Selection.h"
#include "Sampling/Sample.h"

#include <vtkDataArray.h>

#include <string_view>

class vtkDataSet;
class vtkDataSetAttributes;

namespace cudaflow::bridge {

/// Empty if it has none.
std::string_view NameOf(vtkAbstractArray* array);
/// Bit i is set if the array is the active attribute of type i.
unsigned RolesOf(vtkDataSetAttributes* attributes, vtkAbstractArray* array);
void SetRoles(vtkDataSetAttributes* attributes, int index, unsigned roles);

/// Input arrays that are to be sampled at the points of an output.
class SampledArrays {
public:
  struct Entry {
    vtkDataArray* Array;
    Association At;
    /// As RolesOf.
    unsigned Roles = 0;
    SampleRequest Request{};
  };

  /// Adds every array that has a meaning between points: no ids, ghost flags or text. An array
  /// with the name of one already added is left out.
  /// With any `names`, only those are added.
  void AddAll(vtkDataSet* data, Association association,
              const std::vector<std::string>& names = {});
  bool Has(std::string_view name) const;
  void Remove(const char* name);
  void SortByName();
  void InterpolateBy(Interpolation method);
  /// For a series. From the first step this takes the names and the roles, and none of the values.
  /// Throws Error if a later step has other arrays.
  void Follow(const SampledArrays& step);

  /// Appends them to some fields.
  std::vector<Field> Import(ArrayImporter& importer, std::vector<Field> fields = {}) const;
  std::vector<SampleRequest> Requests() const;
  /// `results` are as SampledTypes lists them.
  void Export(std::vector<HostArray> results, vtkDataSetAttributes* output) const;

  std::vector<Entry> Entries;
  /// Names the text arrays, which are left out. Empty if there are none.
  std::string Warning() const;

private:
  std::string Unsupported;
  std::vector<vtkSmartPointer<vtkDataArray>> Models;
};

/// As stock does: every point array, and vectors from cells in double. Separate components are
/// carried wherever they lie.
SampledArrays ArraysAlongLines(vtkDataSet* input, const ChosenVectors& chosen,
                               Interpolation method);

} // namespace cudaflow::bridge
