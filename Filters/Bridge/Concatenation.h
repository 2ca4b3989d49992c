#pragma once

#include "Runtime/Array.h"
#include "Runtime/Communicator.h"

#include <functional>

namespace cudaflow::bridge {

/// The place of one block's tuples in an array over all blocks.
struct BlockRange {
  int Rank;
  /// Among its rank's blocks.
  int Number;
  Index Count;
};

/// What a block gives to such an array.
struct BlockValues {
  /// Empty for zeros.
  ArrayView Array;
  /// Unless null, the tuple to take for each place.
  const int* Tuples = nullptr;
  /// Unless 0, bytes that have any of these bits give 1, and the others 0.
  std::uint8_t Bits = 0;
};

/// All ranks call this, and get the whole array. Values of another type are converted.
HostArray Concatenate(Communicator& comm, const std::vector<BlockRange>& ranges,
                      const ArrayType& type,
                      const std::function<BlockValues(int number)>& valuesOf);

} // namespace cudaflow::bridge
