#include "Bridge/Failure.h"

#include "Base/Error.h"
#include "Runtime/HostPool.h"

#include <vtkAlgorithm.h>
#include <vtkCallbackCommand.h>
#include <vtkExecutive.h>
#include <vtkInformation.h>
#include <vtkInformationExecutivePortKey.h>
#include <vtkInformationExecutivePortVectorKey.h>
#include <vtkNew.h>
#include <vtkStreamingDemandDrivenPipeline.h>

namespace cudaflow::bridge {
namespace {

bool WasAborted(vtkInformation* input, bool updated) {
  if (input->Get(vtkAlgorithm::ABORTED()) != 0) {
    return true;
  }
  // On several ranks our filters stop the request after an abort, and VTK then passes no mark on.
  vtkAlgorithm* producer = ProducerOf(input);
  for (int port = 0; !updated && port < producer->GetNumberOfInputPorts(); ++port) {
    for (int i = 0; i < producer->GetNumberOfInputConnections(port); ++i) {
      if (WasAborted(producer->GetInputInformation(port, i), false)) {
        return true;
      }
    }
  }
  return false;
}

} // namespace

vtkAlgorithm* ProducerOf(vtkInformation* input) {
  return vtkExecutive::PRODUCER()->GetExecutive(input)->GetAlgorithm();
}

Progress::Callback ProgressOf(vtkAlgorithm* algorithm) {
  return [algorithm](double fraction) {
    algorithm->UpdateProgress(fraction);
    return !algorithm->CheckAbort();
  };
}

std::string FailureOf(const std::function<void()>& work, unsigned long* code) {
  unsigned long unused = 0;
  unsigned long& cause = code != nullptr ? *code : unused;
  cause = vtkErrorCode::NoError;
  try {
    work();
    return {};
  } catch (const Aborted&) {
    return {};
  } catch (const GpuError& error) {
    cause = dynamic_cast<const GpuOutOfMemory*>(&error) != nullptr ? OutOfMemory : GpuFailure;
    return Concat(error.what(), " Set Device to Auto or CPU to run without the GPU.");
  } catch (const std::bad_alloc&) {
    cause = OutOfMemory;
    host_pool::Trim(0);
    return OutOfHostMemory;
  } catch (const std::exception& error) {
    cause = BadInput;
    host_pool::Trim(0); // it may have run out of memory, of which ParaView now needs some
    return error.what();
  }
}

void RequireUpdated(vtkInformation* input, bool updated, const char* failure) {
  if (WasAborted(input, updated)) {
    throw Aborted();
  }
  if (!updated) {
    throw Error(failure);
  }
}

void ForgetRequestedExtents(vtkInformation* output) {
  output->Remove(vtkStreamingDemandDrivenPipeline::COMBINED_UPDATE_EXTENT());
  vtkExecutive** consumers = vtkExecutive::CONSUMERS()->GetExecutives(output);
  for (int i = 0; i < vtkExecutive::CONSUMERS()->Length(output); ++i) {
    for (int port = 0; port < consumers[i]->GetNumberOfOutputPorts(); ++port) {
      ForgetRequestedExtents(consumers[i]->GetOutputInformation(port));
    }
  }
}

void SilenceNextError(vtkObject* object) {
  const vtkNew<vtkCallbackCommand> listener; // an error that has one is not printed
  listener->SetClientData(listener);
  listener->SetCallback([](vtkObject* caller, unsigned long /*event*/, void* self, void* /*text*/) {
    caller->RemoveObserver(static_cast<vtkCallbackCommand*>(self));
  });
  object->AddObserver(vtkCommand::ErrorEvent, listener);
}

} // namespace cudaflow::bridge
