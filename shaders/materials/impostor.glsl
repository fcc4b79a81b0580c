// A distant tree's card, from `impostor.vert`.
// detail: the way to the picture's right, and its layer. shape: the way to its top.

// The shade, the normal to the right and upwards, and the cover.
uniform sampler2DArray pictures;

const float LIGHTEST_SHADE = 1.25;

Surface surface() {
    vec4 texel = texture(pictures, vec3(corner.uv, corner.detail.w));
    vec2 lean = texel.gb * 2.0 - 1.0;
    float shade = texel.r * LIGHTEST_SHADE;
    vec3 normal = corner.detail.xyz * lean.x + corner.shape.xyz * lean.y + corner.normal * sqrt(max(1.0 - dot(lean, lean), 0.0));
    // Light comes through leaves, so a wood is never black against the sun.
    normal.z += 0.3;
    // Filtering would otherwise thin a crown with distance.
    return Surface(corner.colour.rgb * shade * shade, normal, 0.1, 0.0, 0.85, texel.a * 1.3, 0.0);
}
