#pragma once

#include "Runtime/Communicator.h"

namespace cudaflow::bridge {

/// The MPI ranks of VTK's global controller. Null if there is only one.
std::unique_ptr<CommunicatorBackend> GlobalBackend();

} // namespace cudaflow::bridge
