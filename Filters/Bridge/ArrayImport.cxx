#include "Bridge/ArrayImport.h"

#include "Bridge/ArrayExport.h"
#include "Bridge/ArrayMonitor.h"
#include "Bridge/Mirror.h"
#include "Runtime/Launch.h"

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

/// Uninitialised, where the context's kernels run.
vtkSmartPointer<vtkDataArray> NewArray(Context& context, int type, int components,
                                       vtkIdType tuples) {
  const std::size_t bytes = tuples * components * vtkDataArray::GetDataTypeSize(type);
  if (context.OnGpu()) {
    const std::shared_ptr<const void> memory = Allocate(context, bytes);
    return Wrap({{memory.get()}, components, tuples, {}, true}, type, memory);
  }
  host_pool::RequireRoom(static_cast<double>(bytes), "Converting an input array",
                         "Use Extract Subset first.");
  auto array = vtk::TakeSmartPointer(vtkDataArray::CreateDataArray(type));
  array->SetNumberOfComponents(components);
  array->SetNumberOfTuples(tuples);
  return array;
}

AnyOutput OutputInto(vtkDataArray* array) {
  return {array->GetVoidPointer(0), TypeOf(array)};
}

int VtkTypeOf(ScalarType type) {
  constexpr std::array types{
      VTK_SIGNED_CHAR, VTK_UNSIGNED_CHAR, VTK_SHORT,     VTK_UNSIGNED_SHORT,
      VTK_INT,         VTK_UNSIGNED_INT,  VTK_LONG_LONG, VTK_UNSIGNED_LONG_LONG,
      VTK_FLOAT,       VTK_DOUBLE};
  return types[static_cast<int>(type)];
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

ArrayView ViewOf(vtkDataArray* array) {
  Remember(array);
  vtkObject* original = OriginalOf(array);
  return {{array->GetVoidPointer(0), TypeOf(array)},
          array->GetNumberOfComponents(),
          array->GetNumberOfTuples(),
          {original, original->GetMTime()},
          IsOnGpu(array)};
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
    Context device = ContextFor(raw);
    auto copy = NewArray(device, fitsFloat ? VTK_FLOAT : VTK_DOUBLE, raw.Components, raw.Tuples);
    const Buffer<double> listed(device, fills);
    Launch(device, raw.Tuples,
           ReplaceFillValues{raw.Values, raw.Components, listed.Data(), listed.Size(),
                             OutputInto(copy)});
    return copy;
  });
}

ArrayView ArrayImporter::ViewAsIs(vtkDataArray* array) {
  if (IsReadInPlace(array)) {
    return ViewOf(array);
  }
  const bool isBits = array->GetDataType() == VTK_BIT;
  return Converted({{array->GetMTime(), 0}}, [&] {
    Context host;
    auto copy = NewArray(host, isBits ? VTK_UNSIGNED_CHAR : array->GetDataType(),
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
    Context device;
    InterleaveColumns interleave{};
    for (int c = 0; c < 3; ++c) {
      if (columns[c].Array != nullptr) {
        tuples = Min(tuples, views[c].Tuples);
        fitsFloat = fitsFloat && RealTypeHolding(views[c].Values.Type) == ScalarType::Float32;
        interleave.Columns[c] = {views[c].Values, views[c].Components, columns[c].Component};
        device = ContextFor(views[c]);
      }
    }
    auto vectors = NewArray(device, fitsFloat ? VTK_FLOAT : VTK_DOUBLE, 3, tuples);
    interleave.Output = OutputInto(vectors);
    Launch(device, tuples, interleave);
    return vectors;
  });
}

BlankFlags ArrayImporter::BlankOutside(const ArrayView& mask, const MaskRule& rule,
                                       const BlankFlags& already) {
  const Sources sources{{mask.Identity.Version, 0},
                        {already.Flags.Identity.Version, already.Bits},
                        SourceOf(rule.Threshold, rule.IsInverted ? -2 : -1)};
  const auto convert = [&] {
    Context device = ContextFor(mask);
    auto flags = NewArray(device, VTK_UNSIGNED_CHAR, 1, mask.Tuples);
    Launch(device, mask.Tuples,
           BlankOutsideMask{mask.Values, rule, already.Flags.Values.As<std::uint8_t>(),
                            already.Bits, OutputInto(flags).As<std::uint8_t>()});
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
    HostArray joined = join();
    const int type = VtkTypeOf(joined.Type);
    return Export(std::move(joined), nullptr, type);
  };
  if (comm.Any(Copies.count(sources) == 0) && Copies.count(sources) > 0) {
    join(); // for the ranks that have lost theirs
  }
  return Converted(sources, convert);
}

ArrayView ArrayImporter::OnHost(const ArrayView& view) {
  if (!view.OnGpu) {
    return view;
  }
  Context device = ContextFor(view);
  HostArray copy = AllocateLike(view, view.Tuples, nullptr);
  CopyToHost(device, copy.Memory.get(), view.Values.Data, view.Bytes());
  return Hold(Export(std::move(copy), nullptr, VtkTypeOf(view.Values.Type)));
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
