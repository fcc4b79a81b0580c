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
    first = vec4(sqrt(found.albedo), 0.0);
    third = vec4(room_light(found), ROOM_SUN);
#else
    first = vec4(sqrt(found.albedo), max(found.openness, LEAST_OPENNESS));
#endif
    second = vec4(pack_normal(found.normal), found.gloss, found.glow);
}
