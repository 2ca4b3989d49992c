#include "Transport/SourceTerm.h"

namespace cudaflow {

SourceTerm::SourceTerm(Context& context, const TransportMesh& mesh, const Grid& grid,
                       const Source& source, const Vec3d& offCentre)
    : IsContinuous(source.Continuous) {
  if (source.Shape == SourceShape::None) {
    return;
  }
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
    RequireTuples(source.Values, mesh.Nodes.View.ArraySize);
  }
  const ResidentArray array(context, isArray ? source.Values : ArrayView{});
  Concentration = Buffer<double>(context, mesh.Nodes.Count());
  Peak = Launch(context, mesh.Nodes.View.Size,
                DrawSource{mesh.Nodes.View, mesh.Space, array.Values(), centre, radius,
                           Concentration.Data()})
             .Value;
}

} // namespace cudaflow
