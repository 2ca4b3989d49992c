/**
 * @class   vtkCudaFlowRepresentation
 * @brief   show a vector field as moving particles with fading trails
 *
 * The particles' paths are traced once for each input. A frame only chooses the part of each that
 * shows, so it updates no pipeline and sends no data.
 */

#pragma once

#include "vtkCudaLinesRepresentation.h"

#include <vtkNew.h>

#include <string>

class vtkPVTrivialProducer;

class VTKCUDAFLOWREPRESENTATIONS_EXPORT vtkCudaFlowRepresentation
    : public vtkCudaLinesRepresentation {
public:
  static vtkCudaFlowRepresentation* New();
  vtkTypeMacro(vtkCudaFlowRepresentation, vtkCudaLinesRepresentation);

  void SetVectors(int index, int port, int connection, int association, const char* name);
  void SetNumberOfParticles(int count);
  /// As a share of a particle's life.
  void SetTrailLength(double share);
  /// At 1, a particle lives for four seconds of the clock on the wall. At 0, only Phase moves it.
  void SetSpeed(double speed) { this->Speed = speed; }
  /// The particles go through one life as this rises by 1.
  void SetPhase(double phase) { this->Phase = phase; }

  /// The lines are no cells of the input, so they cannot be selected.
  void SetPickable(int /*pickable*/) override { this->Superclass::SetPickable(0); }

  int ProcessViewRequest(vtkInformationRequestKey* request, vtkInformation* input,
                         vtkInformation* output) override;

  using Superclass::GetInternalOutputPort;
  vtkAlgorithmOutput* GetInternalOutputPort(int port, int connection) override;

protected:
  vtkCudaFlowRepresentation();
  ~vtkCudaFlowRepresentation() override;

  int RequestData(vtkInformation* request, vtkInformationVector** inputs,
                  vtkInformationVector* outputs) override;
  /// VTK aborts if it is to share out no points at all.
  bool NeedsOrderedCompositing() override { return this->HasLines; }

private:
  vtkCudaFlowRepresentation(const vtkCudaFlowRepresentation&) = delete;
  void operator=(const vtkCudaFlowRepresentation&) = delete;

  vtkNew<vtkPVTrivialProducer> Lines;
  std::string Vectors;
  int Association = 0;
  int NumberOfParticles = 1;
  bool HasLines = false;
  double Speed = 0;
  double Phase = 0;
};
