// A material defines `Surface surface()`, from the fields of `corner`.
// MEDIUM_DETAIL is defined from `medium` quality up, and HIGH_DETAIL from `high`, for what is too dear below.

#define VARYING in
#define CORNER corner
#include "lib/gbuffer.glsl"
#include "lib/surface_fields.glsl"
#include "lib/varyings.glsl"
#include "lib/view.glsl"

Surface matte(vec3 albedo) {
    return Surface(albedo, normalize(corner.normal), 0.1, 0.0, corner.colour.a, 1.0, 0.0);
}

// The gloss whose highlight is as wide as that of a Blinn-Phong exponent (Walter et al., 2007).
float gloss_of(float shininess) {
    return 1.0 - sqrt(sqrt(2.0 / (max(shininess, 0.0) + 2.0)));
}

// Makes a surface give off linear light, up to `BRIGHTEST_GLOW`. Where that is bright, it takes over the albedo.
Surface emitting(Surface found, vec3 light) {
    float peak = max(max(light.r, light.g), max(light.b, 1e-5));
    found.albedo = mix(found.albedo, light / peak * 0.9, min(peak * 4.0, 1.0));
    found.glow = sqrt(min(peak / 0.9 / BRIGHTEST_GLOW, 1.0));
    return found;
}
