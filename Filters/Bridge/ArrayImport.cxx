#include "Bridge/ArrayImport.h"

#include "Runtime/CpuExecutor.h"
#include "Runtime/Settings.h"

#include <vtkCallbackCommand.h>
#include <vtkDataArray.h>
#include <vtkNew.h>

#include <algorithm>
#include <cstring>
#include <mutex>
#include <set>

namespace cudaflow::bridge {
namespace {

struct WatchList {
  std::mutex Mutex;
  std::set<const vtkObject*> Arrays;
};

WatchList& TheWatchList() {
  static auto* list = new WatchList; // never destroyed: arrays may outlive static destructors
  return *list;
}

void OnDelete(vtkObject* array, unsigned long /*event*/, void* /*client*/, void* /*call*/) {
  device_cache::Forget(array);
  WatchList& list = TheWatchList();
  const std::lock_guard lock(list.Mutex);
  list.Arrays.erase(array);
}

void ForgetOnDelete(vtkObject* array) {
  WatchList& list = TheWatchList();
  const std::lock_guard lock(list.Mutex);
  if (list.Arrays.insert(array).second) {
    const vtkNew<vtkCallbackCommand> command;
    command->SetCallback(OnDelete);
    array->AddObserver(vtkCommand::DeleteEvent, command);
  }
}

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

} // namespace

ArrayView ViewOf(vtkDataArray* array) {
  ForgetOnDelete(array);
  return {{array->GetVoidPointer(0), TypeOf(array)},
          array->GetNumberOfComponents(),
          array->GetNumberOfTuples(),
          {static_cast<vtkObject*>(array), array->GetMTime()}};
}

template <class Convert>
ArrayView ArrayImporter::Converted(const Sources& sources, const Convert& convert) {
  auto copy = std::find_if(Copies.begin(), Copies.end(),
                           [&](const Copy& candidate) { return candidate.From == sources; });
  if (copy == Copies.end()) {
    copy = Copies.insert(Copies.end(), {sources, convert(), true});
  }
  copy->Used = true;
  return ViewOf(copy->Array);
}

ArrayView ArrayImporter::View(vtkDataArray* array) {
  const bool isBits = array->GetDataType() == VTK_BIT;
  if (array->HasStandardMemoryLayout() && !isBits) {
    return ViewOf(array);
  }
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
  Sources sources;
  for (const Column& column : columns) {
    sources.emplace_back(column.Array != nullptr ? column.Array->GetMTime() : 0, column.Component);
  }
  return Converted(sources, [&] {
    std::array<ArrayView, 3> views;
    Index tuples = std::numeric_limits<Index>::max();
    bool fitsFloat = true;
    for (int c = 0; c < 3; ++c) {
      if (columns[c].Array != nullptr) {
        views[c] = View(columns[c].Array);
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

BlankFlags ArrayImporter::BlankOutside(const ArrayView& mask, double threshold,
                                       const BlankFlags& already) {
  vtkMTimeType thresholdBits = 0;
  std::memcpy(&thresholdBits, &threshold, sizeof(threshold));
  const Sources sources{{mask.Identity.Version, 0},
                        {already.Flags.Identity.Version, already.Bits},
                        {thresholdBits, -1}};
  const auto convert = [&] {
    auto flags = NewArray(VTK_UNSIGNED_CHAR, 1, mask.Tuples);
    auto* blank = static_cast<std::uint8_t*>(flags->GetVoidPointer(0));
    const auto* old = already.Flags.Values.As<std::uint8_t>();
    Context host;
    CpuExecutor{host}(mask.Tuples, [&](Index i) {
      blank[i] =
          mask.Values[i] > threshold && (old == nullptr || (old[i] & already.Bits) == 0) ? 0 : 1;
    });
    return flags;
  };
  return {Converted(sources, convert), 1};
}

ArrayView ArrayImporter::Hold(vtkDataArray* temporary) {
  Copies.push_back({{}, temporary, false});
  return ViewOf(temporary);
}

void ArrayImporter::BeginUpdate() {
  if (GetSettings().CacheBytes == std::size_t{0}) {
    Copies.clear();
  }
}

void ArrayImporter::EndUpdate() {
  Copies.remove_if([](const Copy& copy) { return !copy.Used; });
  for (Copy& copy : Copies) {
    copy.Used = false;
  }
}

} // namespace cudaflow::bridge
