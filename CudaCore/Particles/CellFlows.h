#pragma once

#include "Field/CellFlow.h"
#include "Particles/Observer.h"

// The flow of a launch on an explicit mesh.
namespace cudaflow {

inline CellFlow<1> SteadyCellFlow(const AdvanceLaunch& launch) {
  const ResidentData& data = *launch.Slices[0];
  return {{data.Space.ExplicitView()}, {data.Fields[0].OnCells()}, launch.Clamps()};
}

inline CellFlow<2> UnsteadyCellFlow(const AdvanceLaunch& launch) {
  const ResidentData& earlier = *launch.Slices[0];
  const ResidentData& later = *launch.Slices[1];
  return {{earlier.Space.ExplicitView(&later.Space), later.Space.ExplicitView()},
          {earlier.Fields[0].OnCells(), later.Fields[0].OnCells()},
          launch.Clamps(),
          earlier.Space.HasCellsOf(later.Space),
          std::get<TimeSteps>(launch.Field.Rules).Blend};
}

} // namespace cudaflow
