// A built-in vehicle, whose colours `vehicle.vert` has worked out.
// detail.z is its gloss. shape: its glow, its cover, a letter's layer, and whether letters are light on dark.

#ifdef LETTERS
uniform sampler2DArray letters;

// Letters are mostly seen at a slant, which would blur them.
const float SHARPER = -0.8;
#endif

const float LOW_GLOSS = 0.7;

Surface surface() {
    vec3 albedo = corner.colour.rgb;
#ifdef LETTERS
    float ink = texture(letters, vec3(corner.uv, corner.shape.z), SHARPER).r;
    albedo *= mix(0.008, 1.0, mix(1.0 - ink, ink, corner.shape.w));
#endif
    Surface found = matte(albedo);
    // Lighting mirrors a made-up row of buildings low down, which on a curved panel would look like the grain of wood.
    float skyward = smoothstep(0.15, 0.55, reflect(normalize(corner.position), found.normal).z);
    found.gloss = min(corner.detail.z, mix(LOW_GLOSS, 1.0, skyward));
    found.glow = corner.shape.x;
    found.cover = corner.shape.y;
    return found;
}
