// A material defines `Surface surface()`, from the fields of `corner`.

#define VARYING in
#define CORNER corner
#include "lib/gbuffer.glsl"
#include "lib/varyings.glsl"
#include "lib/view.glsl"

struct Surface {
    // Linear.
    vec3 albedo;
    vec3 normal;
    // From 0 for chalk to 1 for glass.
    float gloss;
    // How brightly the albedo shines by itself, from 0 to 1.
    float glow;
    // How much of the sky's light reaches it.
    float openness;
    // A `Cutout` material has a hole where this is under a half. `Glass` hides this share of what is behind it.
    float cover;
    // How tall the grass on it grows, up to 2 m.
    float grass;
};

Surface matte(vec3 albedo) {
    return Surface(albedo, normalize(corner.normal), 0.1, 0.0, corner.colour.a, 1.0, 0.0);
}

// The gloss that gives a Blinn-Phong exponent, which runs from 4 to 2,048.
float gloss_of(float shininess) {
    return clamp((log2(shininess) - 2.0) / 9.0, 0.0, 1.0);
}

// Makes a surface give off linear light, up to `BRIGHTEST_GLOW`. Where that is bright, it takes over the albedo.
Surface emitting(Surface found, vec3 light) {
    float peak = max(max(light.r, light.g), max(light.b, 1e-5));
    found.albedo = mix(found.albedo, light / peak * 0.9, min(peak * 4.0, 1.0));
    found.glow = sqrt(min(peak / 0.9 / BRIGHTEST_GLOW, 1.0));
    return found;
}
