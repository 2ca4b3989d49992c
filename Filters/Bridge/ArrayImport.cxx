#include "Bridge/ArrayImport.h"

#include "Bridge/ArrayExport.h"
#include "Bridge/ArrayMonitor.h"
#include "Runtime/CpuExecutor.h"

#include <vtkDataArray.h>

#include <algorithm>
#include <cstring>

namespace cudaflow::bridge {
namespace {

ScalarType TypeOf(vtkDataArray* array) {
  switch (array->GetDataType()) {
    vtkTemplateMacro(return ScalarTypeOf<VTK_TT>()); // NOLINT(bugprone-branch-clone)
  default:
    throw Error("Arrays of type ", array->GetDataTypeAsString(), " cannot be interpolated.");
  }
}

vtkSmartPointer<vtkDataArray> NewArray(int type, int components, vtkIdType tuples) {
  auto array = vtk::TakeSmartPointer(vtkDataArray::CreateDataArray(type));
  host_pool::RequireRoom(static_cast<double>(tuples) * components * array->GetDataTypeSize(),
                         "Converting an input array", "Use Extract Subset first.");
  array->SetNumberOfComponents(components);
  array->SetNumberOfTuples(tuples);
  return array;
}

/// As part of a copy's sources.
std::pair<vtkMTimeType, int> SourceOf(double number, int role) {
  vtkMTimeType bits = 0;
  std::memcpy(&bits, &number, sizeof(number));
  return {bits, role};
}

} // namespace

bool IsReadInPlace(vtkDataArray* array) {
  return array->HasStandardMemoryLayout() && array->GetDataType() != VTK_BIT;
}

bool IsFillValue(double value, double fill) {
  // Unpacking may round in another way than ours did, and a float cannot hold 1e20.
  return std::abs(value - fill) <= 1e-15 * std::abs(fill) ||
         (std::abs(fill) <= std::numeric_limits<float>::max() && value == static_cast<float>(fill));
}

ArrayView ViewOf(vtkDataArray* array) {
  Remember(array);
  return {{array->GetVoidPointer(0), TypeOf(array)},
          array->GetNumberOfComponents(),
          array->GetNumberOfTuples(),
          {static_cast<vtkObject*>(array), array->GetMTime()}};
}

template <class Convert>
ArrayView ArrayImporter::Converted(const Sources& sources, const Convert& convert) {
  auto copy = Copies.find(sources);
  if (copy == Copies.end()) {
    copy = Copies.emplace(sources, Copy{convert(), true});
  }
  copy->second.Used = true;
  return ViewOf(copy->second.Array);
}

ArrayView ArrayImporter::View(vtkDataArray* array) {
  const ArrayView raw = ViewAsIs(array);
  const auto named =
      array->GetName() != nullptr ? FillValues.find(array->GetName()) : FillValues.end();
  if (named == FillValues.end()) {
    return raw;
  }
  const std::vector<double>& fills = named->second;
  Sources sources{{raw.Identity.Version, 0}};
  for (const double fill : fills) {
    sources.push_back(SourceOf(fill, -3));
  }
  return Converted(sources, [&] {
    const bool fitsFloat = RealTypeHolding(raw.Values.Type) == ScalarType::Float32;
    auto copy = NewArray(fitsFloat ? VTK_FLOAT : VTK_DOUBLE, raw.Components, raw.Tuples);
    const AnyOutput output{copy->GetVoidPointer(0), TypeOf(copy)};
    Context host;
    CpuExecutor{host}(raw.Tuples, [&](Index tuple) {
      const Index first = tuple * raw.Components;
      const Index end = first + raw.Components;
      bool isZero = true; // true vectors often have one component that is 0
      for (Index i = first; i < end; ++i) {
        isZero = isZero && raw.Values[i] == 0;
      }
      for (Index i = first; i < end; ++i) {
        const double value = raw.Values[i];
        const bool isFill = (value != 0 || isZero) &&
                            std::any_of(fills.begin(), fills.end(),
                                        [&](double fill) { return IsFillValue(value, fill); });
        output.Store<1>(i, {isFill ? NaN : value});
      }
    });
    return copy;
  });
}

ArrayView ArrayImporter::ViewAsIs(vtkDataArray* array) {
  if (IsReadInPlace(array)) {
    return ViewOf(array);
  }
  const bool isBits = array->GetDataType() == VTK_BIT;
  return Converted({{array->GetMTime(), 0}}, [&] {
    auto copy = NewArray(isBits ? VTK_UNSIGNED_CHAR : array->GetDataType(),
                         array->GetNumberOfComponents(), array->GetNumberOfTuples());
    if (isBits) {
      copy->DeepCopy(array);
    } else {
      copy->InsertTuples(0, array->GetNumberOfTuples(), 0, array);
    }
    return copy;
  });
}

ArrayView ArrayImporter::Interleave(const std::array<Column, 3>& columns) {
  if (columns[0].Array != nullptr && columns[0].Array->GetNumberOfComponents() == 3) {
    return View(columns[0].Array);
  }
  Sources sources;
  std::array<ArrayView, 3> views;
  for (int c = 0; c < 3; ++c) {
    views[c] = columns[c].Array != nullptr ? View(columns[c].Array) : ArrayView{};
    sources.emplace_back(views[c].Identity.Version, columns[c].Component);
  }
  return Converted(sources, [&] {
    Index tuples = std::numeric_limits<Index>::max();
    bool fitsFloat = true;
    for (int c = 0; c < 3; ++c) {
      if (columns[c].Array != nullptr) {
        tuples = Min(tuples, views[c].Tuples);
        fitsFloat = fitsFloat && RealTypeHolding(views[c].Values.Type) == ScalarType::Float32;
      }
    }
    auto vectors = NewArray(fitsFloat ? VTK_FLOAT : VTK_DOUBLE, 3, tuples);
    const AnyOutput output{vectors->GetVoidPointer(0), TypeOf(vectors)};
    Context host;
    CpuExecutor{host}(tuples, [&](Index i) {
      output.Store(3 * i, MakeVec<3>([&](int c) {
                     const ArrayView& view = views[c];
                     return view.Tuples > 0
                                ? view.Values[i * view.Components + columns[c].Component]
                                : 0;
                   }));
    });
    return vectors;
  });
}

BlankFlags ArrayImporter::BlankOutside(const ArrayView& mask, const MaskRule& rule,
                                       const BlankFlags& already) {
  const Sources sources{{mask.Identity.Version, 0},
                        {already.Flags.Identity.Version, already.Bits},
                        SourceOf(rule.Threshold, rule.IsInverted ? -2 : -1)};
  const auto convert = [&] {
    auto flags = NewArray(VTK_UNSIGNED_CHAR, 1, mask.Tuples);
    auto* blank = static_cast<std::uint8_t*>(flags->GetVoidPointer(0));
    const auto* old = already.Flags.Values.As<std::uint8_t>();
    Context host;
    CpuExecutor{host}(mask.Tuples, [&](Index i) {
      blank[i] =
          rule.Keeps(mask.Values[i]) && (old == nullptr || (old[i] & already.Bits) == 0) ? 0 : 1;
    });
    return flags;
  };
  return {Converted(sources, convert), 1};
}

ArrayView ArrayImporter::Joined(std::uint64_t version, Communicator& comm,
                                const std::function<HostArray()>& join) {
  Sources sources;
  for (const std::uint64_t ofRank : comm.AllGather(version)) {
    sources.emplace_back(ofRank, -4);
  }
  const auto convert = [&] {
    constexpr std::array types{
        VTK_SIGNED_CHAR, VTK_UNSIGNED_CHAR, VTK_SHORT,     VTK_UNSIGNED_SHORT,
        VTK_INT,         VTK_UNSIGNED_INT,  VTK_LONG_LONG, VTK_UNSIGNED_LONG_LONG,
        VTK_FLOAT,       VTK_DOUBLE};
    HostArray joined = join();
    const int type = types[static_cast<int>(joined.Type)];
    return Export(std::move(joined), nullptr, type);
  };
  if (comm.Any(Copies.count(sources) == 0) && Copies.count(sources) > 0) {
    join(); // for the ranks that have lost theirs
  }
  return Converted(sources, convert);
}

ArrayView ArrayImporter::Hold(vtkDataArray* temporary) {
  Copies.emplace(Sources(), Copy{temporary, false});
  return ViewOf(temporary);
}

void ArrayImporter::EndUpdate() {
  FillValues.clear();
  for (auto copy = Copies.begin(); copy != Copies.end();) {
    copy = std::exchange(copy->second.Used, false) ? std::next(copy) : Copies.erase(copy);
  }
}

} // namespace cudaflow::bridge
