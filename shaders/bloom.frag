// One step down or up a pyramid of blurs (Bjørge, 2015). FIRST keeps only what is brighter than white.

uniform sampler2D source;
// One texel of the target.
steady vec2 texel;
steady float reach;
steady float exposure;

out vec4 colour;

void main() {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        vec3 light = textureLod(source, (gl_FragCoord.xy + (vec2(i & 1, i >> 1) * 2.0 - 1.0) * reach) * texel, 0.0).rgb;
#ifdef FIRST
        float peak = max(max(light.r, light.g), max(light.b, 1e-4)) * exposure;
        // The cap keeps one glint from flashing across the picture.
        light *= min(peak * peak / (peak + 1.5), 7.0) / peak;
#endif
        sum += light;
    }
    colour = vec4(sum * 0.25, 0.0);
}
