// Stores a material's surface in the G-buffer.

#include "lib/depth.glsl"
#include "lib/gbuffer.glsl"
#include "lib/surface.glsl"
#include MATERIAL

layout(location = 0) out vec4 first;
layout(location = 1) out vec4 second;

void main() {
    write_depth();
    Surface found = surface();
#ifdef CUTOUT
    if (found.cover < 0.5) discard;
#endif
    first = vec4(sqrt(found.albedo), found.openness);
    second = vec4(pack_normal(found.normal), found.gloss, found.glow);
}
