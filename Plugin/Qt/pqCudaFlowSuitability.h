#pragma once

// When the plugin's buttons can be pressed.

#include <QString>

#include <functional>

class QAction;
class pqOutputPort;
class vtkSMProxy;

namespace cudaflow::gui {

constexpr const char* NotOnServer = "Load CudaFlow on the server too, under Manage Plugins.";

/// Null if there is no server, or the plugin is not loaded on it.
vtkSMProxy* FindPrototype(const char* group, const char* name);

/// Why a filter cannot take this as its first input. Empty if it can.
QString WhyUnsuitable(vtkSMProxy* prototype, pqOutputPort* input);

/// Asks `whyNot` whenever the selection or its data changes. An answer disables the action, and
/// goes into its tool tip.
void KeepEnabledState(QAction* action, const std::function<QString()>& whyNot);

} // namespace cudaflow::gui
