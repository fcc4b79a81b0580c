// Reads the G-buffer. On a software rasteriser `texelFetch` costs more, for it works out a level's size lane by lane.

#include "lib/gbuffer.glsl"
#include "lib/surface_fields.glsl"
#include "lib/view.glsl"

uniform sampler2D gbuffer_albedo;
uniform sampler2D gbuffer_normal;
uniform sampler2D gbuffer_finish;
// Only with ROOMS.
uniform sampler2D gbuffer_room_light;
uniform sampler2D depth;

// Metres along the view's axis. The sky is a million metres away.
float ahead_at(vec2 uv) {
    return view_near / max(textureLod(depth, uv, 0.0).r, view_near * 1e-6);
}

vec3 normal_at(vec2 uv) {
    return unpack_normal(textureLod(gbuffer_normal, uv, 0.0).xyz);
}

bool is_indoors_at(vec2 uv) {
    return is_indoors(textureLod(gbuffer_albedo, uv, 0.0));
}

Surface surface_at(vec2 uv) {
    vec4 albedo = textureLod(gbuffer_albedo, uv, 0.0), finish = textureLod(gbuffer_finish, uv, 0.0);
    float gloss = 1.0 - textureLod(gbuffer_normal, uv, 0.0).w;
    Surface found = dielectric_surface(albedo.rgb * albedo.rgb, normal_at(uv), gloss, finish.w, albedo.a, 1.0, 0.0);
    found.metalness = finish.x;
    found.clear_coat = finish.y;
    float passing = finish.z * (255.0 / 127.0) - 1.0;
    found.translucency = max(passing, 0.0);
    found.self_shadow = found.translucency - passing;
    return found;
}
