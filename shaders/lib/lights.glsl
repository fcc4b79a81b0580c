// The table of the lights in view; `render/clusters.rs` has its layout.

uniform sampler2D light_table;
// 1 over its width and height.
steady vec2 light_texel;

// Whole numbers are floats here, and `texelFetch` is not used, since both cost a software rasteriser less.
vec4 entry(float index) {
    float row = floor(index * light_texel.x);
    return textureLod(light_table, (vec2(index - row * 1024.0, row) + 0.5) * light_texel, 0.0);
}

steady vec3 cluster_grid;
// The first slice's depth in metres, and the slices for each doubling of depth.
steady vec2 cluster_slicing;

// Its first and past-the-last entry, the end of its lights that have shadows, and their tiles as digits in base 8.
vec4 cluster_at(vec2 uv, float ahead) {
    float slice = log2(max(ahead / cluster_slicing.x, 1.0)) * cluster_slicing.y;
    vec3 cluster = min(floor(vec3(uv * cluster_grid.xy, slice)), cluster_grid - 1.0);
    return entry((cluster.z * cluster_grid.y + cluster.y) * cluster_grid.x + cluster.x);
}

// The entries of the lights that may reach a point, three to a light.
vec2 cluster_span(vec2 uv, float ahead) {
    return cluster_at(uv, ahead).xy;
}

// What a white matte surface that faces a light gives back. `render/beam.rs` has the same, and packs the entries.
vec3 beam_light(vec3 position, vec4 place, vec4 light, vec4 cone, out vec3 to_light) {
    vec3 offset = place.xyz - position;
    float squared = dot(offset, offset), inverse = inversesqrt(squared + 1e-6), reached = squared * place.w;
    to_light = offset * inverse;
#ifdef SPREAD_BEAMS
    // A beam is spread along a level line by bringing all that it lights nearer that way.
    float high = floor(light.w * (1.0 / 256.0));
    vec2 spread = vec2(floor(light.w) - 256.0 * high, high) * (1.0 / 127.0) - 1.0;
    offset.xy -= spread * dot(spread, offset.xy);
    squared = dot(offset, offset);
    inverse = inversesqrt(squared + 1e-6);
#endif
    // Inverse square, eased to nothing at the light's range (Karis, 2013).
    float share = max(1.0 - reached * reached, 0.0) * clamp(dot(offset, cone.xyz) * inverse + cone.w, 0.0, 1.0);
    return light.rgb * (share * share / (squared + 5.0));
}

// What comes back from all that a light falls on, to a white matte surface that faces any way.
vec3 beam_bounce(vec3 position, vec4 place, vec4 light) {
    vec3 offset = place.xyz - position;
    float left = max(1.0 - dot(offset, offset) * place.w, 0.0);
    return light.rgb * (left * left * left * fract(light.w) * (1.0 / 64.0));
}
