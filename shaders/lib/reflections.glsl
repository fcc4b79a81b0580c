// What a ray from a surface meets: in the lit picture (McGuire and Mara, 2014), or else in the panorama round the eye.
// The shader that includes this declares `depth`.

#include "lib/atmosphere.glsl"
#include "lib/traced.glsl"

uniform sampler2D mirrored_picture;
// Four faces side by side, with distances in alpha: filtered, and not.
uniform sampler2D panorama;
uniform sampler2D panorama_texels;
// 0 while the eye is indoors, where the panorama shows its room.
steady float panorama_share;
// From 0 to 1. Where frames are blended, it shifts the steps of each.
steady float ray_stagger;

const float PANORAMA_TALLNESS = 1.25;
// The panorama is no guide to what a surface this far from the eye would mirror.
const float PANORAMA_USEFUL_M = 150.0;
const float LONGEST_RAY_M = 3000.0;

struct RayHit {
    vec3 light;
    float metres;
    // From 0 for a miss to 1.
    float trust;
};

// The pixel's place from 0 to 1, and its depth. All three change evenly along a line in the picture.
vec3 to_screen(vec3 position) {
    vec4 clip = view_projection * vec4(position, 1.0);
    return vec3(clip.xy * 0.5 + 0.5 * clip.w, view_near) / clip.w;
}

// A ray that is not wanted ends at its first step.
RayHit trace_picture(vec3 position, vec3 way, bool is_wanted) {
    const float STEPS = 18.0;
    float ahead = dot(position, view_axes[2]), onward = dot(way, view_axes[2]);
    float reach = min(LONGEST_RAY_M, 0.8 * ahead / max(-onward, 1e-6));
    vec3 start = to_screen(position), span = to_screen(position + way * reach) - start;
    vec2 to_edge = abs(step(0.0, span.xy) - start.xy) / max(abs(span.xy), 1e-6);
    float on_screen = min(1.0, min(to_edge.x, to_edge.y));
    span *= on_screen;

    // The steps lengthen, since what is near the surface matters most.
    float before = 0.0, along = 0.0, count = ray_stagger;
    bool is_hit = false;
    do {
        count += 1.0;
        before = along;
        along = min(count * (count + 4.0) / (STEPS * (STEPS + 4.0)), 1.0);
        vec3 at = start + span * along;
        float stored = textureLod(depth, at.xy, 0.0).r, nearer_end = max(at.z, start.z + span.z * before);
        is_hit = stored > at.z * 1.002 && stored < nearer_end * 1.1;
    } while (is_wanted && !is_hit && along < 1.0);

    float halvings = 0.0;
    do {
        float middle = 0.5 * (before + along);
        vec3 at = start + span * middle;
        bool is_behind = is_hit && textureLod(depth, at.xy, 0.0).r > at.z;
        before = is_behind ? before : middle;
        along = is_behind ? middle : along;
        halvings += 1.0;
    } while (is_hit && halvings < 4.0);

    vec3 end = start + span * along;
    vec2 inset = min(end.xy, 1.0 - end.xy);
    // A ray that comes towards the eye would meet the sides of things that the picture does not have.
    float trust = (is_hit || on_screen == 1.0 ? 1.0 : 0.0) * smoothstep(-0.2, 0.1, onward) * smoothstep(0.0, 0.04, min(inset.x, inset.y));
    bool is_hidden = !is_hit && textureLod(depth, end.xy, 0.0).r > 4.0 * end.z;
    float metres = distance(pixel_ray(end.xy * view_size) * view_near / end.z, position);
    return RayHit(textureLod(mirrored_picture, end.xy, 0.0).rgb, metres, is_hidden ? 0.0 : trust);
}

// Above 1 or below 0 in y, it is off the panorama.
vec2 panorama_uv(vec3 way) {
    bool is_east_or_west = abs(way.x) > abs(way.y);
    float major = is_east_or_west ? way.x : -way.y, minor = is_east_or_west ? -way.y : -way.x;
    float face = (is_east_or_west ? 0.5 : 1.5) + (major < 0.0 ? 2.0 : 0.0), inverse = 0.5 / (abs(major) + 1e-6);
    return vec2(0.25 * (face + minor * sign(major) * inverse), 0.5 + way.z * inverse / PANORAMA_TALLNESS);
}

// It steps along the ray until that passes behind what the eye sees in its direction.
RayHit trace_panorama(vec3 position, vec3 way, bool is_wanted) {
    const float FIRST_M = 0.7, GROWTH = 1.8, LAST_M = 160.0;
    float metres = FIRST_M * (1.0 + 0.6 * ray_stagger) * (1.0 + 0.03 * length(position)), before = 0.0, gap = 0.0, gap_before;
    bool is_hit = false;
    do {
        before = metres;
        gap_before = gap;
        metres *= GROWTH;
        vec3 at = position + way * metres;
        gap = length(at) - textureLod(panorama_texels, panorama_uv(at), 0.0).a;
        is_hit = gap > 0.0 && gap < 1.2 * (metres - before);
    } while (is_wanted && !is_hit && metres < LAST_M);
    metres = is_hit ? mix(metres, before, gap / (gap + clamp(-gap_before, 1e-3, metres))) : LONGEST_RAY_M;

    vec2 uv = panorama_uv(position + way * metres);
    float trust = panorama_share * (1.0 - smoothstep(0.92, 1.0, uv.y)) * (1.0 - smoothstep(0.5, 1.0, length(position) / PANORAMA_USEFUL_M));
    return RayHit(textureLod(panorama, uv, 0.0).rgb, metres, trust);
}

// `otherwise` is what it meets if neither shows that.
RayHit trace_reflection(vec3 position, vec3 way, vec3 otherwise, bool is_wanted) {
#ifdef PATH_TRACED
    vec4 in_glass = traced_here(traced_glass);
    return RayHit(mix(otherwise, in_glass.rgb, in_glass.a), LONGEST_RAY_M, 1.0);
#endif
    RayHit near = trace_picture(position, way, is_wanted && dot(way, view_axes[2]) > -0.2);
#ifdef PICTURE_ALONE
    RayHit around = RayHit(otherwise, LONGEST_RAY_M, 0.0);
#else
    RayHit around = trace_panorama(position, way, is_wanted && near.trust < 1.0);
#endif
    vec3 light = mix(mix(otherwise, around.light, around.trust), near.light, near.trust);
    return RayHit(light, near.trust > 0.5 ? near.metres : around.metres, 1.0);
}
