// The sum of the scene's lights on a surface. With LAMP_SHADOWS, the nearest cast shadows.

#include "lib/local_light.glsl"
#include "lib/view.glsl"

uniform int directional_lights;

#ifdef LAMP_SHADOWS
// A row of square tiles, each the view from one lamp; see `render/lamp_shadow.rs`.
uniform sampler2D lamp_shadow_map;

// 0 in shadow and 1 in the light. `tile` is its middle's and its side's texels, 1 over the tangent of half its angle, and the shadow's depth.
float lamp_lit(vec3 position, vec3 normal, vec3 lamp, vec3 cone, vec4 tile) {
    const float NEAR_M = 0.5;
    // The view's axes (Duff et al., 2017).
    vec3 back = cone * inversesqrt(dot(cone, cone) + 1e-9);
    vec2 lean = back.xy * (-1.0 / (1.001 + back.z));
    vec3 right = vec3(1.0 + back.x * lean.x, back.x * lean.y, -back.x), up = vec3(right.y, 1.0 + back.y * lean.y, -back.y);
    // Stepping off a slanting surface by the filter's reach keeps it from shading itself.
    vec3 offset = position - lamp;
    float square_on = dot(normal, back), texel_m = -2.0 * dot(offset, back) / (tile.y * tile.z);
    offset += normal * (0.02 + 2.3 * texel_m * sqrt(max(1.0 - square_on * square_on, 0.0)));
    float inverse = 1.0 / max(-dot(offset, back), 1e-3), own_depth = NEAR_M * inverse * 1.012;
    vec2 within = vec2(dot(offset, right), dot(offset, up)) * (inverse * tile.z);

    // A tent over four texels each way.
    vec2 texels = vec2(tile.x, 0.5 * tile.y) + clamp(within, -0.99, 0.99) * (0.5 * tile.y) - 0.5;
    vec2 texel = 1.0 / vec2(textureSize(lamp_shadow_map, 0)), first = (floor(texels) - 0.5) * texel, past = fract(texels);
    const vec4 WEIGHTS = vec4(0.25, 0.5, 0.25, 0.0), SLOPES = vec4(-0.25, -0.25, 0.25, 0.25);
    vec4 columns = WEIGHTS + SLOPES * past.x, rows = WEIGHTS + SLOPES * past.y;
    float hidden = 0.0;
    for (int y = 0; y < 4; y++) {
        for (int x = 0; x < 4; x++) {
            hidden += columns[x] * rows[y] * step(own_depth, textureLod(lamp_shadow_map, first + vec2(x, y) * texel, 0.0).r);
        }
    }
    return 1.0 - hidden * tile.w * clamp(8.0 - 8.1 * max(abs(within.x), abs(within.y)), 0.0, 1.0);
}
#endif

// For what is indoors it stops at the first, to save time.
vec3 scene_lights(Brdf brdf, vec3 position, float ahead, bool is_outdoors) {
    vec4 span = cluster_at(gl_FragCoord.xy / view_size, ahead);
    float dark = cluster_grid.x * cluster_grid.y * cluster_grid.z, tiles = dark + 3.0;
    vec3 sum = vec3(0.0);
    // A software rasteriser runs a loop's body once more after a test at its top. An empty cluster has a dark light.
#ifdef LAMP_SHADOWS
    do {
        vec4 place = entry(span.x), cone = entry(span.x + 2.0);
        float later = floor(span.w * 0.125);
        float lit = lamp_lit(position, brdf.normal, place.xyz, cone.xyz, entry(tiles + span.w - 8.0 * later));
        sum += shaded_light(brdf, position, place, entry(span.x + 1.0), cone, lit);
        span.xw = vec2(span.x + 3.0, later);
    } while (span.x < span.z && is_outdoors);
    span.xy = span.x < span.y ? span.xy : vec2(dark);
#endif
    do {
#ifdef CONES
        sum += local_light(brdf, position, entry(span.x), entry(span.x + 1.0), entry(span.x + 2.0));
#else
        sum += local_light(brdf, position, entry(span.x), entry(span.x + 1.0), vec4(0.0, 0.0, 0.0, 1.0));
#endif
        span.x += 3.0;
    } while (span.x < span.y && is_outdoors);
#ifdef DIRECTIONAL_LIGHTS
    for (float i = tiles + 8.0; i < tiles + 8.0 + float(2 * directional_lights); i += 2.0) {
        sum += entry(i + 1.0).rgb * reflected(brdf, entry(i).xyz);
    }
#endif
    return sum;
}
