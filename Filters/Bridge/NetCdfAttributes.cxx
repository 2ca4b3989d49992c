#include "Bridge/NetCdfAttributes.h"

#include "Bridge/VtkModules.h"

#include <vtk_netcdf.h>
#include <vtksys/SystemTools.hxx>

#include <array>
#include <mutex>
#include <sstream>

namespace cudaflow::bridge {
namespace {

using Name = std::array<char, NC_MAX_NAME + 1>;

bool IsRealType(nc_type type) {
  return type == NC_FLOAT || type == NC_DOUBLE;
}

/// Empty if there is no such attribute. Old files give numbers as text.
std::vector<double> NumbersIn(int file, int variable, const char* attribute, nc_type& type) {
  std::size_t length = 0;
  if (nc_inq_att(file, variable, attribute, &type, &length) != NC_NOERR) {
    return {};
  }
  std::vector<double> numbers(length);
  if (nc_get_att_double(file, variable, attribute, numbers.data()) == NC_NOERR) {
    return numbers;
  }
  std::string text(length, ' ');
  nc_get_att_text(file, variable, attribute, text.data());
  double number = 0;
  return std::istringstream(text) >> number ? std::vector{number} : std::vector<double>();
}

void ReadVariable(int file, int variable, DeclaredFillValues& declared) {
  Name name{};
  nc_type stored = NC_NAT;
  int attributes = 0;
  nc_inq_var(file, variable, name.data(), &stored, nullptr, nullptr, &attributes);
  nc_type type = NC_NAT;
  const auto numberOr = [&](const char* attribute, double otherwise) {
    const std::vector<double> numbers = NumbersIn(file, variable, attribute, type);
    return numbers.size() == 1 ? numbers[0] : otherwise;
  };
  const double scale = numberOr("scale_factor", 1);
  const double offset = numberOr("add_offset", 0);
  const bool isPacked = scale != 1 || offset != 0;

  std::vector<double> fills;
  if (IsRealType(stored)) {
    fills.push_back(NC_FILL_DOUBLE * scale + offset); // what was never written
  }
  for (int number = 0; number < attributes; ++number) {
    Name attribute{};
    nc_inq_attname(file, variable, number, attribute.data());
    std::string word = vtksys::SystemTools::LowerCase(attribute.data());
    vtksys::SystemTools::ReplaceString(word, "_", "");
    if (word != "fillvalue" && word != "missingvalue") {
      continue;
    }
    for (const double fill : NumbersIn(file, variable, attribute.data(), type)) {
      fills.push_back(fill * scale + offset);
      if (isPacked && IsRealType(type)) { // some writers give it unpacked
        fills.push_back(fill);
      }
    }
  }
  std::vector<double>& own = declared.ByVariable[name.data()];
  own.insert(own.end(), fills.begin(), fills.end());
  if (IsRealType(stored) || isPacked) {
    declared.OfReals.insert(declared.OfReals.end(), fills.begin(), fills.end());
  }
}

} // namespace

DeclaredFillValues ReadNetCdfAttributes(vtkAlgorithm* algorithm) {
  static std::mutex mutex; // the library is not thread-safe
  const std::lock_guard lock(mutex);
  DeclaredFillValues declared;
  for (const std::string& name : NetCdfFilesOf(algorithm)) {
    int file = 0;
    if (nc_open(name.c_str(), NC_NOWRITE, &file) == NC_NOERR) {
      int variables = 0;
      nc_inq_nvars(file, &variables);
      for (int variable = 0; variable < variables; ++variable) {
        ReadVariable(file, variable, declared);
      }
      nc_close(file);
    }
  }
  return declared;
}

} // namespace cudaflow::bridge
