// Turns linear light, with its bloom, into the screen's colours.

#include "lib/film.glsl"

uniform sampler2D source;
uniform sampler2D bloom;
steady vec2 texel;
steady float exposure;
steady float bloom_strength;

flat in float metered_gain;

out vec4 colour;

void main() {
    vec3 light = max(texture(source, gl_FragCoord.xy * texel).rgb, 0.0);
#ifdef BLOOM
    light += texture(bloom, gl_FragCoord.xy * texel).rgb * bloom_strength * 0.045;
#endif
    colour = vec4(tone_mapped(light * (exposure * metered_gain)) + dither(), 1.0);
}
