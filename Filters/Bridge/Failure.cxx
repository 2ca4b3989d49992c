#include "Bridge/Failure.h"

#include "Base/Error.h"
#include "Runtime/HostPool.h"

#include <vtkAlgorithm.h>

namespace cudaflow::bridge {

Context::ProgressCallback ProgressOf(vtkAlgorithm* algorithm) {
  return [algorithm](double fraction) {
    algorithm->UpdateProgress(fraction);
    return !algorithm->CheckAbort();
  };
}

std::string FailureOf(const std::function<void()>& work) {
  try {
    work();
    return {};
  } catch (const Aborted&) {
    return {};
  } catch (const GpuError& error) {
    return Concat(error.what(), " Set Device to Auto or CPU to run without the GPU.");
  } catch (const std::bad_alloc&) {
    host_pool::Trim(0);
    return "The system ran out of memory. Ask for a smaller output, or close other data sets.";
  } catch (const std::exception& error) {
    host_pool::Trim(0); // it may have run out of memory, of which ParaView now needs some
    return error.what();
  }
}

} // namespace cudaflow::bridge
