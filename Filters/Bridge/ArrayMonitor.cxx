#include "Bridge/ArrayMonitor.h"

#include "Bridge/ArrayImport.h"
#include "Bridge/ObjectTable.h"
#include "Runtime/CpuExecutor.h"
#include "Runtime/ResidentArray.h"

#include <utility>

namespace cudaflow::bridge {
namespace {

struct KnownArray {
  KnownArray() = default;
  KnownArray(const KnownArray&) = delete;
  KnownArray& operator=(const KnownArray&) = delete;
  ~KnownArray() { device_cache::Forget(Array); }

  const vtkObject* Array = nullptr;
  vtkMTimeType Time = 0;
  ArrayFacts Facts;
};

Fingerprint ScanNow(vtkDataArray* array) {
  if (IsReadInPlace(array)) {
    Context reader = ContextFor(ViewOf(array));
    return FingerprintOf(reader, ViewOf(array));
  }
  Context host;
  const FingerprintWords ofDoubles({});
  const int components = array->GetNumberOfComponents();
  return CpuExecutor{host}(array->GetNumberOfValues(), [&](Index i) {
    const double value = array->GetComponent(i / components, static_cast<int>(i % components));
    std::uint64_t word = 0;
    std::memcpy(&word, &value, sizeof(word));
    return ofDoubles.Of(word, i);
  });
}

/// Whether it is so quickly read, or so likely to have fill values, that an update should wait for
/// it.
bool IsWorthWaitingFor(vtkDataArray* array) {
  constexpr Index glances = 256;
  const ArrayView view = IsReadInPlace(array) ? ViewOf(array) : ArrayView{};
  if (view.OnGpu || view.Bytes() < 256 * KiB) {
    return true;
  }
  const Index stride = array->GetNumberOfValues() / glances - 1;
  bool seesHuge = false;
  for (Index i = FactsOf(array).Bytes ? glances : 0; i < glances; ++i) {
    seesHuge = seesHuge || std::abs(view.Values[i * stride]) >= Huge;
  }
  return seesHuge;
}

/// Returns whether this is news that could change a result.
bool TakeNote(vtkDataArray* array, const Fingerprint& found) {
  const std::optional<Fingerprint> earlier = FactsOf(array).Bytes;
  const bool wasWritten = earlier && earlier->Checksum != found.Checksum;
  if (wasWritten) {
    OriginalOf(array)->Modified();
  }
  Remember(array, {found, {}});
  return wasWritten || (!earlier && found.HasHugeValues());
}

} // namespace

ArrayFacts FactsOf(vtkDataArray* array) {
  return ObjectTable<KnownArray>::With(array, [&](const KnownArray& known) {
    return known.Time == VersionOf(array) ? known.Facts : ArrayFacts{};
  });
}

void Remember(vtkDataArray* array, const ArrayFacts& facts) {
  vtkObject* original = OriginalOf(array);
  ObjectTable<KnownArray>::With(array, [&](KnownArray& known) {
    known.Array = original;
    const vtkMTimeType version = original->GetMTime();
    const bool isCurrent = std::exchange(known.Time, version) == version;
    const ArrayFacts old = isCurrent ? known.Facts : ArrayFacts{};
    known.Facts = {facts.Bytes ? facts.Bytes : old.Bytes, facts.Values ? facts.Values : old.Values,
                   facts.Rises || old.Rises};
  });
}

ArrayMonitor::Scan::Scan(vtkDataArray* array)
    : Array(array), Time(VersionOf(array)), Work(ViewOf(array)) {}

void ArrayMonitor::BeginUpdate(bool waits) {
  Waits = waits;
  MayReadCopies = WasMisled = false;
}

bool ArrayMonitor::Watch(const std::vector<vtkDataArray*>& arrays) {
  bool hasHugeValues = false;
  for (vtkDataArray* array : arrays) {
    if (Waits || IsWorthWaitingFor(array)) {
      TakeNote(array, ScanNow(array));
    } else if (MayReadCopies || !FactsOf(array).Bytes) {
      Scans.emplace_back(array);
    } else {
      Known.emplace_back(array);
    }
    hasHugeValues = hasHugeValues || FactsOf(array).Bytes.value_or(Fingerprint{}).HasHugeValues();
  }
  // A series must not be kept alive, so only its last two steps may still be under way.
  while (Scans.size() > 2 * arrays.size()) {
    FinishOldest();
  }
  return hasHugeValues;
}

void ArrayMonitor::ExpectCopies() {
  MayReadCopies = true;
  for (vtkDataArray* array : std::exchange(Known, {})) {
    if (array != nullptr) {
      Scans.emplace_back(array);
    }
  }
}

void ArrayMonitor::FinishOldest() {
  Scan& scan = Scans.front();
  const Fingerprint found = scan.Work.Wait();
  const bool isCurrent = VersionOf(scan.Array) == scan.Time;
  WasMisled = (isCurrent ? TakeNote(scan.Array, found) : found.HasHugeValues()) || WasMisled;
  Scans.pop_front();
}

bool ArrayMonitor::EndUpdate() {
  Known.clear();
  while (!Scans.empty()) {
    FinishOldest();
  }
  return WasMisled;
}

} // namespace cudaflow::bridge
