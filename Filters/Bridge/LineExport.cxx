#include "Bridge/LineExport.h"

#include "Bridge/ArrayExport.h"
#include "Bridge/ArrayMonitor.h"

#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkPolyData.h>

namespace cudaflow::bridge {

static_assert(sizeof(vtkIdType) == sizeof(Index), "CudaFlow needs a VTK with 64-bit ids");

void ExportLines(Lines lines, const SampledArrays& attributes, const char* tallyName,
                 vtkPolyData* output) {
  output->SetPoints(ExportPoints(std::move(lines.Points)));
  attributes.Export(std::move(lines.Attributes), output->GetPointData());
  for (auto& [name, array] : lines.PointArrays) {
    output->GetPointData()->AddArray(Export(std::move(array), name));
  }
  const vtkNew<vtkCellArray> cells;
  cells->SetData(Export(std::move(lines.Offsets), nullptr, VTK_ID_TYPE),
                 Export(std::move(lines.Connectivity), nullptr, VTK_ID_TYPE));
  Remember(cells->GetConnectivityArray(), {{}, {}, lines.Cells == CellKind::Polylines});
  lines.Cells == CellKind::Vertices    ? output->SetVerts(cells)
  : lines.Cells == CellKind::Triangles ? output->SetPolys(cells)
                                       : output->SetLines(cells);
  for (auto& [name, array] : lines.CellArrays) {
    output->GetCellData()->AddArray(Export(std::move(array), name));
  }

  std::vector<double> byReason(ReasonCode(ParticleState::MetMissingData) + 1);
  for (int state = 0; state < ParticleStateCount; ++state) {
    byReason[ReasonCode(static_cast<ParticleState>(state))] +=
        static_cast<double>(lines.Tally.ByState[state]);
  }
  AddFigure(output, tallyName, byReason);
  AddFigure(output, "CudaFlowSteps", {static_cast<double>(lines.Tally.Steps)});
}

} // namespace cudaflow::bridge
