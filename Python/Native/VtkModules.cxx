// The wheel's counterpart of Filters/Bridge/VtkModules.cxx.

#include "Bridge/VtkModules.h"

#include "HostSource.h"
#include "Runtime/OperatingSystem.h"

#include <vtk_netcdf.h>

namespace cudaflow::bridge {
namespace {

/// A library of the application's that has NetCDF among its dependencies.
thread_local std::string NetCdfUser;

template <class Function, class... Arguments>
int CallNetCdf(const std::string& name, Arguments... arguments) {
  for (const char* prefix : {"vtknetcdf_", ""}) { // VTK renames its own copy
    if (void* function = LibraryFunction(NetCdfUser.c_str(), (prefix + name).c_str())) {
      return reinterpret_cast<Function*>(function)(arguments...);
    }
  }
  return NC_ENOTBUILT;
}

} // namespace

std::vector<std::string> NetCdfFilesOf(vtkAlgorithm* algorithm) {
  const python::Json& about = python::HostSource::SafeDownCast(algorithm)->About();
  NetCdfUser = about.value("netcdf_library", "");
  return about.value("netcdf_files", std::vector<std::string>());
}

bool ReadsOntoGlobe(vtkAlgorithm* algorithm) {
  return python::HostSource::SafeDownCast(algorithm)->About().value("on_globe", false);
}

double TimeScaleOf(vtkAlgorithm* algorithm) {
  return python::HostSource::SafeDownCast(algorithm)->About().value("time_scale", 1.0);
}

vtkSmartPointer<vtkDataSet> AsDataSet(vtkDataObject* data) {
  return vtkDataSet::SafeDownCast(data); // Python has converted any hyper tree grid
}

} // namespace cudaflow::bridge

// Whoever reads NetCDF files has the library, so the wheel need not bring it and HDF5 along.
#define FORWARD(name, parameters, ...)                                                             \
  int name parameters {                                                                            \
    return cudaflow::bridge::CallNetCdf<decltype(name)>(#name, __VA_ARGS__);                       \
  }

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
// clang-format off
FORWARD(nc_open, (const char* path, int mode, int* file), path, mode, file)
FORWARD(nc_close, (int file), file)
FORWARD(nc_inq_nvars, (int file, int* count), file, count)
FORWARD(nc_inq_var, (int file, int id, char* name, nc_type* type, int* rank, int* dimensions, int* attributes), file, id, name, type, rank, dimensions, attributes)
FORWARD(nc_inq_attname, (int file, int id, int number, char* name), file, id, number, name)
FORWARD(nc_inq_att, (int file, int id, const char* name, nc_type* type, size_t* length), file, id, name, type, length)
FORWARD(nc_get_att_double, (int file, int id, const char* name, double* values), file, id, name, values)
FORWARD(nc_get_att_text, (int file, int id, const char* name, char* text), file, id, name, text)
FORWARD(nc_get_att_string, (int file, int id, const char* name, char** texts), file, id, name, texts)
FORWARD(nc_free_string, (size_t count, char** texts), count, texts)
FORWARD(nc_inq_dim, (int file, int id, char* name, size_t* length), file, id, name, length)
FORWARD(nc_get_var_double, (int file, int id, double* values), file, id, values)
// clang-format on
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
