#pragma once

#include "Field/Conversions.h"
#include "Field/Fingerprint.h"

#include <vtkDataArray.h>
#include <vtkSmartPointer.h>
#include <vtkWeakPointer.h>

#include <list>

namespace cudaflow::bridge {

/// What is known of an array, until it is modified.
struct ArrayFacts {
  std::optional<Fingerprint> Bytes;
  std::optional<ValueSummary> Values;
  /// Whether each value is known to be above the one before.
  bool Rises = false;
};

ArrayFacts FactsOf(vtkDataArray* array);

/// Adds to the facts. They go when the array is deleted, and so do its GPU copies.
void Remember(vtkDataArray* array, const ArrayFacts& facts = {});

/// Looks through an update's input arrays for two things that VTK does not announce: values that a
/// script has written without calling Modified(), and huge ones, which may be fill values.
///
/// That takes as long as a quick update, so at first it runs beside the update, which takes it that
/// there is neither. If there is, the update must run again.
class ArrayMonitor {
public:
  /// With `waits`, arrays are looked through before they are used.
  void BeginUpdate(bool waits);

  /// Returns whether any of the arrays is known to have huge values.
  bool Watch(const std::vector<vtkDataArray*>& arrays);

  /// Says that the update may read copies of its arrays. If it does not, no write can be missed.
  void ExpectCopies();

  /// Returns whether the update was misled. Arrays that have been written to are marked as
  /// modified.
  bool EndUpdate();

private:
  struct Scan {
    explicit Scan(vtkDataArray* array);

    vtkSmartPointer<vtkDataArray> Array;
    vtkMTimeType Time;
    BackgroundFingerprint Work;
  };

  void FinishOldest();

  bool Waits = false;
  bool MayReadCopies = false;
  bool WasMisled = false;
  /// Seen before, and scanned again only for ExpectCopies.
  std::vector<vtkWeakPointer<vtkDataArray>> Known;
  std::list<Scan> Scans;
};

} // namespace cudaflow::bridge
