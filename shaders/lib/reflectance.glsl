// How a surface answers one light.

struct Spot {
    vec3 albedo;
    vec3 normal;
    vec3 to_eye;
    float exponent;
    float shine;
    // What is mirrored is not there to be scattered.
    float scattered;
    // The share of its surroundings that it mirrors.
    float mirrored;
};

Spot spot_of(vec3 albedo, vec3 normal, float gloss, vec3 to_eye) {
    float mirror = gloss * gloss * gloss * gloss, head_on = 0.03 + 0.2 * mirror * mirror;
    // 2 to the power 2 + 9 * gloss, within 4%.
    float exponent = 1.1892 + gloss * (0.8827 + 0.5217 * gloss);
    exponent *= exponent;
    exponent *= exponent;
    exponent *= exponent;
    // Schlick's approximation of how glancing light is mirrored.
    float glance = 1.0 - max(dot(normal, to_eye), 0.0), glance2 = glance * glance;
    float mirrored = mirror * mix(head_on, 1.0, glance2 * glance2 * glance);
    return Spot(albedo, normal, to_eye, exponent, head_on * (exponent + 8.0) * 0.1, 1.0 - head_on, mirrored);
}

// Lambert, and Blinn-Phong normalised so that a tighter highlight is brighter (Hoffman, 2010).
vec3 reflected(Spot spot, vec3 to_light) {
    // The cosine to the halfway vector is `rise` over `reach`.
    float lit = dot(spot.normal, to_light), rise = max(lit + dot(spot.normal, spot.to_eye), 1e-4);
    float reach = sqrt(max(2.0 + 2.0 * dot(to_light, spot.to_eye), rise * rise));
    // Schlick's fraction stands in for the power, which is dear on a software rasteriser (Schlick, 1994).
    float lobe = rise / (rise + 0.25 * spot.exponent * (reach - rise));
    lobe *= lobe;
    return (spot.albedo * spot.scattered + spot.shine * lobe * lobe) * max(lit, 0.0);
}

// `place` is the light's position and 1 over its range to the fourth; `light` its colour and the cone's sharpness.
vec3 local_light(Spot spot, vec3 position, vec4 place, vec4 light, vec4 cone) {
    vec3 offset = place.xyz - position;
    float squared = dot(offset, offset);
    vec3 to_light = offset * inversesqrt(squared + 1e-6);
    // Inverse square, eased to nothing at the light's range (Karis, 2013).
    float near = clamp(1.0 - squared * squared * place.w, 0.0, 1.0);
    float aimed = clamp(dot(to_light, cone.xyz) * light.w + cone.w, 0.0, 1.0);
    return light.rgb * reflected(spot, to_light) * (near * near * aimed * aimed / (squared + 5.0));
}
