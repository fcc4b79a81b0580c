// Blends traced light over the picture, by the share that each surface mirrors sharply.

#include "lib/gbuffer_read.glsl"
#include "lib/outdoors.glsl"

uniform sampler2D traced;

out vec4 colour;

void main() {
    vec2 uv = gl_FragCoord.xy / view_size;
    Surface found = surface_at(uv);
    vec3 position = pixel_ray(gl_FragCoord.xy) * ahead_at(uv);
    float range = length(position);
    vec3 share = range < 1e5 ? traced_share(brdf_of(found, position / -range)) : vec3(0.0);
#ifdef ROOMS
    share *= is_indoors_at(uv) ? 0.0 : 1.0;
#endif
    // Each traced pixel was the lower left of four. What is too thin to have had a ray mirrors the mean light.
    vec4 seen = textureLod(traced, (0.5 * gl_FragCoord.xy + 0.25) / ceil(0.5 * view_size), 0.0);
    vec3 light = (seen.rgb + 0.01 * found.openness * mix(ambient_down, ambient_up, 0.5)) / (seen.a + 0.01);
    share *= 1.0 - fog_share(position, range);
    colour = vec4(light * share, share.g * (1.0 - found.metalness));
}
