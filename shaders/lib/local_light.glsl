// How a surface answers a point or spot light.

#include "lib/lights.glsl"
#include "lib/reflectance.glsl"

// `lit` is 0 in the light's shadow.
vec3 shaded_light(Brdf brdf, vec3 position, vec4 place, vec4 light, vec4 cone, float lit) {
    vec3 to_light, direct = beam_light(position, place, light, cone, to_light);
    direct *= reflected(brdf, to_light) * lit;
#if defined(SPREAD_BEAMS) && !defined(PATH_TRACED_SCATTERING)
    return direct + brdf.diffuse * beam_bounce(position, place, light);
#else
    return direct;
#endif
}

vec3 local_light(Brdf brdf, vec3 position, vec4 place, vec4 light, vec4 cone) {
    return shaded_light(brdf, position, place, light, cone, 1.0);
}
