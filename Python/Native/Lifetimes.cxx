#include "Lifetimes.h"

#include <cstdlib>
#include <map>
#include <mutex>
#include <vector>

namespace cudaflow::python {
namespace {

struct Registry {
  struct Original {
    vtkSmartPointer<vtkObject> Object;
    std::int64_t Version = 0;
  };

  static Registry& Get() {
    static auto* registry = new Registry; // never destroyed: arrays may outlive static destructors
    return *registry;
  }

  std::recursive_mutex Mutex; // to drop one thing may release another
  std::map<Token, Original> Originals;
  std::multimap<const void*, vtkSmartPointer<vtkDataArray>> Lent;
  std::vector<Token> Released;
};

struct Release {
  void operator()(const void* /*nothing*/) const {
    const std::lock_guard lock(Registry::Get().Mutex);
    Registry::Get().Released.push_back(Number);
  }

  Token Number;
};

} // namespace

std::shared_ptr<const void> Borrow(Token token) {
  return {nullptr, Release{token}};
}

Token TokenOf(const std::shared_ptr<const void>& owner) {
  const Release* release = std::get_deleter<Release>(owner);
  return release != nullptr ? release->Number : 0;
}

vtkSmartPointer<vtkObject> OriginalFor(Token token, std::int64_t version) {
  const std::lock_guard lock(Registry::Get().Mutex);
  Registry::Original& original = Registry::Get().Originals[token];
  if (original.Object == nullptr) {
    original.Object = vtkSmartPointer<vtkObject>::New();
  } else if (original.Version != version) {
    original.Object->Modified();
  }
  original.Version = version;
  return original.Object;
}

void Forget(Token token) {
  const std::lock_guard lock(Registry::Get().Mutex);
  const auto dropped = Registry::Get().Originals.extract(token);
}

Token NextReleased() {
  const std::lock_guard lock(Registry::Get().Mutex);
  std::vector<Token>& released = Registry::Get().Released;
  if (released.empty()) {
    return 0;
  }
  const Token token = released.back();
  released.pop_back();
  return token;
}

void Lend(vtkDataArray* array, Token token, std::int64_t version) {
  const std::lock_guard lock(Registry::Get().Mutex);
  Registry::Get().Lent.emplace(array->GetVoidPointer(0), array);
  Registry::Get().Originals[token] = {array, version};
}

void Free(void* memory) {
  const std::lock_guard lock(Registry::Get().Mutex);
  if (const auto dropped = Registry::Get().Lent.extract(memory); !dropped) {
    std::free(memory);
  }
}

} // namespace cudaflow::python
