// Stores a material's surface in the G-buffer.

#include "lib/depth.glsl"
#include "lib/gbuffer_write.glsl"
#include "lib/surface.glsl"
#include "lib/room.glsl"
#include "lib/weather_surface.glsl"
#include MATERIAL

#ifdef INDOORS
layout(location = 3) out vec4 stored_room_light;
#define FIRST_LABEL 4
#define SECOND_LABEL 5
#else
#define FIRST_LABEL 3
#define SECOND_LABEL 4
#endif
#include "lib/labels_write.glsl"

void main() {
    write_depth();
    Surface found = surface();
#ifdef CUTOUT
    bool is_hole = found.cover < 0.5;
#endif
#if defined(WITH_WATER) || defined(WITH_SNOW)
    found = weather_exposed(found);
#endif
#ifdef CUTOUT
    if (is_hole) discard;
#endif
    store_surface(found);
#ifdef LABELS
    store_labels();
#endif
#ifdef INDOORS
    Lit lit = room_light(found);
    stored_room_light = vec4(lit.light, ROOM_SUN);
    stored_albedo.a = 0.0;
    // The occlusion pass blurs 16 rays together. So they are scattered, and only the direct light's share are cast.
    vec2 cell = fract(floor(gl_FragCoord.xy * 0.5) * 0.25);
    vec3 dither = fract((cell.x + 0.25 * cell.y) * vec3(1.0, 7.0, 11.0)) + 1.0 / 32.0;
#ifdef PATH_TRACED
    dither = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698)) * vec3(1.0, 7.0, 11.0) + room_dither);
#endif
    vec3 to_light = lit.direct_share > dither.z ? lit.to_light : -found.normal;
    stored_finish.w = pack_way(to_light, dither.xy);
#endif
}
