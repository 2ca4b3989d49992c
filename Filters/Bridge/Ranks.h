#pragma once

#include "Bridge/MpiBackend.h"
#include "Partition/ArrayExtent.h"
#include "Runtime/Communicator.h"

#include <memory>

class vtkAlgorithm;
class vtkImageData;
class vtkInformation;

namespace cudaflow::bridge {

/// Whether this output is asked for one of several pieces.
bool IsSplit(vtkInformation* output);
/// The global backend, if each rank is asked for its own piece of this output. Otherwise null.
std::unique_ptr<CommunicatorBackend> BackendFor(vtkInformation* output);

/// Passes a request for data on to an algorithm's inputs, on all ranks. VTK would skip the
/// algorithm on a rank where that fails, and leave the others waiting for it. So this throws on
/// all.
void UpdateInputsCollectively(vtkAlgorithm* algorithm, vtkInformation* request, Communicator& comm);

/// For RequestUpdateExtent: asks for the ghost levels with which a piece is read in place.
void RequestHalo(vtkInformation* input);
/// For the RequestUpdateExtent of an algorithm whose first input is a flow, and any others seeds.
void RequestFlowAndSeeds(vtkAlgorithm* algorithm);

/// Gives a new image its extent: all that was announced, or this rank's piece with its ghost cells.
void SetExtentOfPiece(vtkInformation* output, vtkImageData* image);

struct SampleCounts {
  void Merge(const SampleCounts& other) { *this = {Points + other.Points, Valid + other.Valid}; }

  Index Points = 0;
  Index Valid = 0;
};
/// Of all the pieces that SetExtentOfPiece made, by their vtkValidPointMask. Shared points count
/// once.
SampleCounts CountAllPieces(vtkInformation* output, vtkImageData* image, Communicator& comm);

/// Tells VTK that the pieces cover the whole extent. It would otherwise run the algorithm again at
/// the next update, and only on the ranks that hold less.
void MarkAsWhole(vtkInformation* output);

} // namespace cudaflow::bridge
