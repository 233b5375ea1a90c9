const HEADER = `#version 300 es
precision highp float;
uniform mat4 viewProjection;
`;

export const SOLID_VERTEX = `${HEADER}
layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 cornerNormal;
layout(location = 2) in vec4 positionAndScale;
layout(location = 3) in vec4 rotation;
layout(location = 4) in vec4 instanceColor;
out vec3 point;
out vec3 normal;
out vec4 color;

vec3 rotate(vec3 v) {
  return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

void main() {
  point = rotate(corner) * positionAndScale.w + positionAndScale.xyz;
  normal = rotate(cornerNormal);
  color = instanceColor;
  gl_Position = viewProjection * vec4(point, 1.0);
}`;

export const SOLID_FRAGMENT = `${HEADER}
uniform vec3 eye;
uniform bool isLit;
in vec3 point;
in vec3 normal;
in vec4 color;
out vec4 pixel;

const vec3 SUN = vec3(0.36, 0.8, 0.48);

void main() {
  vec3 shade = color.rgb;
  if (isLit) {
    vec3 toEye = normalize(eye - point);
    // Meshes are two-sided, and wound either way.
    vec3 n = normalize(gl_FrontFacing ? normal : -normal);
    float facing = abs(dot(n, toEye));
    float light = 0.34 + 0.12 * n.y + 0.46 * max(dot(n, SUN), 0.0) + 0.2 * facing;
    float gloss = 0.16 * pow(max(dot(n, normalize(SUN + toEye)), 0.0), 40.0);
    shade = color.rgb * light + gloss + vec3(0.05, 0.08, 0.13) * pow(1.0 - min(facing, 1.0), 3.0);
  }
  pixel = vec4(shade, 1.0) * color.a;
}`;

/** WebGL's own lines are one pixel wide, so each is drawn as a quad that faces the screen. */
export const LINE_VERTEX = `${HEADER}
uniform vec2 size;
layout(location = 0) in vec2 alongAndAcross;
layout(location = 1) in vec4 startAndWidth;
layout(location = 2) in vec3 end;
layout(location = 3) in vec4 instanceColor;
out vec4 color;

vec4 clipToNear(vec4 p, vec4 other) {
  float depth = p.z + p.w;
  return depth >= 0.0 ? p : mix(p, other, min(depth / (depth - other.z - other.w), 1.0));
}

void main() {
  vec4 from = viewProjection * vec4(startAndWidth.xyz, 1.0);
  vec4 to = viewProjection * vec4(end, 1.0);
  vec4 a = clipToNear(from, to);
  vec4 b = clipToNear(to, from);
  vec2 along = normalize((b.xy / b.w - a.xy / a.w) * size + 1e-6);
  gl_Position = mix(a, b, alongAndAcross.x);
  gl_Position.xy += vec2(-along.y, along.x) * alongAndAcross.y * startAndWidth.w / size * gl_Position.w;
  color = instanceColor;
}`;

export const LINE_FRAGMENT = `${HEADER}
in vec4 color;
out vec4 pixel;

void main() {
  pixel = vec4(color.rgb, 1.0) * color.a;
}`;
