#include "Bridge/FillValues.h"

#include "Bridge/Attributes.h"
#include "Bridge/NetCdfAttributes.h"
#include "Runtime/Launch.h"

#include <vtkDataSet.h>
#include <vtkDataSetAttributes.h>

#include <algorithm>

namespace cudaflow::bridge {
namespace {

std::vector<vtkDataArray*> NumericArraysOf(vtkDataSet* data) {
  std::vector<vtkDataArray*> arrays;
  for (const int kind : {vtkDataObject::POINT, vtkDataObject::CELL}) {
    vtkDataSetAttributes* attributes = data->GetAttributes(kind);
    for (int i = 0; i < attributes->GetNumberOfArrays(); ++i) {
      if (vtkDataArray* array = attributes->GetArray(i)) {
        arrays.push_back(array);
      }
    }
  }
  return arrays;
}

ValueSummary Summarize(vtkDataArray* array, ArrayImporter& importer) {
  if (const std::optional<ValueSummary> known = FactsOf(array).Values) {
    return *known;
  }
  const ArrayView view = importer.ViewAsIs(array);
  Context device = ContextFor(view);
  const ValueSummary summary =
      Launch(device, view.Tuples, SummarizeValues{view.Values, view.Components});
  Remember(array, {{}, summary});
  return summary;
}

/// The arrays of one name, in all blocks on all ranks.
struct Variable {
  ValueRange Range() const {
    ValueRange all = Values.Ordinary;
    all.Merge(Values.HugeOnes);
    return all;
  }

  bool EndsWith(double fill) const {
    return IsFillValue(Range().Low, fill) || IsFillValue(Range().High, fill);
  }

  bool MayHave(double fill) const {
    const auto holds = [&](const ValueRange& range) {
      return fill >= range.Low && fill <= range.High;
    };
    return EndsWith(fill) || holds(Values.Ordinary) || holds(Values.HugeOnes);
  }

  double Peak() const { return Max(Max(0.0, -Values.Ordinary.Low), Values.Ordinary.High); }

  /// Whether it has one huge value, far from all its others.
  bool HasOutlier() const {
    const auto [low, high] = Values.HugeOnes;
    return low == high && Values.HasOrdinaryTuple && Peak() < 1e-9 * std::abs(high);
  }

  std::string Name;
  bool IsVelocity;
  bool IsWhole;
  ValueSummary Values;
};

/// One scalar may truly be 1e20 here and 0 there, as a number density is. So the outlier must be in
/// a velocity too, or in several arrays that are not all 0 otherwise.
bool OutlierIsFill(const Variable& variable, const std::vector<Variable>& all) {
  int sharers = 0;
  bool hasData = false;
  for (const Variable& other : all) {
    if (other.HasOutlier() && other.Values.HugeOnes.High == variable.Values.HugeOnes.High) {
      sharers += other.IsVelocity ? 2 : 1;
      hasData = hasData || other.IsVelocity || other.Peak() > 0;
    }
  }
  return variable.HasOutlier() && sharers > 1 && hasData;
}

std::vector<double> CandidatesFor(const Variable& variable, const std::vector<Variable>& all,
                                  const DeclaredFillValues& declared) {
  std::vector<double> fills;
  if (const auto own = declared.ByVariable.find(variable.Name); own != declared.ByVariable.end()) {
    fills = own->second;
  } else { // it was computed, and may have that value by chance, but hardly as its extreme
    std::copy_if(declared.OfReals.begin(), declared.OfReals.end(), std::back_inserter(fills),
                 [&](double fill) { return fill != 0 && variable.EndsWith(fill); });
  }
  if (OutlierIsFill(variable, all)) {
    fills.push_back(variable.Values.HugeOnes.High);
  }
  return fills;
}

} // namespace

std::set<double> FindFillValues(const InputGrids& input, const FillValueSearch& search,
                                Communicator& comm, ArrayMonitor& monitor,
                                ArrayImporter& importer) {
  std::vector<vtkDataArray*> arrays;
  for (const PartitionedDataset& grid : input.All) {
    for (vtkDataSet* block : grid.Blocks()) {
      const std::vector<vtkDataArray*> own = NumericArraysOf(block);
      arrays.insert(arrays.end(), own.begin(), own.end());
    }
  }
  const bool hasHugeValues = monitor.Watch(arrays);
  // Blocks are joined and given halos, and the parts of a subdivided cell each get its values.
  if (!input.All.front().IsOnePiece() ||
      (input.All.front().Joined && !input.All.front().Joined->Subdivided.empty())) {
    monitor.ExpectCopies();
  }

  std::vector<double> named = search.MissingValues;
  named.erase(std::remove(named.begin(), named.end(), AutomaticFillValue), named.end());
  const bool isAutomatic = named.size() < search.MissingValues.size();
  const DeclaredFillValues declared =
      isAutomatic ? ReadNetCdfAttributes(search.Producer) : DeclaredFillValues{};
  if (named.empty() && !comm.Any(isAutomatic && (hasHugeValues || !declared.ByVariable.empty()))) {
    return {};
  }

  std::vector<Variable> variables;
  for (vtkDataArray* model : NumericArraysOf(input.All.front().Outline())) {
    const std::string name(NameOf(model));
    if (name.empty() || name == vtkDataSetAttributes::GhostArrayName() ||
        name == "vtkValidPointMask") {
      continue;
    }
    ValueSummary values;
    for (vtkDataArray* array : arrays) {
      values.Merge(NameOf(array) == name ? Summarize(array, importer) : ValueSummary{});
    }
    const int components = model->GetNumberOfComponents();
    variables.push_back({name,
                         components == 2 || components == 3 || search.Components.count(name) > 0,
                         model->GetDataType() != VTK_FLOAT && model->GetDataType() != VTK_DOUBLE,
                         comm.AllReduce(values)});
  }

  std::set<double> found;
  for (const Variable& variable : variables) {
    std::vector<double> fills =
        isAutomatic ? CandidatesFor(variable, variables, declared) : std::vector<double>();
    fills.insert(fills.end(), named.begin(), named.end());
    for (const double fill : fills) {
      if (variable.MayHave(fill)) {
        found.insert(fill);
      }
      if (variable.MayHave(fill) || (search.IsSeries && variable.IsWhole)) {
        importer.FillValues[variable.Name].push_back(fill);
      }
    }
  }
  return found;
}

} // namespace cudaflow::bridge
