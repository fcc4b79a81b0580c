// Traces a few rays from a pixel through the map of heights. Each brings the sky, or the light on what it hits.
// The 16 texels of a square share out one even set of directions, which the blur puts together again.

#include "lib/ambient.glsl"
#include "lib/gbuffer_read.glsl"
#include "lib/interleaving.glsl"
#include "lib/srgb.glsl"

// `render/sky_light/columns.rs` has its layout.
uniform sampler2D height_map;
steady vec3 eye_in_map;

// The light as a share of `street_ambient`, and the distance ahead.
out vec4 colour;

#if defined(MANY_RAYS)
const int RAYS = 6;
#elif defined(FEW_RAYS)
const int RAYS = 3;
#else
const int RAYS = 4;
#endif
const float MAP_SIDE_M = 384.0, HEIGHT_RANGE_M = 1024.0;
// Between these distances from the eye the map runs out, and the light becomes that of a usual street.
const vec2 FADE_M = vec2(110.0, 170.0);
// A ray starts this far from its surface, since the map's texels stick out of walls.
const float STAND_OFF_M = 0.7;
// Each step along a ray is this much longer than the last.
const float GROWTH = 2.1;
// What gets through a crown at each step.
const float THROUGH_FOLIAGE = 0.42;
const vec3 FOLIAGE_ALBEDO = vec3(0.085, 0.105, 0.055), UNDER_FOLIAGE_ALBEDO = vec3(0.17, 0.17, 0.14);
// The share of the open air's light that gets to the ground, and under a roof; and how far down a wall it has halved.
const float GROUND_OPENNESS = 0.7, COVERED_OPENNESS = 0.25, HALF_OPEN_M = 30.0;
// Windows, trim and dirt grey a wall's colour, and a camera's white balance takes out more of its cast.
const float BOUNCE_SATURATION = 0.55;
// It stands for all further bounces.
const float LEAST_SHARE = 0.05;

vec4 column_at(vec3 at) {
    return textureLod(height_map, at.xy * (1.0 / MAP_SIDE_M), 0.0) * vec4(vec3(HEIGHT_RANGE_M), 1.0);
}

// Whether a step between two heights meets what hangs over a column's ground.
bool meets_overhang(vec4 column, float from, float to) {
    return max(from, to) > column.y && min(from, to) < column.z;
}

bool is_foliage(vec4 column) {
    return column.w > 0.5;
}

bool is_blocked(vec4 column, float from, float to) {
    return to < column.x || meets_overhang(column, from, to) && !is_foliage(column);
}

vec3 albedo_of(vec4 column) {
    vec3 bits = floor(floor(column.w * 65535.0 + 0.5) * vec3(1.0 / 1024.0, 1.0 / 32.0, 1.0));
    vec3 paint = to_linear(fract(bits * (1.0 / 32.0)) + 1.0 / 64.0);
    return mix(vec3(dot(paint, vec3(0.3, 0.59, 0.11))), paint, BOUNCE_SATURATION);
}

float sun_at(vec3 at, float jitter) {
    float sun = 1.0, along = 1.5 + 2.0 * jitter, last = at.z;
    for (int i = 0; i < 4; i++) {
        vec3 next = at + key_direction * along;
        vec4 column = column_at(next);
        // A soft edge to the shadow makes for less noise.
        sun *= clamp(1.0 + (next.z - column.x) / (0.5 + 0.12 * along), 0.0, 1.0);
        sun *= meets_overhang(column, last, next.z) ? 0.3 * float(is_foliage(column)) : 1.0;
        last = next.z;
        along *= 2.5;
    }
    return sun;
}

