// Stores a material's surface in the G-buffer.

#include "lib/depth.glsl"
#include "lib/gbuffer.glsl"
#include "lib/surface.glsl"
#include "lib/room.glsl"
#include MATERIAL

layout(location = 0) out vec4 first;
layout(location = 1) out vec4 second;
#ifdef INDOORS
layout(location = 2) out vec4 third;
#endif

void main() {
    write_depth();
    Surface found = surface();
#ifdef CUTOUT
    if (found.cover < 0.5) discard;
#endif
#ifdef INDOORS
    Lit lit = room_light(found);
    third = vec4(lit.light, ROOM_SUN);
    first = vec4(sqrt(found.albedo), 0.0);
    // The occlusion pass blurs 16 rays together. So they are scattered, and only the direct light's share are cast.
    vec2 cell = fract(floor(gl_FragCoord.xy * 0.5) * 0.25);
    vec3 dither = fract((cell.x + 0.25 * cell.y) * vec3(1.0, 7.0, 11.0)) + 1.0 / 32.0;
    vec3 to_light = lit.direct_share > dither.z ? lit.to_light : -found.normal;
    second = vec4(pack_normal(found.normal), found.gloss, pack_way(to_light, dither.xy));
#else
    first = vec4(sqrt(found.albedo), max(found.openness, LEAST_OPENNESS));
    second = vec4(pack_normal(found.normal), found.gloss, found.glow);
#endif
}
