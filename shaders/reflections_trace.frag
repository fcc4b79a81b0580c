// At half size: the light that each smooth surface mirrors, and how many of these pixels its roughness blurs that over.
// That is below 0 for the other surfaces.

#include "lib/gbuffer_read.glsl"
#include "lib/outdoors.glsl"
#include "lib/reflections.glsl"

out vec4 colour;

// Brighter things have highlights of their own.
const float BRIGHTEST = 8.0;

void main() {
    vec2 pixel = floor(gl_FragCoord.xy) * 2.0 + 0.5, uv = pixel / view_size;
    Surface found = surface_at(uv);
    vec3 position = pixel_ray(pixel) * ahead_at(uv);
    float range = length(position);
    Brdf brdf = brdf_of(found, position / -range);
    bool is_smooth = traced_share(brdf).g > 1e-3 && range < 1e5;
#ifdef ROOMS
    is_smooth = is_smooth && !is_indoors_at(uv);
#endif
    vec3 way = reflect(-brdf.to_eye, brdf.normal), start = position + brdf.normal * (0.01 + 0.003 * range);
    RayHit hit = trace_reflection(start, way, mirror_image(brdf, position) * found.openness, is_smooth);

    // The lobe is about twice alpha wide, and what is near the surface is sharper.
    float roughness = mix(1.0 - found.gloss, 0.0, min(2.0 * brdf.clear_coat, 1.0));
    float pixels_per_radian = 0.25 * view_size.y / length(view_axes[1]);
    float blur = 2.0 * roughness * roughness * pixels_per_radian * hit.metres / (hit.metres + range);
    // A tight curve fans the rays out, and each stands for all between it and the next.
    blur = max(blur, min(0.2 * (length(fwidth(way)) * pixels_per_radian - 3.0), 2.0));
    colour = is_smooth ? vec4(min(hit.light, BRIGHTEST), blur) : vec4(0.0, 0.0, 0.0, -1.0);
}
