// What a surface makes of a still's traced light. Whatever is not traced stays as the rasteriser has it.

#include "lib/outdoors.glsl"
#include "lib/traced.glsl"

// Of the sky's light, this much is left even in a cave.
const float LEAST_SKY_SHARE = 0.035;
// A room's baked light does not fade from one bounce to the next as true light would.
const float ROOM_BOUNCE_SHARE = 0.72;

vec3 traced_sky_light(Brdf brdf, vec3 position, float openness) {
    Brdf black = brdf;
    black.diffuse = vec3(0.0);
    vec3 mirrored = sky_light(black, position), scattered = sky_light(brdf, position) - mirrored;
#ifdef PATH_TRACED_SCATTERING
    // What the rays do not account for of a material's own shade is too fine for them, as in grass. On a
    // card of leaves, all of it is.
    vec4 around = traced_here(traced_scattering);
    float unshaded = brdf.translucency > 0.0 ? openness * openness : min(openness / max(around.a, 0.01), 1.0);
    scattered = max(brdf.diffuse * (1.0 - mirrored_share(brdf)) * around.rgb * unshaded, scattered * LEAST_SKY_SHARE);
#else
    scattered *= openness;
#endif
#ifdef PATH_TRACED_MIRRORS
    return scattered + mirrored_share(brdf) * traced_here(traced_mirrors).rgb;
#else
    return scattered + mirrored * openness;
#endif
}

vec3 traced_lamp_share() {
#ifdef PATH_TRACED_SHADOWS
    return traced_here(traced_shadows).rgb;
#else
    return vec3(1.0);
#endif
}

// Indoors. With PATH_TRACED_SCATTERING, `lib/room.glsl` has left out most of what bounces.
vec3 traced_room_light(Brdf brdf, vec3 baked) {
    baked *= traced_lamp_share();
#ifdef PATH_TRACED_SCATTERING
    baked += brdf.diffuse * traced_here(traced_scattering).rgb * ROOM_BOUNCE_SHARE;
#endif
#ifdef PATH_TRACED_MIRRORS
    baked = mix(baked, traced_here(traced_mirrors).rgb, mirrored_share(brdf));
#endif
    return baked;
}
