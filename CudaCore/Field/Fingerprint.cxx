#include "Field/Fingerprint.h"

#include "Runtime/Buffer.h"
#include "Runtime/Launch.h"

namespace cudaflow {
namespace {

constexpr Index WordsPerRun = 64;
constexpr Index RunsPerTask = 512;

Index WordsIn(const ArrayView& array) {
  return static_cast<Index>(array.Bytes() / sizeof(std::uint64_t));
}

/// Of the bytes after the last whole word.
Fingerprint OfRest(Context& context, const ArrayView& resident) {
  std::uint64_t word = 0;
  const std::size_t bytes = resident.Bytes() % sizeof(word);
  CopyToHost(context, &word, resident.Values.As<char>() + resident.Bytes() - bytes, bytes);
  return FingerprintWords(resident).Of(word, WordsIn(resident));
}

/// One core reads memory a third faster if it asks for the next page ahead of time.
struct FingerprintRun {
  Fingerprint operator()(Index run) const {
    const Index first = run * WordsPerRun;
    for (Index ahead = first + 512; ahead < Min(Count, first + 512 + WordsPerRun); ahead += 8) {
      __builtin_prefetch(Words.Bytes + ahead * sizeof(std::uint64_t), 0, 2);
    }
    Fingerprint sum;
    for (Index i = first; i < Min(Count, first + WordsPerRun); ++i) {
      sum.Merge(Words(i));
    }
    return sum;
  }

  FingerprintWords Words;
  Index Count;
};

/// A word full of this number.
template <class Real>
std::uint64_t WordOf(double value) {
  const std::array values{static_cast<Real>(value), static_cast<Real>(value)};
  std::uint64_t word = 0;
  std::memcpy(&word, values.data(), sizeof(word));
  return word;
}

} // namespace

FingerprintWords::FingerprintWords(const ArrayView& array) : Bytes(array.Values.As<char>()) {
  if (IsReal(array.Values.Type)) {
    const auto wordOf = array.Values.Type == ScalarType::Float32 ? WordOf<float> : WordOf<double>;
    Signs = wordOf(-0.0);
    BelowHuge = Signs - wordOf(Huge);
    BelowInfinity = Signs - wordOf(Infinity);
  }
}

Fingerprint FingerprintOf(Context& context, const ArrayView& resident) {
  Fingerprint all = Launch(context, WordsIn(resident), FingerprintWords(resident));
  all.Merge(OfRest(context, resident));
  return all;
}

BackgroundFingerprint::BackgroundFingerprint(const ArrayView& host)
    : Array(host), Parts(DivideUp(WordsIn(host), WordsPerRun * RunsPerTask)),
      Tasks(
          static_cast<Index>(Parts.size()),
          [this, body = FingerprintRun{FingerprintWords(host), WordsIn(host)}](Index task) {
            Parts[task] =
                CpuExecutor::RunPart(0, body, task * RunsPerTask, (task + 1) * RunsPerTask);
          },
          TaskGroup::Priority::WhenIdle) {}

Fingerprint BackgroundFingerprint::Wait() {
  Tasks.Wait();
  Context host;
  Fingerprint all = OfRest(host, Array);
  for (const Fingerprint& part : Parts) {
    all.Merge(part);
  }
  return all;
}

} // namespace cudaflow
