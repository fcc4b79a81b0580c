// A material defines `Surface surface()`, from the fields of `corner`.

#define VARYING in
#define CORNER corner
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
    // A `Cutout` material has a hole where this is under a half.
    float cover;
};

Surface matte(vec3 albedo) {
    return Surface(albedo, normalize(corner.normal), 0.1, 0.0, corner.colour.a, 1.0);
}