// What a point on the ground or on a wall gives back along a ray.
vec3 bounced(vec4 column, vec3 at, vec3 ray, float jitter) {
    vec4 own = column_at(at);
    bool is_ground = ray.z < 0.0 && at.z > column.x, is_covered = at.z < own.z && !is_foliage(own);
    // The map has no normals. A wall is taken to face the ray, more or less.
    float on_wall = max(0.42 * length(key_direction.xy) - 0.5 * dot(normalize(ray.xy), key_direction.xy), 0.0);
    float openness = is_covered ? COVERED_OPENNESS : is_ground ? GROUND_OPENNESS : HALF_OPEN_M / (HALF_OPEN_M + abs(max(column.x, column.z) - at.z));
    vec3 ambient = mix(ambient_down, ambient_up, is_ground ? 1.0 : 0.5) * openness;
    vec3 albedo = is_foliage(column) ? UNDER_FOLIAGE_ALBEDO : albedo_of(column);
    return albedo * (ambient + key_light * ((is_ground ? key_direction.z : on_wall) * sun_at(at, jitter)));
}

vec3 radiance(vec3 start, vec3 ray, float jitter) {
    // The farthest along the ray that is known to be free, and the nearest that is blocked.
    float free = 0.0, blocked = 0.0, along = 0.9 + jitter * (GROWTH - 1.0), through = 1.0;
    vec4 hit = vec4(0.0);
    for (int i = 0; i < 6; i++) {
        vec3 at = start + ray * along;
        vec4 column = column_at(at);
        float last = start.z + ray.z * free;
        if (blocked == 0.0) {
            if (is_blocked(column, last, at.z)) {
                blocked = along;
                hit = column;
            } else {
                free = along;
                through *= meets_overhang(column, last, at.z) ? THROUGH_FOLIAGE : 1.0;
            }
        }
        along *= GROWTH;
    }
    bool has_hit = blocked > 0.0;
    for (int i = 0; i < 2; i++) {
        along = 0.5 * (free + blocked);
        vec3 at = start + ray * along;
        vec4 column = column_at(at);
        if (is_blocked(column, start.z + ray.z * free, at.z)) {
            blocked = along;
            hit = column;
        } else {
            free = along;
        }
    }
    // Clouds even the sky out.
    vec3 open = ray.z > 0.0 ? mix(ambient_up, sky_colour(ray), 0.25) * 1.08 : ambient_down;
    vec3 leaves = FOLIAGE_ALBEDO * (ambient_up + 0.35 * key_light);
    return mix(leaves, has_hit ? bounced(hit, start + ray * free, ray, jitter) : open, through);
}

void main() {
    vec2 pixel = traced_pixel(floor(gl_FragCoord.xy)), uv = pixel / view_size;
    float ahead = ahead_at(uv);
    vec3 position = pixel_ray(pixel) * ahead, normal = normal_at(uv);
    float weight = 1.0 - smoothstep(FADE_M.x, FADE_M.y, length(position * vec3(1.0, 1.0, 0.4)));
    if (weight == 0.0 || is_indoors_at(uv)) {
        colour = vec4(vec3(1.0), weight == 0.0 ? min(ahead, FARTHEST_STORED_M) : FARTHEST_STORED_M);
        return;
    }
    float rank = interleaved_rank();
    vec2 way = vec2(cos(rank * 43.98), sin(rank * 43.98));
    vec3 start = eye_in_map + position + normal * STAND_OFF_M, sum = vec3(0.0);
    for (int i = 0; i < RAYS; i++) {
        // A point on a sphere, added to the normal, gives directions in proportion to their cosines.
        float height = 2.0 * (float(i) + rank + 1.0 / 32.0) / float(RAYS) - 1.0;
        way = GOLDEN_TURN * way;
        vec3 ray = normalize(normal * 1.02 + vec3(way * sqrt(1.0 - height * height), height));
        sum += radiance(start, ray, fract(rank * 5.0 + float(i) * 0.382));
    }
    colour = vec4(mix(vec3(1.0), sum / (float(RAYS) * street_ambient(normal)), weight * (1.0 - LEAST_SHARE)), ahead);
}
