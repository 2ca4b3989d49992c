#include "Field/ResidentField.h"

#include "Runtime/Buffer.h"

#include <optional>

namespace cudaflow {
namespace {

struct TextureLayout {
  Texture::Format Format;
  int TexelsPerNode;

  Vec3i SizeFor(Vec3i nodes) const {
    nodes[0] *= TexelsPerNode;
    return nodes;
  }
};

std::optional<TextureLayout> LayoutFor(const ArrayView& array) {
  if (array.Values.Type == ScalarType::Float32 && array.Components == 1) {
    return {{Texture::Format::Float, 1}};
  }
  if (array.Values.Type == ScalarType::Float32 && array.Components == 3) {
    return {{Texture::Format::Float4, 1}};
  }
  if (array.Values.Type == ScalarType::Float64 && array.Components == 3) {
    return {{Texture::Format::Int4, 2}};
  }
  return std::nullopt;
}

template <class T>
void WritePadded(Context& context, Texture& texture, const Vec3i& first, const Vec3i& size,
                 const ArrayView& vectors) {
  const Buffer<T> padded(context, 4 * vectors.Tuples);
  GpuExecutor{context}(padded.Size(), PadVectors<T>{vectors.Values.As<T>(), padded.Data()});
  texture.Write(first, size, padded.Data());
}

/// Fills the texture in slabs, so that the device never holds the field twice.
void Fill(Context& context, Texture& texture, const TextureLayout& layout, const ArrayView& host,
          const Vec3i& size) {
  const auto cached = device_cache::Find(KeyOf(host, context.GetGpu()));
  const void* plainCopy = host.OnGpu ? host.Values.Data : cached.get();
  const Index plane = Index{size[0]} * size[1];
  const auto slabNodes =
      static_cast<Index>(context.Budget.WorkspaceBytes() / (2 * DeviceTupleBytes(host)));
  const auto depth = static_cast<int>(Clamp<Index>(slabNodes / plane, 1, size[2]));
  for (int z = 0; z < size[2]; z += depth) {
    const Vec3i nodes{size[0], size[1], Min(depth, size[2] - z)};
    ArrayView slab = host.Slice(z * plane, Volume(nodes));
    const ContextMemory uploaded =
        plainCopy != nullptr ? nullptr : Upload(context, slab.Values.Data, slab.Bytes());
    slab.Values.Data = plainCopy != nullptr
                           ? static_cast<const char*>(plainCopy) + z * plane * host.TupleBytes()
                           : uploaded.get();
    if (layout.Format == Texture::Format::Float) {
      texture.Write({0, 0, z}, nodes, slab.Values.Data);
    } else if (layout.Format == Texture::Format::Float4) {
      WritePadded<float>(context, texture, {0, 0, z}, nodes, slab);
    } else {
      WritePadded<double>(context, texture, {0, 0, z}, layout.SizeFor(nodes), slab);
    }
    context.GetProgress().CheckAbort();
  }
}

std::shared_ptr<const Texture> TextureOf(Context& context, const ArrayView& host,
                                         const Vec3i& size) {
  Gpu& gpu = *context.GetGpu();
  const auto layout = LayoutFor(host);
  if (!layout || !FitsWithin(size, MostNodes(gpu, host))) {
    return nullptr;
  }
  const device_cache::Key key = KeyOf(host, &gpu, size);
  if (const auto cached = device_cache::Find(key)) {
    return std::static_pointer_cast<const Texture>(cached);
  }
  const ScopedPhase phase(context.GetProfile(), Phase::Upload);
  const Vec3i texels = layout->SizeFor(size);
  const auto texture = device_cache::RetryAfterEviction(
      gpu, [&] { return gpu.CreateTexture(texels, layout->Format); });
  Fill(context, *texture, *layout, host, size);
  device_cache::Insert(key, texture, Volume(texels) * Texture::TexelBytes(layout->Format));
  return texture;
}

} // namespace

std::size_t DeviceTupleBytes(const ArrayView& array) {
  const auto layout = LayoutFor(array);
  return layout ? layout->TexelsPerNode * Texture::TexelBytes(layout->Format) : array.TupleBytes();
}

Vec3i MostNodes(const Gpu& gpu, const ArrayView& array) {
  const auto layout = LayoutFor(array);
  Vec3i most = layout ? gpu.LargestTexture() : AnySize;
  most[0] /= layout ? layout->TexelsPerNode : 1;
  return most;
}

ResidentField::ResidentField(Context& context, const Mesh& mesh, const Field& field)
    : Size(mesh.Explicit ? Vec3i{static_cast<int>(mesh.Explicit->Count(field.At)), 1, 1}
                         : mesh.Geometry.Size(field.At)),
      Type(field.Array.Values.Type), Components(field.Array.Components), Where(field.At) {
  RequireTuples(field.Array, Size);
  Texels = context.OnGpu() && !mesh.Explicit ? TextureOf(context, field.Array, Size) : nullptr;
  if (!Texels) {
    Plain = ResidentArray(context, field.Array);
  }
}

ResidentData::ResidentData(Context& context, const DataSet& data) : Space(context, data.Space) {
  Fields.reserve(data.Fields.size());
  for (std::size_t i = 0; i < data.Fields.size(); ++i) {
    // Shared here, because the cache may be off, or too small.
    const std::size_t first = FirstAlike(data.Fields, i);
    Fields.push_back(first < i ? Fields[first]
                               : ResidentField(context, data.Space, data.Fields[i]));
  }
}

} // namespace cudaflow
