#pragma once

#include <vtkObject.h>
#include <vtkSmartPointer.h>

#include <memory>

namespace cudaflow::bridge {

/// Part of a VTK object whose memory is not its own: it is another VTK's, NumPy's or the GPU's.
struct Mirror {
  virtual ~Mirror() = default;

  /// Keeps that memory alive.
  std::shared_ptr<const void> Owner;
  bool OnGpu = false;
  /// Mirrors are made anew for each update. Unless null, this lasts as long as what they mirror,
  /// and is modified with it.
  vtkSmartPointer<vtkObject> Original;
};

/// The object under which facts and copies are kept.
inline vtkObject* OriginalOf(vtkObject* object) {
  const auto* mirror = dynamic_cast<const Mirror*>(object);
  return mirror != nullptr && mirror->Original != nullptr ? mirror->Original.Get() : object;
}

inline vtkMTimeType VersionOf(vtkObject* object) {
  return OriginalOf(object)->GetMTime();
}

inline bool IsOnGpu(vtkObject* array) {
  const auto* mirror = dynamic_cast<const Mirror*>(array);
  return mirror != nullptr && mirror->OnGpu;
}

} // namespace cudaflow::bridge
