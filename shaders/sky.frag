// The sky, with sun, moon, stars and clouds, wherever nothing was drawn.

#include "lib/atmosphere.glsl"
#include "lib/hash.glsl"

steady float cloud_cover;

out vec4 colour;

float stars(vec3 direction) {
    vec2 chart = direction.xy / (1.0 + direction.z) * 190.0;
    vec4 star = hash4(ivec2(floor(chart)));
    float spot = 1.0 - smoothstep(0.0, 0.2, distance(fract(chart), 0.2 + 0.6 * star.xy));
    return spot * step(0.95, star.z) * star.w * star.w * star.w * star.w;
}

// The moon's seas, or the sun's plain disc.
vec3 disc(vec3 direction) {
    float along = dot(direction, key_direction), inside = smoothstep(0.99985, 0.99991, along) * smoothstep(-0.005, 0.01, direction.z);
#ifdef STARS
    inside *= 2.0 + 3.0 * value_noise((direction - key_direction).xz * 170.0).x;
    inside += 0.00006 / (1.0008 - along);
#endif
    return key_light * 14.0 * inside;
}

void main() {
    vec3 direction = normalize(pixel_ray(gl_FragCoord.xy));
    float above = smoothstep(0.0, 0.12, direction.z);
    vec3 sky = sky_colour(direction), light = sky + disc(direction);
#ifdef STARS
    light += stars(direction) * view_night * view_night * above * 0.7;
#endif

    vec2 layer = direction.xy / (abs(direction.z) + 0.13) * 1.5 + view_clock * vec2(0.006, 0.002);
    const mat2 TWIST = mat2(1.7, 1.4, -1.4, 1.7);
    vec3 billows = value_noise(layer) * 0.52 + value_noise(TWIST * layer) * 0.26 + value_noise(TWIST * TWIST * layer) * 0.13;
#ifdef FINE
    billows += value_noise(layer * 11.3 + billows.yz) * 0.06 + value_noise(TWIST * layer * 12.1) * 0.03;
#else
    billows.x += 0.045;
#endif
    float density = billows.x - mix(0.86, 0.08, sqrt(cloud_cover) * 0.6 + cloud_cover * cloud_cover * 0.4) + 0.03 * step(0.01, cloud_cover);
    // A cloud is brighter where it thins out towards the sun, and greyer where it is thick.
    float lit = clamp(0.85 - dot(billows.yz, normalize(key_direction.xy + 1e-4)) * 0.55 - density * 2.4, 0.12, 1.1);
    float sunward = 0.5 + 0.5 * dot(direction, sun_direction);
    vec3 cloud = ambient_up * 0.6 + sky * 0.25 + (key_light * 0.36 + sky_glow * (0.15 + 0.9 * sunward * sunward)) * lit;
    colour = stored_light(mix(light, cloud, smoothstep(0.0, 0.11, density) * above * 0.94));
}
