/**
 * @class   vtkCudaTransportFilter
 * @brief   base of the filters that carry values through time on their input's grid
 *
 * They offer frames to the pipeline as time steps. The state stays on its device, so a later frame
 * goes on from the last one, and an earlier frame starts again. Steps end on every frame, so a
 * frame is the same however it was reached. Values outside the MASK are solid.
 *
 * SetInputArrayToProcess with index SOURCE names the concentration of a source of shape ARRAY.
 */

#pragma once

#include "vtkCudaGridFilter.h"

#include <vector> // for std::vector

namespace cudaflow {
class SemiLagrangianAdvector;
struct TransportOptions;
} // namespace cudaflow

class VTKCUDAFLOWFILTERS_EXPORT vtkCudaTransportFilter : public vtkCudaGridFilter {
public:
  vtkTypeMacro(vtkCudaTransportFilter, vtkCudaGridFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum Schemes { SEMI_LAGRANGIAN = 0, MACCORMACK = 1 };
  enum SourceShapes { NONE = 0, AUTOMATIC = 1, SPHERE = 2, ARRAY = 3 };
  enum SourceArray { SOURCE = 5 };

  ///@{
  /// MACCORMACK (the default) is second order, and SEMI_LAGRANGIAN first. Neither makes new
  /// extrema.
  vtkSetClampMacro(Scheme, int, SEMI_LAGRANGIAN, MACCORMACK);
  vtkGetMacro(Scheme, int);
  ///@}

  ///@{
  /// Where dye or smoke is released. AUTOMATIC, the default, is a small ball.
  vtkSetClampMacro(SourceShape, int, NONE, ARRAY);
  vtkGetMacro(SourceShape, int);
  vtkSetVector3Macro(SourceCenter, double);
  vtkGetVector3Macro(SourceCenter, double);
  vtkSetMacro(SourceRadius, double);
  vtkGetMacro(SourceRadius, double);
  ///@}

  ///@{
  /// Whether the source keeps its concentration up (the default), or only sets it at the start.
  vtkSetMacro(ContinuousSource, bool);
  vtkGetMacro(ContinuousSource, bool);
  vtkBooleanMacro(ContinuousSource, bool);
  ///@}

  ///@{
  /// What is carried fades as exp(-Decay t); 0 by default.
  vtkSetMacro(Decay, double);
  vtkGetMacro(Decay, double);
  ///@}

  ///@{
  /// In length squared over time; 0 by default.
  vtkSetMacro(Diffusivity, double);
  vtkGetMacro(Diffusivity, double);
  ///@}

  ///@{
  /// The longest step. With 0, the default, the fastest point of the flow crosses one cell in one.
  vtkSetMacro(TimeStep, double);
  vtkGetMacro(TimeStep, double);
  ///@}

protected:
  vtkCudaTransportFilter();
  ~vtkCudaTransportFilter() override;

  int RequestDataObject(vtkInformation* request, vtkInformationVector** inputs,
                        vtkInformationVector* outputs) override;
  int RequestInformation(vtkInformation* request, vtkInformationVector** inputs,
                         vtkInformationVector* outputs) override;
  void Execute(vtkInformationVector** inputs, vtkInformation* outInfo) override;

#ifndef __VTK_WRAP__
  /// The frames' rising times. Throws Error if the settings give none.
  virtual std::vector<double> FrameTimes(vtkInformation* input) = 0;
  /// Reads the input for the first frame, and forecasts the whole animation.
  virtual cudaflow::CostEstimate Prepare(vtkInformation* input,
                                         const std::vector<double>& times) = 0;
  /// Makes the state of the first frame, from what Prepare has read.
  virtual void Start(cudaflow::Context& context) = 0;
  virtual void GoTo(cudaflow::Context& context, vtkInformation* input, double time) = 0;
  /// `input` is at the time that the pipeline asked for.
  virtual void Export(cudaflow::Context& context, vtkDataSet* input, vtkDataObject* output) = 0;
  /// Subclasses also free their state, and what Prepare has read.
  void Forget() override;

  /// `count` even times from `start` to `end`.
  static std::vector<double> EvenTimes(double start, double end, int count);
  cudaflow::TransportOptions OptionsFor(vtkDataSet* data, const cudaflow::Fluid& fluid,
                                        cudaflow::bridge::ArrayImporter& importer);
  void WarnOfIdleness(const cudaflow::Fluid& fluid,
                      const cudaflow::SemiLagrangianAdvector& advector);
#endif

private:
  vtkCudaTransportFilter(const vtkCudaTransportFilter&) = delete;
  void operator=(const vtkCudaTransportFilter&) = delete;

  int Scheme = MACCORMACK;
  int SourceShape = AUTOMATIC;
  double SourceCenter[3] = {0, 0, 0};
  double SourceRadius = 1;
  bool ContinuousSource = true;
  double Decay = 0;
  double Diffusivity = 0;
  double TimeStep = 0;

  struct Animation;
  std::unique_ptr<Animation> Playing;
};
