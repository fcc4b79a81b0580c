// Sun and moon shadows, from up to four cascades in the quarters of one map.

#ifdef SHADOWS
uniform sampler2D shadow_map;
// From the eye's space to the light's: metres across its beam, and depth from 0 to 1.
steady mat4 shadow_space;
// For each cascade: its centre across the beam, 1 over its half width, and its texel in metres.
steady mat4 shadow_cascades;
// One texel, as a share of the map.
steady float shadow_texel;

// The sun's radius, in radians. Haze makes its edge a little softer than its disc would.
const float SUN_RADIUS = 0.006;

// A tent over three texels each way. Four filtered lookups give the same, but a software rasteriser reads 16 for them.
float tent_filtered(vec2 texels, float own_depth) {
    vec2 middle = (floor(texels) + 0.5) * shadow_texel;
    vec3 columns = vec3(1.0 - fract(texels.x), 1.0, fract(texels.x)), rows = vec3(1.0 - fract(texels.y), 1.0, fract(texels.y));
    float light = 0.0;
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            light += columns[x] * rows[y] * step(textureLod(shadow_map, middle + vec2(x - 1, y - 1) * shadow_texel, 0.0).r, own_depth);
        }
    }
    return 0.25 * light;
}

#ifdef SOFT_SHADOWS
// `render/shadow.rs` allows for it.
const float WIDEST_PENUMBRA_TEXELS = 6.0;

// The mean over a quad of pixels, each of which lies half a pixel from its middle (Penner, 2011).
vec2 quad_mean(vec2 value, vec2 from_middle) {
    value -= dFdx(value) * from_middle.x;
    return value - dFdy(value) * from_middle.y;
}

// Percentage-closer soft shadows (Fernando, 2005): the farther off what casts, the wider the filter.
// `slope` is the surface's depth for each texel, and `texel_depth` the depth of a texel's width.
float penumbra_filtered(vec2 texels, float own_depth, vec2 slope, float texel_depth) {
    // The four pixels of a quad read different texels and pool them, unless they lie far apart in the map.
    vec2 in_quad = fract(0.5 * gl_FragCoord.xy) * 2.0 - 1.0;
    float apart = dot(fwidth(texels), vec2(1.0)) + fwidth(own_depth) / texel_depth * 0.1;
    float pooling = 1.0 - smoothstep(WIDEST_PENUMBRA_TEXELS, 2.0 * WIDEST_PENUMBRA_TEXELS, apart);
    vec2 blockers = vec2(0.0, 1e-6);
    for (int i = 0; i < 3; i++) {
        // Between them, a quad's pixels look at the corners of a wide square and of a narrower one that is turned.
        vec2 way = i == 0 ? 1.4 * in_quad : 0.6 * vec2(in_quad.x - in_quad.y, in_quad.x + in_quad.y);
        vec2 offset = i == 2 ? vec2(0.0) : way * (0.9 * WIDEST_PENUMBRA_TEXELS);
        float gap = textureLod(shadow_map, (texels + offset) * shadow_texel, 0.0).r - own_depth - dot(slope, offset);
        // What is straight between the surface and the sun counts most, and the nearer the more.
        blockers += gap > texel_depth ? vec2(gap, 1.0) * (i == 2 ? 1.5 : 1.0) / (gap + 100.0 * texel_depth) * texel_depth : vec2(0.0);
    }
    blockers = mix(blockers, quad_mean(blockers, in_quad), pooling);
    float radius = clamp(1.0 + SUN_RADIUS * blockers.x / (blockers.y * texel_depth), 1.2, WIDEST_PENUMBRA_TEXELS);

    // Three texels each way hold a narrow tent whole. Over a wider one they are spread out, and the quad fills the gaps.
    float stride = max(radius / 1.5, 1.0);
    pooling *= min(3.0 * (stride - 1.0), 1.0);
    vec2 first = texels + (0.5 * pooling * in_quad - 1.0) * stride;
    vec3 columns = floor(first.x + vec3(0.0, 1.0, 2.0) * stride) + 0.5, rows = floor(first.y + vec3(0.0, 1.0, 2.0) * stride) + 0.5;
    vec3 across = max(radius - abs(columns - texels.x), 0.0), up = max(radius - abs(rows - texels.y), 0.0);
    vec3 rise_across = own_depth + (columns - texels.x) * slope.x, rise_up = (rows - texels.y) * slope.y;
    float light = 0.0;
    for (int y = 0; y < 3; y++) {
        for (int x = 0; x < 3; x++) {
            float stored = textureLod(shadow_map, vec2(columns[x], rows[y]) * shadow_texel, 0.0).r;
            light += across[x] * up[y] * step(stored, rise_across[x] + rise_up[y]);
        }
    }
    vec2 sums = vec2(light, dot(across, vec3(1.0)) * dot(up, vec3(1.0))) / (radius * radius);
    sums = mix(sums, quad_mean(sums, in_quad), pooling);
    return clamp(sums.x / sums.y, 0.0, 1.0);
}
#endif

// 0 in shadow and 1 in the light. The normal should be that of the triangle, with no smoothing or relief.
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
    vec2 texels = (quarter + within * 0.25) / shadow_texel;
#ifdef SOFT_SHADOWS
    float texel_depth = cascade.w * length(vec3(shadow_space[0].z, shadow_space[1].z, shadow_space[2].z));
    vec2 slope = -(mat3(shadow_space) * normal).xy * texel_depth / max(dot(normal, to_light), 0.15);
    float light = penumbra_filtered(texels, at.z + 0.5 * texel_depth, slope, texel_depth);
#elif defined(UNFILTERED_SHADOWS)
    float light = step(textureLod(shadow_map, texels * shadow_texel, 0.0).r, at.z);
#else
    float light = tent_filtered(texels, at.z);
#endif
    return mix(light, 1.0, smoothstep(0.97, 0.995, max(abs(within.x), abs(within.y))));
}
#else
float sunlit(vec3 position, vec3 normal, vec3 to_light) {
    return 1.0;
}
#endif
