// The height below which all stays dry. What falls comes at a slant, so it reaches in under eaves that are high enough.

#include "lib/weather.glsl"

steady float texel;

// It falls this far for each metre that it strays.
const float STEEPNESS = 4.0;

float roof_at(vec2 texels) {
    return textureLod(weather_roofs, (gl_FragCoord.xy + texels) * texel, 0.0).r;
}

void main() {
    const float DEPTH_PER_TEXEL = STEEPNESS * WEATHER_TEXEL_M / WEATHER_HEIGHTS_M;
    float own = roof_at(vec2(0.0));
    float beside = min(min(roof_at(vec2(1.0, 1.0)), roof_at(vec2(-1.0, 1.0))), min(roof_at(vec2(1.0, -1.0)), roof_at(vec2(-1.0, -1.0))));
    float beyond = min(min(roof_at(vec2(3.0, 0.0)), roof_at(vec2(-3.0, 0.0))), min(roof_at(vec2(0.0, 3.0)), roof_at(vec2(0.0, -3.0))));
    // Under the edge of anything higher than a door, all is reached. The map cannot tell a wall from an arcade.
    float near_edge = max(beside, own - 1.4 * DEPTH_PER_TEXEL), under_eaves = own - beyond > 4.0 * DEPTH_PER_TEXEL ? beyond : own;
    gl_FragDepth = min(own, min(near_edge, under_eaves));
}
