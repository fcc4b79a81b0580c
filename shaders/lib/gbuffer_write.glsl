// Stores a surface in the G-buffer.

#include "lib/gbuffer.glsl"
#include "lib/surface_fields.glsl"

layout(location = 0) out vec4 stored_albedo;
layout(location = 1) out vec4 stored_normal;
layout(location = 2) out vec4 stored_finish;

void store_surface(Surface found) {
    stored_albedo = vec4(sqrt(max(found.albedo, 0.0)), max(found.openness, LEAST_OPENNESS));
    stored_normal = vec4(pack_normal(found.normal), 1.0 - found.gloss);
    float passing = (found.translucency - found.self_shadow) * (127.0 / 255.0) + 127.0 / 255.0;
    stored_finish = vec4(found.metalness, found.clear_coat, passing, found.glow);
}
