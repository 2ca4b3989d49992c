#include "Transport/SemiLagrangianAdvector.h"

#include "Field/ArrayWriter.h"

namespace cudaflow {

SemiLagrangianAdvector::SemiLagrangianAdvector(Context& context, const Fluid& fluid,
                                               const TransportOptions& options,
                                               const Vec3d& offCentre)
    : Nodes(context, fluid, ResidentArray(context, fluid.Velocity.Array).Values()),
      Space(context, fluid.Space.Geometry, fluid.Velocity.At), Scheme(options.Scheme),
      SourceGoesOn(options.Release.Continuous), Departures(context, Nodes.Count()),
      Arrivals(context, Scheme == AdvectionScheme::MacCormack ? Nodes.Count() : 0) {
  if (options.Release.Shape != SourceShape::None) {
    Draw(context, fluid.Space.Geometry, options.Release, offCentre);
  }
}

void SemiLagrangianAdvector::Draw(Context& context, const Grid& grid, const Source& source,
                                  const Vec3d& offCentre) {
  Vec3d centre = Apply(Transpose(grid.Direction), source.Centre - grid.Origin);
  double radius = source.Radius;
  if (source.Shape == SourceShape::Automatic) {
    double shortest = Infinity;
    for (int a = 0; a < 3; ++a) {
      const Axis& axis = grid.Axes[a];
      const double side = axis.High() - axis.Low();
      centre[a] = axis.Low() + (1 + offCentre[a]) * side / 2;
      shortest = axis.IsFlat() ? shortest : Min(shortest, side);
    }
    radius = shortest / 10;
  }
  const bool isArray = source.Shape == SourceShape::Array;
  if (isArray) {
    RequireTuples(source.Values, Nodes.View.ArraySize);
  }
  const ResidentArray array(context, isArray ? source.Values : ArrayView{});
  Concentration = Buffer<double>(context, Nodes.Count());
  Peak = Launch(context, Nodes.View.Size,
                DrawSource{Nodes.View, Space.View(), array.Values(), centre, radius,
                           Concentration.Data()})
             .Value;
}

AdvectedField SemiLagrangianAdvector::Load(Context& context, const ArrayView& array) const {
  const ResidentArray resident(context, array);
  const auto load = [&] {
    Buffer<double> values(context, Nodes.Count() * array.Components);
    Launch(context, Nodes.View.Size,
           LoadValues{Nodes.View, resident.Values(), array.Components, values.Data()});
    return values;
  };
  return {load(), array.Components,
          array.Tuples > 0 && Space.HasOpenFace() ? load() : Buffer<double>()};
}

AdvectedField SemiLagrangianAdvector::LoadSource(Context& context) const {
  AdvectedField field = Load(context, {});
  Launch(context, Nodes.Count(), Replenish{1, Concentration.Data(), field.Values.Data()});
  return field;
}

AdvectedField SemiLagrangianAdvector::LoadVelocity(Context& context,
                                                   const ArrayView& vectors) const {
  const ResidentArray resident(context, vectors);
  const auto load = [&] {
    Buffer<double> values(context, 3 * Nodes.Count());
    Launch(context, Nodes.View.Size,
           cudaflow::LoadVelocity{Nodes.View, resident.Values(), values.Data()});
    return values;
  };
  return {load(), 3, vectors.Tuples > 0 && Space.HasOpenFace() ? load() : Buffer<double>(), 1,
          true};
}

HostArray SemiLagrangianAdvector::Store(Context& context, const AdvectedField& field,
                                        ScalarType type, const ArrayView& original) const {
  const StencilView& view = Nodes.View;
  const ResidentArray resident(context, original);
  return WriteWhole(
      context, type, field.Components, Volume(view.ArraySize), [&](const AnyOutput& output) {
        if (field.IsVelocity) {
          Launch(context, view.ArraySize, StoreVelocity{view, field.Values.Data(), output});
        } else {
          Launch(
              context, view.ArraySize,
              StoreValues{view, field.Values.Data(), field.Components, resident.Values(), output});
        }
      });
}

FlowSpeed SemiLagrangianAdvector::SpeedOf(Context& context, const double* velocity) const {
  return Launch(context, Nodes.View.Size, MeasureSpeed{Space.View(), velocity});
}

void SemiLagrangianAdvector::Trace(Context& context, const StepVelocity& flow, double step) {
  const NodeKind* kinds = Nodes.Found.FluidNodes < Nodes.Count() ? Nodes.View.Kinds : nullptr;
  Launch(context, Nodes.View.Size,
         TraceFromNodes{Space.View(), flow.Reversed(), -step, kinds, Departures.Data()});
  if (Scheme == AdvectionScheme::MacCormack) {
    Launch(context, Nodes.View.Size,
           TraceFromNodes{Space.View(), flow, step, kinds, Arrivals.Data()});
  }
}

void SemiLagrangianAdvector::Carry(Context& context, AdvectedField& field) const {
  const auto voxels = [&](const Buffer<double>& values) {
    return LinearVoxels<const double*, 1>{values.Data(), Nodes.View.Size, field.Components};
  };
  Buffer<double> carried(context, field.Values.Size());
  Launch(context, Nodes.Count(),
         CarryValues{Space.View(), Departures.Data(), voxels(field.Values), voxels(field.Outside),
                     field.OutsideScale, carried.Data()});
  if (Scheme == AdvectionScheme::MacCormack) {
    Buffer<double> corrected(context, field.Values.Size());
    Launch(context, Nodes.Count(),
           CorrectValues{Space.View(), Departures.Data(), Arrivals.Data(), voxels(field.Values),
                         voxels(carried), corrected.Data()});
    carried = std::move(corrected);
  }
  field.Values = std::move(carried);
}

void SemiLagrangianAdvector::Mix(Context& context, AdvectedField& field, double step,
                                 double diffusivity, double decay, bool feeds) const {
  // Half of the stable limit: every pattern then fades, and none flips its sign.
  const double passes = std::ceil(2 * diffusivity * step * Space.Stiffness());
  if (passes > 1e5) {
    throw Error(field.IsVelocity ? "A Viscosity of " : "A Diffusivity of ", diffusivity,
                " would take ", passes,
                " passes in one step, on cells this small. Lower it, or Time Step.");
  }
  Buffer<double> spare(context, passes > 0 ? field.Values.Size() : 0);
  for (int pass = 1; pass <= passes; ++pass) {
    Launch(context, Nodes.View.Size,
           Diffuse{Nodes.View, Space.View(), field.Values.Data(), field.Components,
                   field.IsVelocity, diffusivity * step / passes, spare.Data()});
    std::swap(field.Values, spare);
    if (pass % 32 == 0) {
      context.Synchronize();
      context.ReportProgress(0);
    }
  }
  const double kept = std::exp(-decay * step);
  const double* source = feeds && SourceGoesOn ? Concentration.Data() : nullptr;
  field.OutsideScale *= kept;
  if (kept < 1 || source != nullptr) {
    Launch(context, field.Values.Size(), Replenish{kept, source, field.Values.Data()});
  }
}

} // namespace cudaflow
