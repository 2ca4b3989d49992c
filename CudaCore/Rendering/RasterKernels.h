#pragma once

// Draws what Plugin/Representations/LineShaders.h draws, with one thread for each segment. Most are
// shorter than a pixel, where a card's own rasteriser is at its slowest.

#include "Base/Random.h"
#include "Rendering/VertexKernels.h"

namespace cudaflow {

/// A window depth times 2^31 in the high half, and red, green and blue from the low byte up.
using Pixel = unsigned long long;
constexpr Pixel EmptyPixel = ~Pixel{0};

struct LineView {
  using Matrix = Vec<Vec<float, 4>, 4>;

  /// By rows.
  Matrix ModelToView;
  Matrix ViewToClip;
  Vec<int, 2> Size;
  /// In pixels.
  float HalfWidth;
  float HaloWidth;
  /// The share of its life that a particle's trail shows, or 0 for whole lines.
  float Trail;
  float Clock;
  float Ambient;
  float Diffuse;
  bool IsMapped;
  /// From 0 to 1, unless the vertices' colours are mapped.
  Vec3<float> AmbientColor;
  Vec3<float> DiffuseColor;
};

struct ClearPixels {
  CUDAFLOW_HOST_DEVICE void operator()(Index i) const { Pixels[i] = EmptyPixel; }

  Pixel* Pixels;
};

struct RasterizeSegments {
  using Vec3f = Vec3<float>;
  static constexpr float HaloPixelsBehind = 10;

  /// Of a segment. X and y are in pixels.
  struct End {
    Vec3f Window;
    float InverseW;
    float HaloDepth;
    Vec3f Color;
    float Age;
  };

  CUDAFLOW_HOST_DEVICE void operator()(Index i) const {
    Vec<float, 2> ages{};
    float head = 0;
    if (View.Trail > 0) {
      const float cycle = View.Clock + Ages[i][1];
      head = (cycle - std::floor(cycle)) * (1 + View.Trail);
      ages = {Ages[i][0], Ages[i + 1][0]};
      if (ages[0] > head || ages[1] < head - View.Trail) {
        return;
      }
    }
    const LineVertex first = Vertices[i];
    if (!first.JoinsNext) {
      return;
    }
    const LineVertex second = Vertices[i + 1];
    const Vec3f from = Transform(View.ModelToView, first.Position);
    const Vec3f to = Transform(View.ModelToView, second.Position);
    const End a = Project(InFront(from, to), first, ages[0]);
    const End b = Project(InFront(to, from), second, ages[1]);
    if (a.InverseW > 0 && b.InverseW > 0) {
      const Vec3f heading = Unit(to - from);
      Fill(a, b, std::sqrt(Square(heading[0]) + Square(heading[1])), head, i);
    }
  }

  CUDAFLOW_HOST_DEVICE static float Apply(const Vec<float, 4>& row, const Vec3f& point) {
    return row[0] * point[0] + row[1] * point[1] + row[2] * point[2] + row[3];
  }

  CUDAFLOW_HOST_DEVICE static Vec3f Transform(const LineView::Matrix& matrix, const Vec3f& point) {
    return MakeVec<3>([&](int row) { return Apply(matrix[row], point); });
  }

  CUDAFLOW_HOST_DEVICE bool HasPerspective() const { return View.ViewToClip[3][3] == 0; }

  /// An end that is behind the eye is moved along its segment to the near plane.
  CUDAFLOW_HOST_DEVICE Vec3f InFront(const Vec3f& point, const Vec3f& other) const {
    const float near = View.ViewToClip[2][3] / (1 - View.ViewToClip[2][2]);
    const bool isCut = HasPerspective() && point[2] > near && other[2] < near;
    return isCut ? Lerp(point, other, (near - point[2]) / (other[2] - point[2])) : point;
  }

  CUDAFLOW_HOST_DEVICE End Project(const Vec3f& point, const LineVertex& vertex, float age) const {
    const LineView::Matrix& toClip = View.ViewToClip;
    const auto size = Cast<float>(View.Size);
    const float pixel = 2 * Apply(toClip[3], point) / (toClip[1][1] * size[1]);
    const Vec3f toEye = HasPerspective() ? -pixel * Unit(point) : Vec3f{0, 0, pixel};
    // By its radius, so that a line shows on the surface that it lies in.
    const Vec3f nearer = point + (View.HalfWidth + 0.5F) * toEye;
    const Vec3f behind = point - HaloPixelsBehind * toEye;
    const float inverseW = 1 / Apply(toClip[3], nearer);
    Vec3f device = inverseW * Transform(toClip, nearer);
    if (Apply(toClip[2], point) >= -Apply(toClip[3], point)) { // flat data is near the near plane
      device[2] = Max(device[2], -1.0F);
    }
    return {0.5F * Vec3f{size[0], size[1], 1} * (device + Vec3f{1, 1, 1}), inverseW,
            (Apply(toClip[2], behind) / Apply(toClip[3], behind) - device[2]) / 2,
            1.0F / 255 * Cast<float>(vertex.Color), age};
  }

