// For each lamp, a strip of the picture that holds its streak on wet ground: from under the lamp towards the eye's feet.

#include "lib/atmosphere.glsl"
#include "lib/lights.glsl"

uniform sampler2D depth;

// Its place and its lens's radius.
flat out vec4 lamp;
flat out vec3 intensity;
// From -1 to 1 across the strip, once divided by z; and from 0 to 1 down it.
out vec3 within;

// As tangents: how far a streak reaches past the lamp's mirror image, and how it widens.
const float TAIL = 0.4, WIDENING = 0.11;
const float TALLEST_LAMP_M = 9.0;

void main() {
    float first = float(gl_VertexID / 6 * 2);
    lamp = entry(first);
    vec4 own = entry(first + 1.0), clip = to_clip(lamp.xyz);
    // A lamp that is hidden from the eye is mostly hidden from the ground before the eye too.
    float seen = 0.0;
    for (int i = 0; i < 4; i++) {
        vec2 uv = clip.xy / clip.w * 0.5 + 0.5 + (vec2(i & 1, i >> 1) - 0.5) * 2.0 / view_size;
        bool is_clear = uv != clamp(uv, 0.0, 1.0) || textureLod(depth, uv, 0.0).r * (clip.w * 0.99 - own.w) < view_near;
        seen += is_clear ? 0.25 : 0.0;
    }
    intensity = own.rgb * seen * (1.0 - fog_share(lamp.xyz, length(lamp.xyz)));

    int number = gl_VertexID % 6;
    float side = number == 1 || number == 2 || number == 4 ? 1.0 : -1.0, down = number == 2 || number > 3 ? 1.0 : 0.0;
    float apart = length(lamp.xy) + 1e-3, rise = lamp.z / apart;
    float top = (lamp.z - clamp(lamp.z, 0.0, 4.0)) / apart, bottom = -(abs(lamp.z) + 0.5 * TALLEST_LAMP_M) / apart - TAIL;
    float height = mix(top, bottom, down), width = WIDENING * (rise - height) + 2.0 * lamp.w / apart + 0.003;
    vec2 bearing = lamp.xy / apart;
    within = vec3(side * width, down, width);
    gl_Position = seen > 0.0 ? to_clip(10.0 * vec3(bearing + vec2(-bearing.y, bearing.x) * side * width, height)) : vec4(2.0, 2.0, 0.0, 1.0);
}
