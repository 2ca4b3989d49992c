#pragma once

#include "Mesh/Mesh.h"
#include "Runtime/Communicator.h"

#include <vtkSmartPointer.h>
#include <vtkType.h>

#include <array>
#include <map>
#include <string>

class vtkDataArray;

namespace cudaflow::bridge {

bool IsReadInPlace(vtkDataArray* array);

/// A view of an array that IsReadInPlace. Its GPU copies go when the array does.
ArrayView ViewOf(vtkDataArray* array);

/// One component of an array; all zeros if the array is null.
struct Column {
  vtkDataArray* Array = nullptr;
  int Component = 0;
};

/// Gives the core views of a filter's input arrays. Most are read in place. The others are
/// converted, and the copy is kept while its source is unchanged, so it stays on the GPU too.
class ArrayImporter {
public:
  /// With NaN for its FillValues.
  ArrayView View(vtkDataArray* array);
  ArrayView ViewAsIs(vtkDataArray* array);
  /// Three columns as one array of vectors. At least one must have an array. One of three
  /// components fills them all, and is not copied.
  ArrayView Interleave(const std::array<Column, 3>& columns);
  /// Flags what `already` flags, and what the mask leaves out.
  BlankFlags BlankOutside(const ArrayView& mask, const MaskRule& rule, const BlankFlags& already);
  /// What all ranks `join` of some arrays. A rank's `version` changes whenever its own do.
  ArrayView Joined(std::uint64_t version, Communicator& comm,
                   const std::function<HostArray()>& join);

  /// The view itself, or a copy of it if it is on the GPU.
  ArrayView OnHost(const ArrayView& view);

  /// Keeps a temporary alive until the end of the update.
  ArrayView Hold(vtkDataArray* temporary);

  bool HasCopies() const { return !Copies.empty(); }

  /// Drops the copies that this update did not use.
  void EndUpdate();

  /// What stands for missing data in the arrays of each name, during this update.
  std::map<std::string, std::vector<double>> FillValues;

private:
  /// No two states of any arrays share a modification time.
  using Sources = std::vector<std::pair<vtkMTimeType, int>>;

  struct Copy {
    vtkSmartPointer<vtkDataArray> Array;
    bool Used;
  };

  template <class Convert>
  ArrayView Converted(const Sources& sources, const Convert& convert);

  std::multimap<Sources, Copy> Copies;
};

} // namespace cudaflow::bridge