  /// Goes through the pixels whose centres are in the strip, a column or a row at a time.
  CUDAFLOW_HOST_DEVICE void Fill(const End& a, const End& b, float facing, float head,
                                 Index segment) const {
    const Vec3f move = b.Window - a.Window;
    const bool isSteep = std::abs(move[1]) > std::abs(move[0]);
    const auto onMajorAxis = [&](const auto& v) { return isSteep ? v[1] : v[0]; };
    const auto onMinorAxis = [&](const auto& v) { return isSteep ? v[0] : v[1]; };
    const float inverseLength = InverseSqrt(Square(move[0]) + Square(move[1]));
    const float cosine = onMajorAxis(move) * inverseLength;
    const float sine = onMinorAxis(move) * inverseLength;
    const float radius = View.HalfWidth + View.HaloWidth;
    const float overhang = radius * std::abs(sine);
    const float reach = radius / std::abs(cosine);
    if (!(reach < 2 * radius)) { // it has no length, or is not finite
      return;
    }
    const auto firstAbove = [](float x, int size) {
      return static_cast<int>(Clamp(std::ceil(x - 0.5F), 0.0F, static_cast<float>(size)));
    };
    const int end = firstAbove(Max(onMajorAxis(a.Window), onMajorAxis(b.Window)) + overhang,
                               onMajorAxis(View.Size));
    CUDAFLOW_NO_UNROLL
    for (int u = firstAbove(Min(onMajorAxis(a.Window), onMajorAxis(b.Window)) - overhang,
                            onMajorAxis(View.Size));
         u < end; ++u) {
      const float du = static_cast<float>(u) + 0.5F - onMajorAxis(a.Window);
      const float middle = onMinorAxis(a.Window) + du * (sine / cosine);
      const int stop = firstAbove(middle + reach, onMinorAxis(View.Size));
      CUDAFLOW_NO_UNROLL
      for (int v = firstAbove(middle - reach, onMinorAxis(View.Size)); v < stop; ++v) {
        const float dv = static_cast<float>(v) + 0.5F - onMinorAxis(a.Window);
        if (const float t = (du * cosine + dv * sine) * inverseLength; t >= 0 && t < 1) {
          const Index place = isSteep ? Index{u} * View.Size[0] + v : Index{v} * View.Size[0] + u;
          Shade(a, b, t, std::abs(dv * cosine - du * sine), facing, head, place, segment);
        }
      }
    }
  }

  CUDAFLOW_HOST_DEVICE void Shade(const End& a, const End& b, float t, float across, float facing,
                                  float head, Index place, Index segment) const {
    const bool isHalo = View.HaloWidth > 0 && across > View.HalfWidth;
    const float depth = a.Window[2] + t * (b.Window[2] - a.Window[2]);
    const float behind = isHalo ? a.HaloDepth + t * (b.HaloDepth - a.HaloDepth) : 0;
    const auto bits = static_cast<std::uint32_t>(0x1p31F * Clamp(depth + behind, 0.0F, 1.0F));
    if (!(depth >= 0 && depth <= 1) || bits > Pixels[place] >> 32U) {
      return;
    }
    const float share = t * b.InverseW / (a.InverseW + t * (b.InverseW - a.InverseW));
    // A fading trail covers ever fewer of its pixels, and so needs no sorting.
    if (View.Trail > 0 &&
        Opacity(a.Age + share * (b.Age - a.Age), head) * 0x1p24F <=
            static_cast<float>(static_cast<int>(MixBits(segment, place) >> 40U))) {
      return;
    }
    // A line of one pixel has no room to look round.
    const float side = Min(1.0F, across / View.HalfWidth) * SmoothStep(0.5F, 2, View.HalfWidth);
    const float light = isHalo ? 1 : 0.3F + 0.7F * facing * std::sqrt(1 - side * side);
    const Vec3f color = Lerp(a.Color, b.Color, share);
    const Vec3f lit = View.Ambient * (View.IsMapped ? color : View.AmbientColor) +
                      View.Diffuse * light * (View.IsMapped ? color : View.DiffuseColor);
    Pixel pixel = Pixel{bits} << 32U;
    CUDAFLOW_UNROLL
    for (int c = 0; c < 3; ++c) {
      // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative
      pixel |= static_cast<unsigned>(255 * Clamp((isHalo ? 0.35F : 1) * lit[c], 0.0F, 1.0F) + 0.5F)
               << (8 * c);
    }
    KeepLeast(Pixels[place], pixel);
  }

  CUDAFLOW_HOST_DEVICE float Opacity(float age, float head) const {
    const float behindHead = (head - age) / View.Trail;
    return behindHead < 0
               ? 0
               : SmoothStep(0, 0.1F, age) * (1 - SmoothStep(0.9F, 1, age)) * (1 - behindHead);
  }

  CUDAFLOW_HOST_DEVICE static float SmoothStep(float low, float high, float x) {
    const float t = Clamp((x - low) * (1 / (high - low)), 0.0F, 1.0F);
    return t * t * (3 - 2 * t);
  }

  CUDAFLOW_HOST_DEVICE static void KeepLeast(Pixel& stored, Pixel pixel) {
#ifdef __CUDA_ARCH__
    atomicMin(&stored, pixel);
#else
    Pixel old = stored;
    while (pixel < old && !__atomic_compare_exchange_n(&stored, &old, pixel, true, __ATOMIC_RELAXED,
                                                       __ATOMIC_RELAXED)) {
    }
#endif
  }

  LineView View;
  const LineVertex* Vertices;
  /// With a Trail: each point's age, and its line's phase.
  const Vec<float, 2>* Ages;
  Pixel* Pixels;
};

} // namespace cudaflow
