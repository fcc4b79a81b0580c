// Sun and moon shadows, from up to four cascades in the quarters of one map.

#ifdef SHADOWS
uniform sampler2D shadow_map;
// From the eye's space to the light's: metres across its beam, and depth from 0 to 1.
steady mat4 shadow_space;
// For each cascade: its centre across the beam, 1 over its half width, and its texel in metres.
steady mat4 shadow_cascades;
// One texel, as a share of the map.
steady float shadow_texel;

// 0 in shadow and 1 in the light.
float sunlit(vec3 position, vec3 normal, vec3 to_light) {
    vec2 across = (shadow_space * vec4(position, 1.0)).xy;
    vec4 cascade = shadow_cascades[3];
    vec2 quarter = vec2(0.75);
    for (int i = 2; i >= 0; i--) {
        vec2 reach = abs(across - shadow_cascades[i].xy) * shadow_cascades[i].z;
        if (max(reach.x, reach.y) < 0.97) {
            cascade = shadow_cascades[i];
            quarter = vec2(i & 1, i >> 1) * 0.5 + 0.25;
        }
    }
    // Stepping off the surface by the filter's reach keeps it from shading itself.
    vec3 at = (shadow_space * vec4(position + (normal * 1.8 + to_light * 0.7) * cascade.w, 1.0)).xyz;
    vec2 within = (at.xy - cascade.xy) * cascade.z;
    // A tent over three texels each way. Four filtered lookups give the same, but a software rasteriser reads 16 for them.
    vec2 texels = (quarter + within * 0.25) / shadow_texel, middle = (floor(texels) + 0.5) * shadow_texel;
    vec3 columns = vec3(1.0 - fract(texels.x), 1.0, fract(texels.x)), rows = vec3(1.0 - fract(texels.y), 1.0, fract(texels.y));
    float light = 0.0;
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            light += columns[x] * rows[y] * step(textureLod(shadow_map, middle + vec2(x - 1, y - 1) * shadow_texel, 0.0).r, at.z);
        }
    }
    return mix(light * 0.25, 1.0, smoothstep(0.97, 0.995, max(abs(within.x), abs(within.y))));
}
#else
float sunlit(vec3 position, vec3 normal, vec3 to_light) {
    return 1.0;
}
#endif
