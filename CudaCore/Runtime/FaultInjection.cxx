#include "Runtime/FaultInjection.h"

#include <atomic>

namespace cudaflow::fault_injection {
namespace {

std::atomic<Fault> Planned{Fault::None};
std::atomic<std::int64_t> CallsLeft{0};

} // namespace

void FailAfter(int calls, Fault fault) {
  CallsLeft = calls;
  Planned = fault;
}

Fault Next() {
  return Planned != Fault::None && CallsLeft-- <= 0 ? Planned.load() : Fault::None;
}

} // namespace cudaflow::fault_injection
