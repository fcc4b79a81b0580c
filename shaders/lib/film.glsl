// From linear light to sRGB, as a camera does it.

#include "lib/srgb.glsl"

const vec3 GREY = vec3(0.3, 0.59, 0.11);
// The share of each colour that the sensor's other two filters let in. It is what whitens a very bright red.
const float CROSSTALK = 0.07;
// The curve is a hyperbola, with a toe that keeps some detail in deep shade. 0.18 becomes a half, and 2.5 becomes white.
const float TOE = 0.08, HALF_WHITE = 0.255, HEADROOM = 1.095;

// The light has been multiplied by the exposure. The curve is applied to its greatest and least parts, and the third
// keeps its place between them. So a highlight pales, but its hue does not turn.
vec3 tone_mapped(vec3 light) {
    // Film thins greens, and warms them.
    float others = max(light.r, light.b);
    light.rb += vec2(0.14, 0.07) * clamp(light.g - others, 0.0, 2.0 * others);
    vec3 root = sqrt(light * (1.0 - CROSSTALK) + dot(light, GREY * CROSSTALK));
    vec2 ends = vec2(min(min(root.r, root.g), root.b), max(max(root.r, root.g), root.b));
    vec2 lifted = ends * (ends + TOE), mapped = min(HEADROOM * lifted / (lifted + HALF_WHITE), 1.0);
    return mapped.x + (root - ends.x) * ((mapped.y - mapped.x) / (ends.y - ends.x + 1e-5));
}

// Interleaved gradient noise (Jimenez, 2014), which hides the bands in the sky.
float dither() {
    return (fract(52.9829 * fract(dot(gl_FragCoord.xy, vec2(0.0671106, 0.00583715)))) - 0.5) * (1.0 / 255.0);
}
