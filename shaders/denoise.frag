// One axis of a box blur four texels wide, which keeps to each texel's own plane. Alpha is the distance ahead.

uniform sampler2D noisy;
steady vec2 texel;
// From one tap to the next.
steady vec2 stride;
// How far off the plane a tap may be: a share of the distance, and metres.
steady vec2 tolerance;

out vec4 colour;

void main() {
    vec2 uv = gl_FragCoord.xy * texel;
    vec4 own = textureLod(noisy, uv, 0.0), taps[4];
    const vec4 OFFSETS = vec4(-2.0, -1.0, 1.0, 2.0), WEIGHTS = vec4(0.5, 1.0, 1.0, 0.5);
    for (int i = 0; i < 4; i++) taps[i] = textureLod(noisy, uv + stride * OFFSETS[i], 0.0);
    // Over a plane, one over the distance changes evenly. At an edge, the gentler side is the texel's own.
    vec4 rise = own.a / vec4(taps[0].a, taps[1].a, taps[2].a, taps[3].a) - 1.0;
    float slope = abs(rise.y) < abs(rise.z) ? -rise.y : rise.z;
    vec4 weights = WEIGHTS * clamp(2.0 - abs(rise - slope * OFFSETS) * own.a / (tolerance.x * own.a + tolerance.y), 0.0, 1.0);
    // Something a texel wide has no slope of its own.
    weights *= step(abs(slope), 0.25);
    vec3 sum = own.rgb + taps[0].rgb * weights.x + taps[1].rgb * weights.y + taps[2].rgb * weights.z + taps[3].rgb * weights.w;
    colour = vec4(sum / (1.0 + dot(weights, vec4(1.0))), own.a);
}
