#pragma once

#include "Bridge/Mirror.h"

#include <vtkCallbackCommand.h>
#include <vtkNew.h>
#include <vtkObject.h>

#include <map>
#include <mutex>

namespace cudaflow::bridge {

/// Keeps a T for each of some VTK objects, until that is deleted.
template <class T>
class ObjectTable {
public:
  /// Returns `use(the object's T)`, which no other thread has meanwhile.
  template <class Use>
  static auto With(vtkObject* object, const Use& use) {
    object = OriginalOf(object);
    const std::lock_guard lock(Instance().Mutex);
    const auto [entry, isNew] = Instance().Entries.try_emplace(object);
    if (isNew) {
      const vtkNew<vtkCallbackCommand> command;
      command->SetCallback(OnDelete);
      object->AddObserver(vtkCommand::DeleteEvent, command);
    }
    return use(entry->second);
  }

private:
  static ObjectTable& Instance() {
    static auto* table = new ObjectTable; // never destroyed: objects may outlive static destructors
    return *table;
  }

  static void OnDelete(vtkObject* object, unsigned long /*event*/, void* /*client*/,
                       void* /*call*/) {
    const std::lock_guard lock(Instance().Mutex);
    Instance().Entries.erase(object);
  }

  std::mutex Mutex;
  std::map<const vtkObject*, T> Entries;
};

} // namespace cudaflow::bridge
