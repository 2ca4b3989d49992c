#pragma once

// Each segment becomes a strip that faces the camera. Its middle is the line, lit as a thin
// cylinder by a headlight (Zöckler et al. 1996). Its edges are a dark halo that lies further back,
// and so shows only against lines that are well behind (Everts et al. 2009). The core's
// Rendering/RasterKernels.h draws the same.
namespace cudaflow::shaders {

constexpr const char* Vertex = R"(//VTK::System::Dec
in vec3 position;
in vec4 mappedColor;
in vec2 ageAndPhase;
uniform mat4 modelToView;
uniform vec4 solidColor;
uniform bool isMapped;
uniform float clock;
uniform float trail;
out vec4 vertexColor;
out vec2 vertexAges; // of the point, and of its line's particle

void main() {
  gl_Position = modelToView * vec4(position, 1.0);
  vertexColor = isMapped ? vec4(mappedColor.rgb, mappedColor.a * solidColor.a) : solidColor;
  vertexAges = vec2(ageAndPhase.x, fract(clock + ageAndPhase.y) * (1.0 + trail));
})";

constexpr const char* Geometry = R"(//VTK::System::Dec
layout(lines) in;
layout(triangle_strip, max_vertices = 4) out;
in vec4 vertexColor[];
in vec2 vertexAges[];
uniform mat4 viewToClip;
uniform vec2 viewportSize;
uniform float halfWidth;
uniform float haloWidth;
uniform float trail;
out vec4 color;
out vec2 ages;
out float across; // in pixels
out float facing;
out float haloDepth;

const float haloPixelsBehind = 10.0;

vec4 nearer(vec4 point, float pixels) {
  float pixel = 2.0 * (viewToClip * point).w / (viewToClip[1][1] * viewportSize.y);
  vec3 toEye = viewToClip[3][3] == 0.0 ? -normalize(point.xyz) : vec3(0.0, 0.0, 1.0);
  vec4 moved = viewToClip * vec4(point.xyz + pixels * pixel * toEye, 1.0);
  vec4 own = viewToClip * point;
  moved.z = own.z >= -own.w ? max(moved.z, -moved.w) : moved.z; // flat data is near the near plane
  return moved;
}

// An end that is behind the eye is moved along its segment to the near plane.
vec4 inFront(vec4 point, vec4 other) {
  float nearZ = viewToClip[3][2] / (1.0 - viewToClip[2][2]);
  bool isCut = viewToClip[3][3] == 0.0 && point.z > nearZ && other.z < nearZ;
  return isCut ? mix(point, other, (nearZ - point.z) / (other.z - point.z)) : point;
}

void main() {
  vec4 points[2] = vec4[2](inFront(gl_in[0].gl_Position, gl_in[1].gl_Position),
                           inFront(gl_in[1].gl_Position, gl_in[0].gl_Position));
  float head = vertexAges[0].y;
  if (trail > 0.0 && (vertexAges[0].x > head || vertexAges[1].x < head - trail)) {
    return;
  }
  // By its radius, so that a line shows on the surface that it lies in.
  vec4 ends[2] = vec4[2](nearer(points[0], halfWidth + 0.5), nearer(points[1], halfWidth + 0.5));
  vec2 along = (ends[1].xy / ends[1].w - ends[0].xy / ends[0].w) * viewportSize;
  if (min(ends[0].w, ends[1].w) <= 0.0 || along == vec2(0.0)) {
    return;
  }
  vec2 sideways = 2.0 * normalize(vec2(-along.y, along.x)) / viewportSize;
  float sine = length(normalize(points[1].xyz - points[0].xyz).xy);
  for (int end = 0; end < 2; ++end) {
    vec4 behind = nearer(points[end], -haloPixelsBehind);
    for (float side = -1.0; side < 2.0; side += 2.0) {
      color = vertexColor[end];
      ages = vertexAges[end];
      across = side * (halfWidth + haloWidth);
      facing = sine;
      haloDepth = (behind.z / behind.w - ends[end].z / ends[end].w) / 2.0;
      gl_Position = ends[end] + vec4(side * (halfWidth + haloWidth) * ends[end].w * sideways, 0.0, 0.0);
      EmitVertex();
    }
  }
})";

constexpr const char* Fragment = R"(//VTK::System::Dec
in vec4 color;
in vec2 ages;
in float across;
in float facing;
in float haloDepth;
uniform float halfWidth;
uniform float haloWidth;
uniform float trail;
uniform bool isMapped;
uniform vec3 solidAmbientColor;
uniform float ambient;
uniform float diffuse;
//VTK::Output::Dec
//VTK::DepthPeeling::Dec

void main() {
  float opacity = color.a;
  if (trail > 0.0) {
    float behindHead = (ages.y - ages.x) / trail;
    float ofLife = smoothstep(0.0, 0.1, ages.x) * (1.0 - smoothstep(0.9, 1.0, ages.x));
    opacity *= behindHead < 0.0 ? 0.0 : ofLife * max(0.0, 1.0 - behindHead);
  }
  if (opacity <= 0.0) {
    discard;
  }
  bool isHalo = haloWidth > 0.0 && abs(across) > halfWidth;
  gl_FragDepth = gl_FragCoord.z + (isHalo ? haloDepth : 0.0);
  //VTK::DepthPeeling::PreColor
  // A line of one pixel has no room to look round.
  float side = min(1.0, abs(across) / halfWidth) * smoothstep(0.5, 2.0, halfWidth);
  float light = isHalo ? 1.0 : mix(0.3, 1.0, facing * sqrt(1.0 - side * side));
  vec3 lit = ambient * (isMapped ? color.rgb : solidAmbientColor) + diffuse * light * color.rgb;
  gl_FragData[0] = vec4((isHalo ? 0.35 : 1.0) * lit, opacity);
  //VTK::DepthPeeling::Impl
})";

/// Over the whole viewport, from the pixels of Rendering/RasterKernels.h.
constexpr const char* ShowImage = R"(//VTK::System::Dec
in vec2 texCoord;
uniform usampler2D image;
//VTK::Output::Dec

void main() {
  uvec2 pixel = texelFetch(image, ivec2(texCoord * vec2(textureSize(image, 0))), 0).xy;
  if (pixel.y > 0x80000000u) {
    discard;
  }
  gl_FragDepth = float(pixel.y) / 2147483648.0;
  gl_FragData[0] = vec4(vec3((uvec3(pixel.x) >> uvec3(0u, 8u, 16u)) & 255u) / 255.0, 1.0);
})";

} // namespace cudaflow::shaders
