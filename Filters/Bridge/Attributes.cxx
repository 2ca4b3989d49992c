#include "Bridge/Attributes.h"

#include "Bridge/ArrayExport.h"

#include <vtkDataSet.h>
#include <vtkDataSetAttributes.h>
#include <vtkNew.h>
#include <vtkPointData.h>

#include <algorithm>
#include <string_view>

namespace cudaflow::bridge {
namespace {

/// Global, pedigree and, in newer versions of VTK, process ids, which it never interpolates.
unsigned RolesOfIds() {
  const vtkNew<vtkPointData> defaults;
  unsigned ids = 0;
  for (int role = 0; role < vtkDataSetAttributes::NUM_ATTRIBUTES; ++role) {
    ids |=
        defaults->GetCopyAttribute(role, vtkDataSetAttributes::INTERPOLATE) == 0 ? 1U << role : 0;
  }
  return ids;
}

} // namespace

std::string_view NameOf(vtkAbstractArray* array) {
  return array->GetName() != nullptr ? array->GetName() : "";
}

unsigned RolesOf(vtkDataSetAttributes* attributes, vtkAbstractArray* array) {
  unsigned roles = 0;
  for (int role = 0; role < vtkDataSetAttributes::NUM_ATTRIBUTES; ++role) {
    roles |= attributes->GetAbstractAttribute(role) == array ? 1U << role : 0;
  }
  return roles;
}

void SetRoles(vtkDataSetAttributes* attributes, int index, unsigned roles) {
  for (int role = 0; role < vtkDataSetAttributes::NUM_ATTRIBUTES; ++role) {
    if (((roles >> role) & 1U) != 0) {
      attributes->SetActiveAttribute(index, role);
    }
  }
}

void SampledArrays::AddAll(vtkDataSet* data, Association association,
                           const std::vector<std::string>& names) {
  const bool onPoints = association == Association::Points;
  vtkDataSetAttributes* attributes = AttributesOf(data, association);
  static const unsigned ids = RolesOfIds();
  for (int i = 0; i < attributes->GetNumberOfArrays(); ++i) {
    vtkAbstractArray* array = attributes->GetAbstractArray(i);
    const std::string_view name = NameOf(array);
    const unsigned roles = RolesOf(attributes, array);
    const bool wanted = names.empty() || std::find(names.begin(), names.end(), name) != names.end();
    if (!wanted || (name.empty() && roles == 0) || (!name.empty() && Has(name)) ||
        (roles & ids) != 0 || name == vtkDataSetAttributes::GhostArrayName()) {
      continue;
    }
    if (vtkDataArray* numbers = vtkDataArray::SafeDownCast(array)) {
      Entries.push_back({numbers, association, onPoints ? roles : 0});
    } else {
      Unsupported += Concat(Unsupported.empty() ? "" : ", ", '"', name, '"');
    }
  }
}

bool SampledArrays::Has(std::string_view name) const {
  return std::any_of(Entries.begin(), Entries.end(),
                     [&](const Entry& entry) { return NameOf(entry.Array) == name; });
}

void SampledArrays::Remove(const char* name) {
  Entries.erase(std::remove_if(Entries.begin(), Entries.end(),
                               [&](const Entry& entry) { return NameOf(entry.Array) == name; }),
                Entries.end());
}

void SampledArrays::InterpolateBy(Interpolation method) {
  for (Entry& entry : Entries) {
    // Before they had a role, ParaView's process ids were known by their names.
    const bool areIds = NameOf(entry.Array) == "ProcessId" || NameOf(entry.Array) == "vtkProcessId";
    entry.Request.Method = areIds ? Interpolation::Nearest : method;
  }
}

void SampledArrays::SortByName() {
  std::stable_sort(Entries.begin(), Entries.end(), [](const Entry& a, const Entry& b) {
    return std::pair(a.At, NameOf(a.Array)) < std::pair(b.At, NameOf(b.Array));
  });
}

std::vector<Field> SampledArrays::Import(ArrayImporter& importer, std::vector<Field> fields) const {
  for (const Entry& entry : Entries) {
    fields.push_back({importer.View(entry.Array), entry.At});
  }
  return fields;
}

std::vector<SampleRequest> SampledArrays::Requests() const {
  std::vector<SampleRequest> requests(Entries.size());
  std::transform(Entries.begin(), Entries.end(), requests.begin(),
                 [](const Entry& entry) { return entry.Request; });
  return requests;
}

void SampledArrays::Export(std::vector<HostArray> results, vtkDataSetAttributes* output) const {
  std::vector<vtkSmartPointer<vtkDataArray>> gradients;
  auto result = results.begin();
  for (const Entry& entry : Entries) {
    SetRoles(output, output->AddArray(ExportLike(std::move(*result++), entry.Array)), entry.Roles);
    if (entry.Request.WithGradient) {
      gradients.push_back(
          bridge::Export(std::move(*result++), Concat(NameOf(entry.Array), "Gradient").c_str()));
    }
  }
  for (vtkDataArray* gradient : gradients) {
    output->AddArray(gradient);
  }
}

std::string SampledArrays::Warning() const {
  return Unsupported.empty()
             ? ""
             : Concat("Text arrays cannot be interpolated, and are left out: ", Unsupported,
                      ". Remove them with Pass Arrays to silence this.");
}

void SampledArrays::Follow(const SampledArrays& step) {
  const auto isSame = [](const Entry& a, const Entry& b) {
    return NameOf(a.Array) == NameOf(b.Array);
  };
  if (!Models.empty() && !std::equal(Entries.begin(), Entries.end(), step.Entries.begin(),
                                     step.Entries.end(), isSame)) {
    throw Error("Its arrays are not those of the other steps. Keep those that all steps share with "
                "Pass Arrays.");
  }
  if (Models.empty()) {
    Entries = step.Entries;
    for (Entry& entry : Entries) {
      vtkDataArray* model = Models.emplace_back(vtk::TakeSmartPointer(entry.Array->NewInstance()));
      model->SetName(entry.Array->GetName());
      model->SetNumberOfComponents(entry.Array->GetNumberOfComponents());
      model->CopyComponentNames(entry.Array);
      entry.Array = model;
    }
  }
}

SampledArrays ArraysAlongLines(vtkDataSet* input, const ChosenVectors& chosen,
                               Interpolation method) {
  SampledArrays arrays;
  arrays.AddAll(input, Association::Points);
  arrays.InterpolateBy(method);
  for (const auto& [array, component] : chosen.Columns) {
    if (chosen.At == Association::Cells && array != nullptr) {
      arrays.Remove(array->GetName() != nullptr ? array->GetName() : "");
      arrays.Entries.push_back({array, Association::Cells});
      arrays.Entries.back().Request.OutputType = ScalarType::Float64;
    }
  }
  return arrays;
}

} // namespace cudaflow::bridge
