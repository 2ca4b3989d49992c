#pragma once

#include "Analyses/Lines.h"
#include "Bridge/Attributes.h"

class vtkPolyData;

namespace cudaflow::bridge {

/// `tallyName` is that of the field data that counts the particles by their reason to end.
void ExportLines(Lines lines, const SampledArrays& attributes, const char* tallyName,
                 vtkPolyData* output);

} // namespace cudaflow::bridge
