// From linear light to sRGB, along a filmic curve. With DEVELOPED each pass does this as it writes, which spares
// a frame that needs no linear picture a whole pass.

#include "lib/atmosphere.glsl"
#include "lib/srgb.glsl"

const vec3 GREY = vec3(0.3, 0.59, 0.11);
const float SATURATION = 0.86;

vec3 developed(vec3 light) {
    light *= exposure;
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
float grain() {
    return (fract(52.9829 * fract(dot(gl_FragCoord.xy, vec2(0.0671106, 0.00583715)))) - 0.5) * (1.0 / 255.0);
}

// What a pass writes for some light.
vec4 recorded(vec3 light) {
#ifdef DEVELOPED
    return vec4(developed(light) + grain(), 1.0);
#else
    return vec4(min(light, 60.0), 1.0);
#endif
}

// What a pass writes to blend light over the picture, while hiding a share of that.
vec4 overlaid(vec3 light, float hidden) {
#ifdef DEVELOPED
    // Developed colours do not add up: the brighter the light, the less the picture adds to it.
    vec3 own = min(developed(light), 1.0);
    return vec4(own, max(dot(own, GREY), hidden));
#else
    return vec4(light, hidden);
#endif
}

// The light behind what a pass wrote. Developed greens stay a little thin.
vec3 recalled(vec3 record) {
#ifdef DEVELOPED
    vec3 mapped = to_linear(record), lead = 2.51 - 2.43 * mapped, linear = 0.06 - 0.59 * mapped;
    vec3 light = (sqrt(linear * linear + 0.56 * lead * mapped) - linear) / (2.0 * lead);
    return max(light - dot(light, GREY * (1.0 - SATURATION)), 0.0) / (SATURATION * exposure);
#else
    return record;
#endif
}
