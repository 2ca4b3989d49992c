#include "Bridge/MpiBackend.h"

#if VTK_MODULE_ENABLE_VTK_ParallelMPI
#include <vtkMPIController.h>

#include <list>
#include <map>

namespace cudaflow::bridge {
namespace {

/// A message goes as its size, or -1 for none, and then in parts that MPI's int can count.
class MpiBackend final : public CommunicatorBackend {
public:
  explicit MpiBackend(vtkMPIController* controller) : Controller(controller) {}

  ~MpiBackend() override {
    for (PendingSend& send : Pending) {
      send.Request.Wait();
    }
  }

  int Rank() const override { return Controller->GetLocalProcessId(); }
  int Size() const override { return Controller->GetNumberOfProcesses(); }

  void AllGather(const void* mine, void* all, std::size_t bytes) override {
    Controller->AllGather(static_cast<const char*>(mine), static_cast<char*>(all),
                          static_cast<vtkIdType>(bytes));
    FreeFinishedSends();
  }

  void Send(int to, std::optional<Message> message) override {
    const Message size(std::vector{message ? static_cast<Index>(message->Bytes()) : -1});
    for (const Message& data : {size, message.value_or(Message())}) {
      for (std::size_t done = 0; done < data.Bytes(); done += GiB) {
        PendingSend& send = Pending.emplace_back();
        send.Data = data;
        Controller->NoBlockSend(data.As<const char>() + done,
                                static_cast<int>(Min(GiB, data.Bytes() - done)), to, Tag,
                                send.Request);
      }
    }
  }

  std::optional<Message> Receive(int from) override {
    if (Announced.count(from) == 0) {
      Controller->Receive(reinterpret_cast<char*>(&Announced[from]), sizeof(Index), from, Tag);
    }
    const Index bytes = Announced[from];
    const Message message(Max<Index>(0, bytes)); // if this throws, the next call tries again
    Announced.erase(from);
    for (std::size_t done = 0; done < message.Bytes(); done += GiB) {
      Controller->Receive(message.As<char>() + done, Min(GiB, message.Bytes() - done), from, Tag);
    }
    FreeFinishedSends();
    return bytes >= 0 ? std::optional(message) : std::nullopt;
  }

private:
  static constexpr int Tag = 23767; // any that ParaView does not use

  struct PendingSend {
    Message Data;
    vtkMPICommunicator::Request Request;
  };

  void FreeFinishedSends() {
    while (!Pending.empty() && Pending.front().Request.Test() != 0) {
      Pending.pop_front();
    }
  }

  vtkMPIController* Controller;
  std::list<PendingSend> Pending;
  std::map<int, Index> Announced;
};

} // namespace

std::unique_ptr<CommunicatorBackend> GlobalBackend() {
  auto* mpi = vtkMPIController::SafeDownCast(vtkMultiProcessController::GetGlobalController());
  return mpi != nullptr && mpi->GetNumberOfProcesses() > 1 ? std::make_unique<MpiBackend>(mpi)
                                                           : nullptr;
}

} // namespace cudaflow::bridge
#else
std::unique_ptr<cudaflow::CommunicatorBackend> cudaflow::bridge::GlobalBackend() {
  return nullptr;
}
#endif
