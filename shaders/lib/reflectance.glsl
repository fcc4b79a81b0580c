// How a surface answers one light: Lambert, and Cook-Torrance with the GGX distribution (Walter et al., 2007).
// A light's colour is what a white matte surface that faces it gives back, so no term is divided by pi.

#include "lib/surface_fields.glsl"

// What a dielectric mirrors head on.
const float DIELECTRIC_F0 = 0.04;
// A smoother surface's highlight would fall between pixels.
const float LEAST_ROUGHNESS = 0.09;
// Light that has come through a leaf is yellower than what it gives back.
const vec3 THROUGH_A_LEAF = vec3(1.7, 1.5, 0.6);

struct Brdf {
    vec3 normal;
    vec3 to_eye;
    // The cosine between those two.
    float facing;
    vec3 diffuse;
    vec3 f0;
    float roughness;
    float clear_coat;
    float translucency;
};

Brdf brdf_of(Surface found, vec3 to_eye) {
    vec3 diffuse = found.albedo * (1.0 - found.metalness);
    vec3 f0 = mix(vec3(DIELECTRIC_F0), found.albedo, found.metalness);
    float facing = max(dot(found.normal, to_eye), 1e-3), roughness = max(1.0 - found.gloss, LEAST_ROUGHNESS);
    return Brdf(found.normal, to_eye, facing, diffuse, f0, roughness, found.clear_coat, found.translucency);
}

// How far Schlick's approximation (1994) has gone from f0 to 1.
float fresnel_weight(float cosine) {
    float glance = 1.0 - cosine, squared = glance * glance;
    return squared * squared * glance;
}

// The shares of its surroundings that a surface's base and its coat mirror. Roughness takes away the gain at a glance
// (Lagarde, 2011).
vec4 mirrored_layers(Brdf brdf) {
    float weight = fresnel_weight(brdf.facing), gloss = 1.0 - brdf.roughness;
    float coat = brdf.clear_coat * mix(DIELECTRIC_F0, 1.0, weight);
    return vec4(mix(brdf.f0, max(brdf.f0, gloss * gloss), weight) * (1.0 - coat), coat);
}

// The share that it mirrors sharply enough for one ray to find.
vec3 traced_share(Brdf brdf) {
    vec4 layers = mirrored_layers(brdf);
    return layers.rgb * (1.0 - smoothstep(0.3, 0.45, brdf.roughness)) + layers.a;
}

// All that it mirrors or, with TRACED_REFLECTIONS, what the reflections' pass leaves.
vec3 mirrored_share(Brdf brdf) {
    vec4 layers = mirrored_layers(brdf);
#ifdef TRACED_REFLECTIONS
    return layers.rgb + layers.a - traced_share(brdf);
#else
    return layers.rgb + layers.a;
#endif
}

// The highlight of a unit light in a clear coat, which is as smooth as anything may be. Masking hardly matters to that.
float coat_glint(Brdf brdf, vec3 to_light) {
    const float ALPHA = LEAST_ROUGHNESS * LEAST_ROUGHNESS;
    vec3 halfway = normalize(to_light + brdf.to_eye);
    float aligned = max(dot(brdf.normal, halfway), 0.0), spread = 1.0 + aligned * aligned * (ALPHA * ALPHA - 1.0);
    float fresnel = mix(DIELECTRIC_F0, 1.0, fresnel_weight(brdf.facing));
    return brdf.clear_coat * fresnel * 0.25 * ALPHA * ALPHA / (spread * spread * max(brdf.facing, 0.2));
}

// What comes back to the eye of a unit light.
vec3 reflected(Brdf brdf, vec3 to_light) {
    float cosine = dot(brdf.normal, to_light), lit = max(cosine, 0.0);
    // The halfway vector's length, squared; and its cosine to the normal, squared.
    float span = max(2.0 + 2.0 * dot(to_light, brdf.to_eye), 1e-4);
    // A bent normal may face away from the eye, and then has no highlight.
    float toward = dot(brdf.normal, brdf.to_eye), rise = toward > 0.0 ? lit + toward : 0.0, aligned = min(rise * rise / span, 1.0);
    float alpha = brdf.roughness * brdf.roughness, spread = 1.0 + aligned * (alpha * alpha - 1.0);
    // Hammon's approximation of Smith's masking (2017).
    float masking = mix(2.0 * lit * brdf.facing, lit + brdf.facing, alpha);
    float lobe = 0.5 * alpha * alpha / (spread * spread * masking);
    // Pores and fibres trap some of the light that glances off what is rough.
    vec3 fresnel = mix(brdf.f0, vec3(1.0 - 0.8 * alpha), fresnel_weight(0.5 * sqrt(span)));
    return brdf.diffuse * (lit + THROUGH_A_LEAF * (brdf.translucency * (lit - cosine))) + fresnel * (lobe * lit);
}
