#pragma once

#include <vtkAOSDataArrayTemplate.h>
#include <vtkSmartPointer.h>

#include <array>
#include <cstdint>

class vtkMapper;
class vtkPolyData;

namespace cudaflow {

/// The array that a mapper colours some lines by.
struct ColorArray {
  ColorArray(vtkMapper* mapper, vtkPolyData* lines);

  /// Whether there is none, or WriteColors can read it.
  bool IsPlain() const;

  vtkAbstractArray* Values = nullptr;
  /// As vtkAbstractMapper has it: 0 on points, 1 on cells, 2 in the field data.
  int Place = 0;
};

/// Polylines as OpenGL's line strips, which have a vertex for each id of the connectivity.
class LineVertices {
public:
  explicit LineVertices(vtkPolyData* lines);

  vtkIdType Count() const { return Ids->GetNumberOfValues(); }
  /// The first vertex of a line. After the last line it is Count.
  vtkIdType Start(vtkIdType line) const { return Offsets->GetPointer(0)[line]; }

  /// Relative to a point, so that floats hold them however far they are from the origin.
  void WritePositions(const std::array<double, 3>& centre, std::array<float, 3>* vertices) const;
  void WriteColors(vtkMapper* mapper, const ColorArray& array, std::uint32_t* vertices) const;
  void WritePairs(const char* pointArray, std::array<float, 2>* vertices) const;

private:
  template <class T, class Value>
  void Gather(T* vertices, const Value& atPoint) const;

  vtkPolyData* Lines;
  vtkSmartPointer<vtkAOSDataArrayTemplate<vtkIdType>> Offsets;
  vtkSmartPointer<vtkAOSDataArrayTemplate<vtkIdType>> Ids;
};

} // namespace cudaflow
