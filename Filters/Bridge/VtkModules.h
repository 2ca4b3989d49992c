#pragma once

#include <vtkDataSet.h>
#include <vtkSmartPointer.h>

#include <string>
#include <vector>

class vtkAlgorithm;

// What the filters ask of VTK beyond its common modules. The wheel has only those, and asks the
// application's own VTK instead: see Python/Native/VtkModules.cxx.

namespace cudaflow::bridge {

/// Those of the NetCDF readers among this algorithm and all that is upstream of it.
std::vector<std::string> NetCdfFilesOf(vtkAlgorithm* algorithm);

/// Whether one of those readers has put its points on a sphere.
bool ReadsOntoGlobe(vtkAlgorithm* algorithm);

/// The factor by which Temporal Shift Scale, here or upstream, has multiplied the times.
double TimeScaleOf(vtkAlgorithm* algorithm);

/// A data set as it is, and a hyper tree grid as its leaves. Null for anything else.
vtkSmartPointer<vtkDataSet> AsDataSet(vtkDataObject* data);

} // namespace cudaflow::bridge
