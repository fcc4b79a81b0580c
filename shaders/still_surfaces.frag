// Unpacks a part of the G-buffer, for `render/still/surfaces.rs`.

#include "lib/pinholes.glsl"
#include "lib/reflectance.glsl"

steady vec2 first_pixel;

// From the eye; and the share of its surroundings that it mirrors, which is 0 only for the sky.
out vec4 place;
// The normal and the roughness.
out vec4 facing;
// And the translucency.
out vec4 diffuse;
// Indoors, the way to its chief light; and the clear coat's share of what is mirrored.
out vec4 mirror;

void main() {
    vec2 pixel = past_pinhole(gl_FragCoord.xy + first_pixel), uv = pixel / view_size;
    vec3 position = pixel_ray(pixel) * ahead_at(uv);
    Surface found = surface_at(uv);
    Brdf brdf = brdf_of(found, normalize(-position));
    float mirrored = max(mirrored_share(brdf).g, 1e-3);
    float coat = found.clear_coat * mix(DIELECTRIC_F0, 1.0, fresnel_weight(brdf.facing));
    place = vec4(position, textureLod(depth, uv, 0.0).r == 0.0 ? 0.0 : mirrored);
    facing = vec4(brdf.normal, 1.0 - found.gloss);
    diffuse = vec4(brdf.diffuse, brdf.translucency);
    mirror = vec4(is_indoors_at(uv) ? unpack_way(textureLod(gbuffer_finish, uv, 0.0).w) : vec3(0.0), coat / mirrored);
}
