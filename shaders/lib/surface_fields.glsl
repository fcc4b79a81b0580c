// What a material says of a point. The model is glTF's metallic-roughness.

struct Surface {
    // Linear. For a metal, the colour of what it mirrors.
    vec3 albedo;
    vec3 normal;
    // 1 less the roughness: from 0 for chalk to 1 for glass.
    float gloss;
    // How brightly the albedo shines by itself, from 0 to 1.
    float glow;
    // How much of the sky's light reaches it.
    float openness;
    // A `Cutout` material has a hole where this is under a half. `Glass` hides this share of what is behind it.
    float cover;
    // How tall the grass on it grows, up to 2 m.
    float grass;
    // These three run from 0 to 1. A clear coat is a smooth film over the rest, such as lacquer or water.
    float metalness;
    float clear_coat;
    // How much of the light that falls on its back comes through, as in a leaf.
    float translucency;
    // How much of the sun its own relief hides. What is translucent has none.
    float self_shadow;
    // These two tell the weather what to do. How much passes over it: 0.3 for a pavement, 0.6 for a road, 1 in a rut.
    float traffic;
    // How likely water is to stand on it, from 0 to 1.
    float hollow;
};

Surface dielectric_surface(vec3 albedo, vec3 normal, float gloss, float glow, float openness, float cover, float grass) {
    return Surface(albedo, normal, gloss, glow, openness, cover, grass, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0);
}

// The constructor takes the first seven fields, however many follow.
#define Surface(albedo, normal, gloss, glow, openness, cover, grass) dielectric_surface(albedo, normal, gloss, glow, openness, cover, grass)
