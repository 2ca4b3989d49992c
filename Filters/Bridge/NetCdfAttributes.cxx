#include "Bridge/NetCdfAttributes.h"

#include "Bridge/VtkModules.h"

#include <vtk_netcdf.h>
#include <vtksys/SystemTools.hxx>

#include <array>
#include <mutex>
#include <sstream>

namespace cudaflow::bridge {
namespace {

std::mutex LibraryMutex; // it is not thread-safe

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

NetCdfVariable DescribeVariable(int file, int variable) {
  Name name{};
  std::array<int, NC_MAX_VAR_DIMS> dimensions{};
  int rank = 0;
  int attributes = 0;
  nc_inq_var(file, variable, name.data(), nullptr, &rank, dimensions.data(), &attributes);
  NetCdfVariable about{name.data(), {}, {}, {}};
  std::size_t length = 0;
  for (int d = 0; d < rank; ++d) {
    nc_inq_dim(file, dimensions[d], name.data(), &length);
    about.Dimensions.emplace_back(name.data());
  }
  if (about.Dimensions == std::vector{about.Name}) {
    about.Values.resize(length);
    about.Values.resize(nc_get_var_double(file, variable, about.Values.data()) == NC_NOERR ? length
                                                                                           : 0);
  }
  for (int number = 0; number < attributes; ++number) {
    nc_type type = NC_NAT;
    nc_inq_attname(file, variable, number, name.data());
    nc_inq_att(file, variable, name.data(), &type, &length);
    std::string text(length, ' ');
    char* own = nullptr;
    if (type == NC_STRING && length == 1 &&
        nc_get_att_string(file, variable, name.data(), &own) == NC_NOERR) {
      text = own != nullptr ? own : "";
      nc_free_string(1, &own);
    } else if (type != NC_CHAR ||
               nc_get_att_text(file, variable, name.data(), text.data()) != NC_NOERR) {
      continue;
    }
    about.Texts[vtksys::SystemTools::LowerCase(name.data())] = text.substr(0, text.find('\0'));
  }
  return about;
}

template <class Visitor>
void VisitVariables(vtkAlgorithm* algorithm, const Visitor& visit) {
  const std::lock_guard lock(LibraryMutex);
  for (const std::string& name : NetCdfFilesOf(algorithm)) {
    int file = 0;
    if (nc_open(name.c_str(), NC_NOWRITE, &file) == NC_NOERR) {
      int variables = 0;
      nc_inq_nvars(file, &variables);
      for (int variable = 0; variable < variables; ++variable) {
        visit(file, variable);
      }
      nc_close(file);
    }
  }
}

} // namespace

DeclaredFillValues ReadNetCdfAttributes(vtkAlgorithm* algorithm) {
  DeclaredFillValues declared;
  VisitVariables(algorithm,
                 [&](int file, int variable) { ReadVariable(file, variable, declared); });
  return declared;
}

std::vector<NetCdfVariable> ReadNetCdfVariables(vtkAlgorithm* algorithm) {
  std::vector<NetCdfVariable> all;
  VisitVariables(algorithm,
                 [&](int file, int variable) { all.push_back(DescribeVariable(file, variable)); });
  return all;
}

} // namespace cudaflow::bridge
