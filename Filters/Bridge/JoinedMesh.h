#pragma once

#include "Bridge/ArrayImport.h"
#include "Field/ResidentField.h"
#include "Runtime/Communicator.h"

class vtkDataSet;
class vtkObject;

namespace cudaflow::bridge {

/// The blocks of all ranks as one explicit mesh, which each rank gets whole. While some input still
/// has such a mesh, it is found again by its checksum, even from new copies of the arrays.
class JoinedMesh {
public:
  /// All ranks call this. Only cells of the highest dimension take part, or with `onSurface` those
  /// of two, and it takes the blocks that have none out of `own`. Throws Error if there are none.
  JoinedMesh(std::vector<vtkDataSet*>& own, bool onSurface, Communicator& comm);

  /// Keeps the mesh until this input is deleted, or gives another.
  void KeepFor(vtkObject* input) const;

  /// All ranks call this, with the blanking and the fields of each of their blocks.
  DataSet Join(const std::vector<Field>& models, const std::vector<DataSet>& pieces,
               ArrayImporter& importer) const;

  std::shared_ptr<const ExplicitMesh> Explicit;
  /// VTK's names for the types of cell that are cut into triangles or tetrahedra.
  std::string Subdivided;
  bool SubdividesCurvedCells = false;

private:
  bool OnSurface;
  Communicator& Comm;
};

} // namespace cudaflow::bridge
