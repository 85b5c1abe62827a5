// The one program that draws everything. An instance is a part's record, with its id in place of
// its node and with the colour to draw.

// How a batch is drawn.
const Finish = { PLAIN: 0, BALL: 1, EDGED: 2, STAND_IN: 3, HULLS: 4, LINE: 5, DOT: 6 };

const SHADER_HEAD = `#version 300 es
precision highp float;
precision highp int;
${Object.entries(Finish)
  .map(([name, number]) => `const int ${name} = ${number};`)
  .join("\n")}
uniform int finish;
uniform float pixelRatio;
uniform bool picks;
`;

const VERTEX_SHADER = `${SHADER_HEAD}
layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 cornerColor;
layout(location = 2) in vec4 id;
layout(location = 3) in vec3 position;
layout(location = 4) in vec3 size;
layout(location = 5) in vec3 topRow;
layout(location = 6) in vec3 middleRow;
layout(location = 7) in vec4 partColor;
uniform vec3 eye;
uniform mat3 axes; // The camera's right, up and back.
uniform vec2 zoom;
uniform float ceiling;
uniform float near, pixelsPerStud; // The latter at a distance of one stud.
uniform vec2 saturation; // Of a mesh's own colours, and how much they count at all.
out vec3 local, fromEye, roundNormal;
out vec4 color;
flat out vec4 pickId;

void main() {
  mat3 rotation = transpose(mat3(topRow, middleRow, cross(topRow, middleRow)));
  local = corner / 2.0;
  fromEye = position - eye + rotation * (local * size);
  // What reaches higher is pressed flat, each part at a height of its own so that none flicker.
  fromEye.y = min(fromEye.y, ceiling - eye.y + 0.5 * id.x);
  roundNormal = rotation * (local / max(size, 0.001));
  vec3 own = mix(vec3(dot(cornerColor, vec3(0.15, 0.3, 0.05)) + 0.5), cornerColor, saturation.x);
  color = partColor * vec4(mix(vec3(1), own, saturation.y), 1);
  pickId = id;
  vec3 seen = fromEye * axes;
  gl_Position = vec4(seen.xy * zoom, -seen.z - 2.0 * near, -seen.z);
  gl_PointSize = (picks ? 9.0 : 5.0) * pixelRatio;
  // A dot stands in for a part that is too far away to see.
  if (finish == DOT && length(size) * pixelsPerStud > 7.0 * -seen.z) gl_Position = vec4(2, 2, 2, 1);
}`;

const FRAGMENT_SHADER = `${SHADER_HEAD}
in vec3 local, fromEye, roundNormal;
in vec4 color;
flat in vec4 pickId;
uniform float opacity;
out vec4 result;

void main() {
  vec3 rgb = color.rgb;
  if (finish < LINE) {
    vec3 normal = normalize(finish == BALL ? roundNormal : cross(dFdx(fromEye), dFdy(fromEye)));
    float sun = dot(normal, vec3(0.28, 0.8, -0.53));
    rgb *= 0.62 + 0.3 * sun + 0.16 * abs(dot(normal, normalize(fromEye)));
    vec2 pixel = gl_FragCoord.xy / pixelRatio;
    if (finish == EDGED || finish == STAND_IN) {
      // An edge is where two of the box's faces are near. It fades on a small part.
      vec3 perPixel = fwidth(local) * pixelRatio + 1e-5;
      vec3 isNear = 1.0 - smoothstep(0.3, 1.3, (0.5 - abs(local)) / perPixel - 0.5);
      float edge = clamp(isNear.x + isNear.y + isNear.z - 1.0, 0.0, 1.0);
      float largeness = 1.0 - smoothstep(0.05, 0.3, max(perPixel.x, max(perPixel.y, perPixel.z)));
      rgb *= 1.0 - 0.22 * edge * largeness;
    }
    bool isStripe = finish == STAND_IN && mod(pixel.x + pixel.y, 8.0) < 2.0;
    bool isDot = finish == HULLS && all(lessThan(mod(pixel, 5.0), vec2(1.5)));
    if (isStripe || isDot) rgb = mix(rgb, vec3(rgb.g < 0.25), 0.3);
  }
  float alpha = color.a * opacity;
  result = picks ? pickId : vec4(rgb * alpha, alpha);
}`;
