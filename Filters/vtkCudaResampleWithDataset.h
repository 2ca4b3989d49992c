/**
 * @class   vtkCudaResampleWithDataset
 * @brief   sample a grid at the points of any data set, as vtkResampleWithDataSet does
 *
 * The input is the destination, whose structure the output keeps; it may be a composite. The
 * source is the grid that holds the arrays.
 */

#pragma once

#include "vtkCudaResampler.h"

class VTKCUDAFLOWFILTERS_EXPORT vtkCudaResampleWithDataset : public vtkCudaResampler {
public:
  static vtkCudaResampleWithDataset* New();
  vtkTypeMacro(vtkCudaResampleWithDataset, vtkCudaResampler);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  void SetSourceConnection(vtkAlgorithmOutput* source);
  void SetSourceData(vtkDataObject* source);

  ///@{
  /// Whether the active scalars are categories, which take the nearest point's value.
  vtkSetMacro(CategoricalData, bool);
  vtkGetMacro(CategoricalData, bool);
  vtkBooleanMacro(CategoricalData, bool);
  ///@}

  ///@{
  /// Whether to keep the destination's own arrays. A sampled array wins a clash of names.
  vtkSetMacro(PassPointArrays, bool);
  vtkGetMacro(PassPointArrays, bool);
  vtkBooleanMacro(PassPointArrays, bool);
  vtkSetMacro(PassCellArrays, bool);
  vtkGetMacro(PassCellArrays, bool);
  vtkBooleanMacro(PassCellArrays, bool);
  vtkSetMacro(PassFieldArrays, bool);
  vtkGetMacro(PassFieldArrays, bool);
  vtkBooleanMacro(PassFieldArrays, bool);
  ///@}

  ///@{
  /// Whether float and double arrays hold NaN, rather than FillValue, where there is no data.
  vtkSetMacro(PassPartialArrays, bool);
  vtkGetMacro(PassPartialArrays, bool);
  vtkBooleanMacro(PassPartialArrays, bool);
  ///@}

  ///@{
  /// How far outside the source a point may lie: a thousandth of a cell's diagonal with
  /// ComputeTolerance (the default), and otherwise Tolerance.
  vtkSetMacro(ComputeTolerance, bool);
  vtkGetMacro(ComputeTolerance, bool);
  vtkBooleanMacro(ComputeTolerance, bool);
  vtkSetMacro(Tolerance, double);
  vtkGetMacro(Tolerance, double);
  ///@}

  ///@{
  /// Whether to hide the points that have no data, and their cells.
  vtkSetMacro(MarkBlankPointsAndCells, bool);
  vtkGetMacro(MarkBlankPointsAndCells, bool);
  vtkBooleanMacro(MarkBlankPointsAndCells, bool);
  ///@}

protected:
  vtkCudaResampleWithDataset();
  ~vtkCudaResampleWithDataset() override = default;

  int RequestDataObject(vtkInformation* request, vtkInformationVector** inputs,
                        vtkInformationVector* outputs) override;
  int RequestInformation(vtkInformation* request, vtkInformationVector** inputs,
                         vtkInformationVector* outputs) override;
  int RequestUpdateExtent(vtkInformation* request, vtkInformationVector** inputs,
                          vtkInformationVector* outputs) override;
  void Execute(vtkInformationVector** inputs, vtkInformation* outInfo) override;

private:
  vtkCudaResampleWithDataset(const vtkCudaResampleWithDataset&) = delete;
  void operator=(const vtkCudaResampleWithDataset&) = delete;

  void PassDestination(vtkDataSet* destination, vtkDataSet* output);

  bool CategoricalData = false;
  bool PassPointArrays = false;
  bool PassCellArrays = false;
  bool PassFieldArrays = true;
  bool PassPartialArrays = false;
  bool ComputeTolerance = true;
  double Tolerance = 2.2204460492503131e-16;
  bool MarkBlankPointsAndCells = false;
};
