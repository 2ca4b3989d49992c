/**
 * @class   vtkCudaGridFilter
 * @brief   base of the filters that read an image or a rectilinear grid
 *
 * The grid may come whole, as the blocks of a composite, or in pieces on MPI ranks.
 *
 * Filters that need a vector field take it from SetInputArrayToProcess. Index VECTORS names an
 * array of 3 or 2 components; by default the active vectors are used. COMPONENT_X, _Y and _Z name
 * scalar arrays instead; one that is left out is 0. Index MASK names an optional mask.
 */

#pragma once

#include "vtkCudaAlgorithm.h"

#include <vector> // for std::vector

class vtkDataSet;

namespace cudaflow {
struct Fluid;
struct Grid;
struct MaskRule;
namespace bridge {
struct ChosenVectors;
struct Grids;
struct JoinCache;
} // namespace bridge
} // namespace cudaflow

class VTKCUDAFLOWFILTERS_EXPORT vtkCudaGridFilter : public vtkCudaAlgorithm {
public:
  vtkTypeMacro(vtkCudaGridFilter, vtkCudaAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum Boundaries { OPEN = 0, PERIODIC = 1, PERIODIC_WITH_REPEATED_END = 2, CLAMP = 3, WALL = 4 };
  enum InputArrays { VECTORS = 0, COMPONENT_X = 1, COMPONENT_Y = 2, COMPONENT_Z = 3, MASK = 4 };

  ///@{
  /// What lies beyond the ends of each of the grid's axes; OPEN by default. CLAMP is for the
  /// resampling filters and WALL for the solvers.
  vtkSetClampMacro(BoundaryX, int, OPEN, WALL);
  vtkGetMacro(BoundaryX, int);
  vtkSetClampMacro(BoundaryY, int, OPEN, WALL);
  vtkGetMacro(BoundaryY, int);
  vtkSetClampMacro(BoundaryZ, int, OPEN, WALL);
  vtkGetMacro(BoundaryZ, int);
  ///@}

  ///@{
  /// Mask values above this mark data, and all others mark none; 0.5 by default.
  vtkSetMacro(MaskThreshold, double);
  vtkGetMacro(MaskThreshold, double);
  ///@}

  ///@{
  /// Whether it is the other way round, as for flags that mark the bad; off by default.
  vtkSetMacro(InvertMask, bool);
  vtkGetMacro(InvertMask, bool);
  vtkBooleanMacro(InvertMask, bool);
  ///@}

  ///@{
  /// The values that stand for missing data, as NaN always does. Automatic, the default, takes
  /// those that a NetCDF file upstream declares, and those that cannot be a velocity, such as 1e20.
  void SetMissingValue(double value);
  void AddMissingValue(double value);
  void SetMissingValueToAutomatic();
  void SetMissingValueToNone();
  ///@}

protected:
  vtkCudaGridFilter();
  ~vtkCudaGridFilter() override;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  int RequestUpdateExtent(vtkInformation* request, vtkInformationVector** inputs,
                          vtkInformationVector* outputs) override;

  /// For RequestDataObject: gives the output the type of the first input.
  static int CreateOutputLikeInput(vtkInformationVector** inputs, vtkInformationVector* outputs);

  /// For RequestInformation: the output is a new image with this many points along each axis.
  static void AnnounceImage(vtkInformation* outInfo, const int points[3]);

#ifndef __VTK_WRAP__
  /// What is on this input, ready for the Importer. Throws if it has anything but grids.
  cudaflow::bridge::Grids GridsOn(vtkInformationVector* input);

  /// Makes `importer` ready for the arrays of `grids`, which have come from this input.
  void FindFillValues(vtkInformation* input, const cudaflow::bridge::Grids& grids,
                      cudaflow::bridge::ArrayImporter& importer, bool isSeries);

  cudaflow::MaskRule InMask() const;

  /// `extraBoundary` is the one of CLAMP and WALL that the filter takes, or OPEN for neither.
  cudaflow::Grid GridOf(vtkDataSet* data, Boundaries extraBoundary) const;

  /// On cells, a periodic axis of `grid` is set to repeat its end: its last point closes the
  /// period.
  cudaflow::bridge::ChosenVectors FindVectors(vtkDataSet* data, cudaflow::Grid& grid,
                                              cudaflow::bridge::ArrayImporter& importer);

  /// The grid, which may have walls, with its vectors and its mask. A fluid at rest has no vectors,
  /// and lies where its mask does.
  cudaflow::Fluid FluidOf(vtkDataSet* data, cudaflow::bridge::ArrayImporter& importer,
                          bool atRest = false);

  void WarnOfUnsupportedArrays(const std::string& names);
#endif

private:
  vtkCudaGridFilter(const vtkCudaGridFilter&) = delete;
  void operator=(const vtkCudaGridFilter&) = delete;

  int BoundaryX = OPEN;
  int BoundaryY = OPEN;
  int BoundaryZ = OPEN;
  double MaskThreshold = 0.5;
  bool InvertMask = false;
  std::vector<double> MissingValues;
  std::unique_ptr<cudaflow::bridge::JoinCache> Joined;
};
