// From linear light to sRGB, along a filmic curve.

#include "lib/srgb.glsl"

const vec3 GREY = vec3(0.3, 0.59, 0.11);
const float SATURATION = 0.86;

// The light has been multiplied by the exposure.
vec3 tone_mapped(vec3 light) {
    // The curve deepens colours, so they are thinned first; greens most, as film does.
    float others = max(light.r, light.b);
    light.rb += vec2(0.16, 0.08) * clamp(light.g - others, 0.0, 2.0 * others);
    light = light * SATURATION + dot(light, GREY * (1.0 - SATURATION));
    // Narkowicz's fit of the ACES curve (2016).
    vec3 mapped = light * (2.51 * light + 0.06) / (light * (2.43 * light + 0.59) + 0.14);
    // Two square roots give the sRGB curve to a quarter of a level, and cost far less than its power.
    vec3 root = sqrt(mapped), curve = 0.8173 * root + 0.3122 * sqrt(root) - 0.05 * mapped - 0.08;
    return min(12.92 * mapped, max(curve, 0.04));
}

// Interleaved gradient noise (Jimenez, 2014), which hides the bands in the sky.
float dither() {
    return (fract(52.9829 * fract(dot(gl_FragCoord.xy, vec2(0.0671106, 0.00583715)))) - 0.5) * (1.0 / 255.0);
}
