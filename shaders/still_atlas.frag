// Stores a material's surface as a ray needs it.

// A ray that ends in a room takes all of that room's light.
#undef PATH_TRACED_SCATTERING
#include "lib/surface.glsl"
#include "lib/room.glsl"
#include "lib/weather_surface.glsl"
#include MATERIAL

// The albedo's square root, and the cover.
out vec4 atlas_albedo;
// The fourth root of what it gives off; and 0 indoors, or else from a half to 1 for its translucency.
out vec4 atlas_light;

const float ATLAS_BRIGHTEST_TEXEL = 16.0;
// Rays scatter from everything as from chalk. This stands for what a glossy surface mirrors.
const float ATLAS_SHEEN = 0.07;

void main() {
    Surface found = surface();
    // A texel stands for what the rasteriser would cut at a half.
    float cover = smoothstep(0.0, 0.7, found.cover);
#if defined(WITH_WATER) || defined(WITH_SNOW)
    found = weather_exposed(found);
#endif
#ifdef INDOORS
    vec4 light = vec4(room_light(found).light, 0.0);
#else
    vec4 light = vec4(found.albedo * found.glow * found.glow * BRIGHTEST_GLOW, 0.5 + 0.5 * found.translucency);
#endif
    atlas_albedo = vec4(sqrt(max(mix(found.albedo, vec3(1.0), ATLAS_SHEEN * found.gloss), 0.0)), cover);
    atlas_light = vec4(sqrt(sqrt(max(light.rgb / ATLAS_BRIGHTEST_TEXEL, 0.0))), light.a);
}
