#pragma once

#include "Analyses/Seeds.h"
#include "Bridge/ArrayExport.h"
#include "Bridge/Failure.h"
#include "Bridge/Geometry.h"
#include "Bridge/InputGrids.h"
#include "Field/Ranges.h"
#include "Update.h"

#include <vtkPoints.h>
#include <vtkPolyData.h>

namespace cudaflow {

/// Gives the output the points that `place(context, grids)` returns, and no cells. Under MPI, rank
/// 0 gets them all.
template <class Place>
void PlaceSeeds(Update& update, const Place& place) {
  if (update.InputData() == nullptr) { // ParaView makes a tracer's seed types before its input
    return;
  }
  Context host(nullptr, bridge::ProgressOf(update.Algorithm), &update.Ranks);
  HostArray seeds =
      place(host, bridge::InputGrids(update.InputData(), update.Ranks, {bridge::MeshUse::Always}));
  MeasureRangesOnHost(host, seeds);
  if (update.Ranks.Rank() == 0) {
    vtkPolyData::GetData(update.Output)->SetPoints(bridge::ExportPoints(std::move(seeds)));
  }
}

} // namespace cudaflow
