#pragma once

#include "Bridge/Mirror.h"
#include "Runtime/Array.h"
#include "Runtime/CpuExecutor.h"

#include <vtkDataArray.h>

#include <algorithm>

namespace cudaflow::bridge {

/// What every RangedArray can be told and asked, whatever its value type.
class KnownRanges {
public:
  /// Call once the array is final: any later Modified() makes it scan as usual.
  void Prime(vtkDataArray* array, ArrayRanges ranges) {
    Ranges = std::move(ranges);
    PrimedAt = array->GetMTime();
    PrimedValues = array->GetNumberOfValues();
  }

  /// Null if the array has changed since it was primed.
  const ArrayRanges* Current(vtkDataArray* array) const {
    const bool current =
        array->GetMTime() == PrimedAt && array->GetNumberOfValues() == PrimedValues &&
        static_cast<int>(Ranges.Components.size()) == array->GetNumberOfComponents();
    return current ? &Ranges : nullptr;
  }

protected:
  ~KnownRanges() = default;

private:
  ArrayRanges Ranges;
  vtkMTimeType PrimedAt = 0;
  vtkIdType PrimedValues = 0;
};

/// Whether any of the flags has one of the bits.
inline bool AnyFlagged(const unsigned char* flags, Index count, unsigned char bits) {
  constexpr Index run = 64;
  const auto flaggedRun = [=](Index i) {
    unsigned char seen = 0;
    for (Index j = i * run; j < Min(count, (i + 1) * run); ++j) {
      seen |= flags[j];
    }
    return Sum<Index>{(seen & bits) != 0 ? 1 : 0};
  };
  Context host;
  return flags != nullptr && bits != 0 &&
         CpuExecutor{host}(DivideUp(count, run), flaggedRun).Value > 0;
}

/// A standard VTK array that answers range queries from figures measured while it was made.
/// ParaView otherwise scans each array four times after every update, on one thread, which takes
/// far longer than our filters do. It has no type macro, so to VTK it is a plain `Base`.
template <class Base>
class RangedArray final : public Base, public KnownRanges, public Mirror {
public:
  static RangedArray* New() {
    auto* array = new RangedArray;
    array->InitializeObjectBase();
    return array;
  }

protected:
  using Flags = const unsigned char*;

  // These two spare VTK its own cache, which takes several objects for each array.
  using Base::ComputeFiniteRange;
  using Base::ComputeRange;
  void ComputeRange(double range[2], int component, Flags ghosts, unsigned char skip) override {
    if (!One(range, component, ghosts, skip)) {
      Base::ComputeRange(range, component, ghosts, skip);
    }
  }
  void ComputeFiniteRange(double range[2], int component, Flags ghosts,
                          unsigned char skip) override {
    if (!One(range, component, ghosts, skip)) {
      Base::ComputeFiniteRange(range, component, ghosts, skip);
    }
  }

  bool ComputeScalarRange(double* ranges) override {
    return ComputeScalarRange(ranges, nullptr, 0);
  }
  bool ComputeVectorRange(double range[2]) override {
    return ComputeVectorRange(range, nullptr, 0);
  }
  bool ComputeFiniteScalarRange(double* ranges) override {
    return ComputeFiniteScalarRange(ranges, nullptr, 0);
  }
  bool ComputeFiniteVectorRange(double range[2]) override {
    return ComputeFiniteVectorRange(range, nullptr, 0);
  }

  bool ComputeScalarRange(double* ranges, Flags ghosts, unsigned char skip) override {
    return Components(ranges, ghosts, skip) || Base::ComputeScalarRange(ranges, ghosts, skip);
  }
  bool ComputeVectorRange(double range[2], Flags ghosts, unsigned char skip) override {
    return Magnitude(range, ghosts, skip) || Base::ComputeVectorRange(range, ghosts, skip);
  }
  bool ComputeFiniteScalarRange(double* ranges, Flags ghosts, unsigned char skip) override {
    return Components(ranges, ghosts, skip) || Base::ComputeFiniteScalarRange(ranges, ghosts, skip);
  }
  bool ComputeFiniteVectorRange(double range[2], Flags ghosts, unsigned char skip) override {
    return Magnitude(range, ghosts, skip) || Base::ComputeFiniteVectorRange(range, ghosts, skip);
  }

private:
  /// Empty ranges and infinities are rare, and are left to VTK's conventions.
  static bool IsPlain(const ValueRange& range) {
    return std::isfinite(range.Low) && std::isfinite(range.High);
  }

  const ArrayRanges* Usable(Flags ghosts, unsigned char skip) {
    const ArrayRanges* known = Current(this);
    return known != nullptr && !AnyFlagged(ghosts, this->GetNumberOfTuples(), skip) ? known
                                                                                    : nullptr;
  }

  /// A negative component is the magnitude, except of scalars.
  bool One(double* range, int component, Flags ghosts, unsigned char skip) {
    const int count = this->GetNumberOfComponents();
    if (component < 0 && count > 1) {
      return Magnitude(range, ghosts, skip);
    }
    const ArrayRanges* known = component < count ? Usable(ghosts, skip) : nullptr;
    const ValueRange found = known != nullptr ? known->Components[Max(0, component)] : ValueRange();
    if (IsPlain(found)) {
      range[0] = found.Low;
      range[1] = found.High;
    }
    return IsPlain(found);
  }

  bool Components(double* ranges, Flags ghosts, unsigned char skip) {
    const ArrayRanges* known = Usable(ghosts, skip);
    if (known == nullptr ||
        !std::all_of(known->Components.begin(), known->Components.end(), IsPlain)) {
      return false;
    }
    for (const ValueRange& range : known->Components) {
      *ranges++ = range.Low;
      *ranges++ = range.High;
    }
    return true;
  }

  bool Magnitude(double* range, Flags ghosts, unsigned char skip) {
    const ArrayRanges* known = Usable(ghosts, skip);
    if (known == nullptr || !IsPlain(known->SquaredMagnitude)) {
      return false;
    }
    range[0] = std::sqrt(known->SquaredMagnitude.Low);
    range[1] = std::sqrt(known->SquaredMagnitude.High);
    return true;
  }
};

} // namespace cudaflow::bridge
