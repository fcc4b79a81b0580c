// A window's pane, from outside. It is clear glass or, with FADING, a solid's look that thins as the eye nears.

#include "lib/depth.glsl"
#include "lib/outdoors.glsl"
#include "lib/shadow.glsl"
#include "lib/surface.glsl"
#include MATERIAL

uniform sampler2D depth;
#include "lib/reflections.glsl"
// The distances within which it is clear and beyond which it is solid, and how many times height counts in them.
steady vec3 pane_fading;
// How much of the open air there is to mirror.
steady float pane_mirroring;

out vec4 colour;

const float CLEAR_GLOSS = 0.92, CLEAR_COVER = 0.05;
// All the faces of double glazing mirror.
const float GLAZING_FACES = 3.5;

vec3 mirrored_light(Brdf brdf) {
    vec3 light = mirror_image(brdf, corner.position);
#ifdef TRACED_REFLECTIONS
    light = trace_reflection(corner.position + 0.1 * brdf.normal, reflect(-brdf.to_eye, brdf.normal), light, true).light;
#endif
    return light;
}

void main() {
    write_depth();
    Surface found = surface();
    float range = length(corner.position);
    vec3 to_eye = corner.position * (-1.0 / range);
    found.normal = normalize(found.normal);
#ifdef FADING
    // All as in `lighting.frag`.
    Brdf brdf = brdf_of(found, to_eye);
    vec3 light = sky_light(brdf, corner.position) * found.openness;
    light += found.albedo * found.glow * found.glow * BRIGHTEST_GLOW;
    float sun = sunlit(corner.position, found.normal, key_direction) * (0.7 + 0.3 * found.openness);
    light += key_light * reflected(brdf, key_direction) * sun * (1.0 - found.self_shadow);
#ifdef LIGHTS
    light += scene_lights(brdf, corner.position, 1.0 / gl_FragCoord.w, true);
#endif
#ifdef TRACED_REFLECTIONS
    light = mix(light, mirrored_light(brdf), traced_share(brdf));
#endif
    float haze = fog_share(corner.position, range);
    float solidity = smoothstep(pane_fading.x, pane_fading.y, length(corner.position * vec3(1.0, 1.0, pane_fading.z)));
    colour = stored_light(mix(light, haze_colour(-to_eye, haze), haze)) * solidity;
#else
    Brdf brdf = brdf_of(Surface(vec3(0.0), found.normal, CLEAR_GLOSS, 0.0, 1.0, 1.0, 0.0), to_eye);
    float mirrored = GLAZING_FACES * traced_share(brdf).g * pane_mirroring;
    mirrored /= 1.0 + mirrored * (1.0 - 1.0 / GLAZING_FACES);
    colour = vec4(mirrored_light(brdf) * mirrored, min(CLEAR_COVER + mirrored, 1.0));
#endif
}
