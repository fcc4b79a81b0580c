// From linear light to sRGB, along a filmic curve.

uniform sampler2D source;
uniform float exposure;
uniform sampler2D bloom;
uniform float bloom_strength;

out vec4 colour;

void main() {
    vec3 light = max(texelFetch(source, ivec2(gl_FragCoord.xy), 0).rgb, 0.0);
#ifdef BLOOM
    light += textureLod(bloom, gl_FragCoord.xy / vec2(textureSize(source, 0)), 0.0).rgb * bloom_strength * 0.045;
#endif
    light *= exposure;
    // The curve deepens colours, so they are thinned first; greens most, as film does.
    float others = max(light.r, light.b);
    light.rb += vec2(0.16, 0.08) * clamp(light.g - others, 0.0, 2.0 * others);
    light = mix(vec3(dot(light, vec3(0.3, 0.59, 0.11))), light, 0.86);
    // Narkowicz's fit of the ACES curve (2016).
    vec3 mapped = min(light * (2.51 * light + 0.06) / (light * (2.43 * light + 0.59) + 0.14), 1.0);
    vec3 srgb = min(12.92 * mapped, max(1.055 * pow(mapped + 1e-7, vec3(1.0 / 2.4)) - 0.055, 0.04));
    // Interleaved gradient noise (Jimenez, 2014) hides the bands in the sky.
    float grain = fract(52.9829 * fract(dot(gl_FragCoord.xy, vec2(0.0671106, 0.00583715))));
    colour = vec4(srgb + (grain - 0.5) / 255.0, 1.0);
}
