/**
 * @class   vtkCudaPathlines
 * @brief   follow particles through an unsteady flow
 *
 * The source gives the seeds, as they are at StartTime. Pathlines cover the whole time and do not
 * change with the animation. Particles and streaklines are shown at the requested time, and a later
 * frame goes on from the last one.
 */

#pragma once

#include "vtkCudaUnsteadyFilter.h"

#include <limits> // for std::numeric_limits

class vtkPolyData;

class VTKCUDAFLOWFILTERS_EXPORT vtkCudaPathlines : public vtkCudaUnsteadyFilter {
public:
  static vtkCudaPathlines* New();
  vtkTypeMacro(vtkCudaPathlines, vtkCudaUnsteadyFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum OutputTypes { PATHLINES = 0, PARTICLES = 1, STREAKLINES = 2 };

  void SetSourceConnection(vtkAlgorithmOutput* seeds);
  void SetSourceData(vtkDataObject* seeds);
  vtkPolyData* GetOutput();

  ///@{
  /// PATHLINES by default.
  vtkSetClampMacro(OutputType, int, PATHLINES, STREAKLINES);
  vtkGetMacro(OutputType, int);
  ///@}

  ///@{
  /// An end before the start goes backward. NaN, the default, stands for that end of
  /// InputTimeRange.
  vtkSetMacro(StartTime, double);
  vtkGetMacro(StartTime, double);
  vtkSetMacro(EndTime, double);
  vtkGetMacro(EndTime, double);
  ///@}

  /// The input's first and last time, or 0 and 1 if it is steady. Known after UpdateInformation.
  vtkGetVector2Macro(InputTimeRange, double);

  ///@{
  /// The time between the releases of streaklines. With 0, the default, there is one at each of the
  /// input's steps, or a hundred in a steady flow.
  vtkSetMacro(ReleaseInterval, double);
  vtkGetMacro(ReleaseInterval, double);
  ///@}

  ///@{
  /// Whether particles are brought back into a periodic grid, and lines broken there; on by
  /// default.
  vtkSetMacro(WrapPeriodicLines, bool);
  vtkGetMacro(WrapPeriodicLines, bool);
  vtkBooleanMacro(WrapPeriodicLines, bool);
  ///@}

protected:
  vtkCudaPathlines();
  ~vtkCudaPathlines() override;

  int FillOutputPortInformation(int port, vtkInformation* info) override;
  int RequestInformation(vtkInformation* request, vtkInformationVector** inputs,
                         vtkInformationVector* outputs) override;
  void Execute(vtkInformationVector** inputs, vtkInformation* outInfo) override;
  void Forget() override;

private:
  vtkCudaPathlines(const vtkCudaPathlines&) = delete;
  void operator=(const vtkCudaPathlines&) = delete;

  double Start() const;
  double End() const;

  int OutputType = PATHLINES;
  double StartTime = std::numeric_limits<double>::quiet_NaN();
  double EndTime = std::numeric_limits<double>::quiet_NaN();
  double InputTimeRange[2] = {0, 1};
  double ReleaseInterval = 0;
  bool WrapPeriodicLines = true;

  struct Animation;
  std::unique_ptr<Animation> LastFrame;
};
