// Where rain and snow reach, and the textures that shape them; `render/weather/shelter.rs` sets the uniforms.
// Users' materials see these names, so each has the prefix.

#include "lib/view.glsl"

// From above: the top of everything, and the height below which all stays dry.
uniform sampler2D weather_roofs;
uniform sampler2DShadow weather_dry;
// Layer 0 has blotches, grain, and the grain's slope. Layer 1 has ripples.
uniform sampler2DArray weather_marks;
// The maps' middle from the eye, and 1 over their width.
steady vec4 weather_map;
// From 0 to 1: rain, snowfall, wetness and snow cover.
steady vec4 weather_amounts;

const float WEATHER_TEXEL_M = 0.25, WEATHER_HEIGHTS_M = 8000.0;

// A point's place in the maps, and its depth there.
vec3 weather_mapped(vec3 position) {
    return (position - weather_map.xyz) * vec3(weather_map.ww, 1.0 / WEATHER_HEIGHTS_M) + 0.5;
}

// The height from the eye at which what falls there lands.
float weather_landing(vec2 place) {
    float stored = textureLod(weather_roofs, weather_mapped(vec3(place, 0.0)).xy, 0.0).r;
    return (stored - 0.5) * WEATHER_HEIGHTS_M + weather_map.z;
}

// The slope of the rings that drops make on water. One unit of `at` holds six drops each way.
vec2 weather_ripples(vec2 at, float lag) {
    vec4 drop = texture(weather_marks, vec3(at, 1.0));
    float age = fract(drop.a + view_clock * 1.6 + lag), behind = clamp((age - drop.r) * 5.0, 0.0, 2.0);
    // Two crests, each a cubic.
    float phase = 2.0 * fract(behind) - 1.0, wave = 2.6 * phase * (1.0 - phase * phase);
    return (drop.gb * 2.0 - 256.0 / 255.0) * (wave * (1.0 - age) * weather_amounts.x);
}
