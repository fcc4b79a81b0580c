// Smooths the light in the air over four pixels each way or, with ENLARGE, adds it to the picture. Neither crosses an
// edge in depth.

#include "lib/air.glsl"

uniform sampler2D air;

out vec4 colour;

vec4 weighed(vec2 texel, float ahead, float weight) {
    vec4 other = textureLod(air, texel / air_size, 0.0);
    float gap = (other.a - ahead) / min(ahead, other.a);
    return vec4(other.rgb, 1.0) * (weight / (1.0 + 30.0 * gap * gap) + 1e-12);
}

void main() {
    vec4 sum = vec4(0.0);
#ifdef ENLARGE
    vec2 uv = gl_FragCoord.xy / view_size, at = uv * air_size - 0.5, low = floor(at) + 0.5, past = fract(at);
    float ahead = min(ahead_at(uv), AIR_SKY_M);
    for (int i = 0; i < 4; i++) {
        vec2 offset = vec2(i & 1, i >> 1), share = mix(1.0 - past, past, offset);
        sum += weighed(low + offset, ahead, share.x * share.y);
    }
    colour = vec4(sum.rgb / sum.a, 0.0);
#else
    float ahead = textureLod(air, gl_FragCoord.xy / air_size, 0.0).a;
    for (int i = 0; i < 16; i++) sum += weighed(gl_FragCoord.xy + vec2(i & 3, i >> 2) - 2.0, ahead, 1.0);
    colour = vec4(sum.rgb / sum.a, ahead);
#endif
}
