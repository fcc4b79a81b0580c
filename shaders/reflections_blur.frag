// Blurs traced light by its surface's roughness. Its alpha is 1 where there is any, and the light is multiplied by that.

#include "lib/view.glsl"

uniform sampler2D traced;
// From 0 to 1. Where frames are blended, it shifts the taps of each.
steady float ray_stagger;

out vec4 colour;

#ifdef TEMPORAL
const int TAPS = 4;
#else
const int TAPS = 8;
#endif
// Seen at a glance, as streets are, a rough mirror smears things up and down far more than sideways.
const vec2 SMEAR = vec2(0.3, 1.0);

void main() {
    vec2 texel = 1.0 / ceil(0.5 * view_size), uv = gl_FragCoord.xy * texel;
    vec4 own = textureLod(traced, uv, 0.0);
    vec2 radius = max(SMEAR * min(own.a, 0.03 * view_size.y), clamp(own.a, 0.7, 1.6));
    float turn = fract(dot(floor(gl_FragCoord.xy), vec2(0.7549, 0.5698)) + ray_stagger);
    vec4 sum = vec4(own.rgb, 1.0) * (own.a < 0.0 ? 0.0 : 0.5 + 5.0 / (1.0 + 4.0 * own.a * own.a));
    for (int i = 0; i < TAPS; i++) {
        float rise = (float(i) + turn) * (2.0 / float(TAPS)) - 1.0;
        vec2 offset = vec2(2.0 * fract(float(i) * 0.618 + turn) - 1.0, rise) * radius;
        vec4 other = textureLod(traced, uv + rolled_step(offset, view_roll) * texel, 0.0);
        sum += vec4(other.rgb, 1.0) * (other.a < 0.0 ? 0.0 : 1.0 - 0.7 * abs(rise));
    }
    colour = sum / max(sum.a, 1e-3);
}
