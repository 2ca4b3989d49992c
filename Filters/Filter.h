#pragma once

#include "Update.h"

#include <vtkIndent.h>

namespace cudaflow {

/// What is written by hand for each vtkCuda class, whose MakeFilter gives it the properties.
class Filter {
public:
  virtual ~Filter() = default;

  /// Called when anything here or upstream has changed, and not for a new time. It must not throw:
  /// Execute reports bad settings.
  virtual void RequestInformation(const Request& /*request*/) {}
  /// By now each input has been asked for its whole extent.
  virtual void RequestUpdateExtent(const Request& /*request*/) {}
  /// Fills the output, or throws Error. It is called again if the ArrayMonitor finds it misled.
  virtual void Execute(Update& update) = 0;
  /// Drops what is kept from one frame of an animation to the next.
  virtual void Forget() {}
};

/// For PrintSelf.
template <class T>
void PrintProperty(std::ostream& out, vtkIndent indent, const char* name, const T& value) {
  out << indent << name << ':';
  if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
    out << ' ' << value;
  } else {
    for (const auto& item : value) {
      out << ' ' << item;
    }
  }
  out << '\n';
}

} // namespace cudaflow
