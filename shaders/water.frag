// Water: what lies behind it, bent and dimmed by depth; what it mirrors; and foam where it meets the shore.

#include "lib/atmosphere.glsl"
#include "lib/depth.glsl"
#include "lib/hash.glsl"
#include "lib/shadow.glsl"
#include "lib/surface.glsl"
#include "lib/weather.glsl"
#include MATERIAL

uniform sampler2D depth;
// The picture before any water was drawn.
uniform sampler2D behind;
// The view from under the mirroring level, and that level above the eye.
uniform sampler2D mirror;
steady float mirror_level;

out vec4 colour;

// The share of red, green and blue that each metre takes.
const vec3 ABSORPTION = vec3(0.5, 0.2, 0.17);

vec3 mirrored_light(vec3 bounce, vec3 normal, vec2 uv, float range) {
    vec3 sky = sky_colour(bounce);
#if defined(MIRROR)
    // Ripples stretch a reflection towards the eye far more than sideways.
    vec3 right = level_right();
    vec2 shift = vec2(dot(normal.xy, right.xy) * 0.07, dot(normal.xy, vec2(-right.y, right.x)) * 0.3) / length(view_axes[1]);
    // The camera under the water is rolled the other way.
    vec2 roll = view_roll * vec2(1.0, -1.0), smear = rolled_uv_step(vec2(0.0, 0.003 + 0.25 * abs(shift.y)), roll);
    vec2 at = vec2(uv.x, 1.0 - uv.y) + rolled_uv_step(shift, roll) * min(0.25 + 2.5 * abs(corner.position.z) / range, 0.6);
    vec3 seen = textureLod(mirror, at, 0.0).rgb + textureLod(mirror, at + smear, 0.0).rgb + textureLod(mirror, at - smear, 0.0).rgb;
    return abs(corner.position.z - mirror_level) < 0.6 ? seen / 3.0 : sky;
#elif defined(MARCH)
    // Steps along the ray, each longer than the last, until it passes just behind something in the picture.
    vec3 found = vec3(-1.0);
    float along = (1.0 + 0.3 * hash4(ivec2(gl_FragCoord.xy)).x) * (1.0 + 0.02 * range);
    for (int i = 0; i < 14; i++) {
        vec4 clip = to_clip(corner.position + bounce * along);
        vec2 at = clip.xy / clip.w * 0.5 + 0.5;
        float gap = clip.w - view_near / max(textureLod(depth, at, 0.0).r, 1e-9);
        found = found.z < 0.0 && gap > 0.0 && gap < 0.6 * along && at == clamp(at, 0.0, 1.0) ? vec3(at, 1.0) : found;
        along *= 1.45;
    }
    return found.z > 0.0 ? textureLod(behind, found.xy, 0.0).rgb : sky;
#else
    return sky;
#endif
}

void main() {
    write_depth();
    float stored = texelFetch(depth, ivec2(gl_FragCoord.xy), 0).r, own_depth = fragment_depth();
    if (stored > own_depth) discard;
    Surface water = surface();
#ifdef WITH_WATER
    vec2 world = view_eye.xy + corner.position.xy;
    vec2 rings = weather_ripples(world * 0.5, 0.0) + weather_ripples(world.yx * 0.3125, 0.5);
    rings *= step(weather_landing(corner.position.xy), corner.position.z + 0.5);
    water.normal = normalize(water.normal + vec3(rings * 0.45, 0.0));
    // From above, water mirrors too little to show them.
    water.albedo += 0.1 * length(rings);
#endif
    float range = length(corner.position);
    vec3 to_eye = -corner.position / range;
    float through = range * (own_depth / max(stored, 1e-9) - 1.0), deep = through * abs(to_eye.z);
    vec2 uv = gl_FragCoord.xy / view_size, bent = uv + water.normal.xy * min(through, 1.5) * 0.6 / (range + 3.0);
    // What stands before the water is not seen through it.
    vec3 beyond = textureLod(behind, textureLod(depth, bent, 0.0).r > own_depth ? uv : bent, 0.0).rgb;
#ifdef WITH_SNOW
    // Beyond the map of shelter, snow lies on the bed too.
    beyond *= 1.0 - 0.85 * weather_amounts.w;
#endif
    vec3 sun = key_light * sunlit(corner.position, vec3(0.0, 0.0, 1.0), key_direction);
    vec3 daylight = ambient_up + mix(sun, key_light, 0.4) * key_direction.z, body = water.albedo * daylight;
    float facing = abs(dot(water.normal, to_eye));
#ifdef FROM_BELOW
    // Past 49° from straight up, the surface mirrors the depths: Snell's window.
    colour = vec4(mix(body * (0.6 + facing), beyond, smoothstep(0.6, 0.7, facing)), 1.0);
#else
    // Sheltered water carries silt.
    vec3 light = mix(body, beyond, 0.85 * exp(-min((through + deep) * (1.0 + 2.0 * corner.shape.x), 80.0) * ABSORPTION));
    float glance = 1.0 - facing, glance2 = glance * glance, mirrored = 0.03 + 0.8 * glance2 * glance2 * glance;
    vec3 bounce = reflect(-to_eye, water.normal);
    light = mix(light, mirrored_light(normalize(vec3(bounce.xy, abs(bounce.z) + 0.04)), water.normal, uv, range), mix(mirrored, sqrt(mirrored), view_night));
    float exponent = exp2(2.0 + 9.0 * water.gloss);
    // Fog spreads the sun into a glow long before it hides the water.
    float haze = fog_share(corner.position, range), unveiled = air_transmittance(key_direction * 2000.0, 2000.0);
    light += sun * unveiled * unveiled * pow(max(dot(water.normal, normalize(key_direction + to_eye)), 1e-4), exponent) * exponent * 0.02 * (0.1 + mirrored);

#ifndef STILL
    float froth = value_noise((view_eye.xy + corner.position.xy) * 2.0 + view_clock * 0.3).x;
    float foam = smoothstep(0.1, 0.5, froth - deep * 0.8 + 0.12 * sin(view_clock * 1.3 + deep * 9.0)) / (1.0 + range / 150.0);
    // Rivers and lakes are sheltered, and have no surf.
    light = mix(light, daylight * 0.6, foam * 0.8 * (1.0 - corner.shape.x));
#endif
    colour = stored_light(mix(light, haze_colour(-to_eye, haze), haze));
#endif
}
