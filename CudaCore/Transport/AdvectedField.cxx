#include "Transport/AdvectedField.h"

#include "Field/ArrayWriter.h"

namespace cudaflow {

AdvectedField::AdvectedField(Context& context, const TransportMesh& mesh, const ArrayView& array,
                             bool isVelocity)
    : Owner(&mesh), Components(isVelocity ? 3 : array.Components), IsVelocity(isVelocity),
      Values(context, mesh.Nodes.Count() * Components) {
  const StencilView& view = mesh.Nodes.View;
  const ResidentArray resident(context, array);
  if (isVelocity) {
    Launch(context, view.Size, LoadVelocity{view, resident.Values(), Values.Data()});
  } else {
    Launch(context, view.Size, LoadValues{view, resident.Values(), Components, Values.Data()});
  }
  if (array.Tuples > 0 && mesh.HasOpenFace()) {
    Outside = Values.Copy(context, Values.Size());
  }
}

AdvectedField::AdvectedField(Context& context, const TransportMesh& mesh, const SourceTerm& source)
    : AdvectedField(context, mesh, ArrayView{}) {
  DecayAndRelease(context, 0, 0, source.Concentration.Data());
}

void AdvectedField::Diffuse(Context& context, double diffusivity, double step) {
  // Half of the stable limit: every pattern then fades, and none flips its sign.
  const double passes = std::ceil(2 * diffusivity * step * Owner->Stiffness);
  if (passes > 1e5) {
    throw Error(IsVelocity ? "A Viscosity of " : "A Diffusivity of ", diffusivity, " would take ",
                passes, " passes in one step, on cells this small. Lower it, or Time Step.");
  }
  Buffer<double> spare(context, passes > 0 ? Values.Size() : 0);
  for (int pass = 1; pass <= passes; ++pass) {
    Launch(context, Owner->Space.Size,
           cudaflow::Diffuse{Owner->Nodes.View, Owner->Space, Values.Data(), Components, IsVelocity,
                             diffusivity * step / passes, spare.Data()});
    std::swap(Values, spare);
    if (pass % 32 == 0) {
      context.Synchronize();
      context.GetProgress().CheckAbort();
    }
  }
}

void AdvectedField::DecayAndRelease(Context& context, double decay, double step,
                                    const double* source) {
  const double kept = std::exp(-decay * step);
  OutsideScale *= kept;
  if (kept < 1 || source != nullptr) {
    Launch(context, Values.Size(), Replenish{kept, source, Values.Data()});
  }
}

HostArray AdvectedField::Store(Context& context, ScalarType type, const ArrayView& original) const {
  const StencilView& view = Owner->Nodes.View;
  const ResidentArray resident(context, original);
  return WriteWhole(
      context, type, Components, Volume(view.ArraySize), [&](const AnyOutput& output) {
        if (IsVelocity) {
          Launch(context, view.ArraySize, StoreVelocity{view, Values.Data(), output});
        } else {
          Launch(context, view.ArraySize,
                 StoreValues{view, Values.Data(), Components, resident.Values(), output});
        }
      });
}

} // namespace cudaflow
