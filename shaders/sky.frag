// The sky, with sun, moon, stars and clouds, wherever nothing was drawn.

#include "lib/clouds.glsl"
#include "lib/hash.glsl"

// What `clouds.frag` found.
uniform sampler2D clouds;
steady float overcast;
steady float city_glow;
// What a cloud gives back where the sun or the moon is on it, and everywhere.
steady vec3 cloud_sunlight;
steady vec3 cloud_shade;

out vec4 colour;

float stars(vec3 direction) {
    vec2 chart = direction.xy / (1.0 + direction.z) * 190.0;
    vec4 star = hash4(ivec2(floor(chart)));
    float spot = 1.0 - smoothstep(0.0, 0.2, distance(fract(chart), 0.2 + 0.6 * star.xy));
    // A city's glow drowns all but the brightest.
    return spot * step(0.95, star.z) * max(star.w * star.w * star.w * star.w - 0.7 * city_glow, 0.0);
}

// The moon's seas, or the sun's plain disc, and the bright ring that haze puts around either.
vec3 disc(vec3 direction) {
    float along = dot(direction, key_direction), inside = smoothstep(0.99992, 0.99996, along) * smoothstep(-0.005, 0.01, direction.z);
#ifdef STARS
    inside *= 3.0 + 6.0 * value_noise((direction - key_direction).xz * 240.0).x;
#endif
    return key_light * (20.0 * inside + 0.0025 / (1.0012 - along));
}

void main() {
    vec3 direction = normalize(pixel_ray(gl_FragCoord.xy));
    float up = max(direction.z, 0.0), clearness = up * up / (up * up + 0.006);
    vec3 sky = sky_colour(direction), light = sky;
#ifdef OPEN_SKY
    light += disc(direction);
#ifdef STARS
    light += stars(direction) * view_night * view_night * clearness * 0.4 * (1.0 - overcast);
#endif
#endif

    vec2 uv = gl_FragCoord.xy / view_size;
#ifdef HEAPS
    vec2 billow = billows(direction, 1.15);
#ifdef FINE
    billow += billows(direction, 3.9) * vec2(0.4, 0.55);
#endif
    vec2 bulge = vec2(0.0, billow.x * 0.012 * (0.3 + up) / length(view_axes[1]));
    vec4 cloud = textureLod(clouds, uv - rolled_uv_step(bulge, view_roll), 0.0);
    // Droplets scatter forwards, so a cloud before the sun has a bright rim.
    float before_sun = 0.06 / (1.06 - dot(direction, sun_direction));
    float cirrus = max(cloud.a - 0.55 + 0.1 * billow.x, 0.0) * min(3.0 * cloud_cover, 1.0) * clearness * (1.0 - overcast);
    light = mix(light, cloud_shade + cloud_sunlight * (0.7 + before_sun), cirrus * cirrus);

    float depth = cloud.r - 0.5 + billow.x * 0.42;
    float relief = billow.x * 0.9 - billow.y * 0.25, thin = clamp(1.0 - 4.0 * depth, 0.0, 1.0);
    float sun = cloud.g * (1.0 + relief * (1.6 - cloud.g)) * (1.0 + 2.5 * before_sun * thin);
    float cover = smoothstep(-0.03, 0.17, depth) * clearness * (1.0 - overcast);
    light = mix(light, cloud_shade * cloud.b * (1.0 - 0.3 * billow.x) + cloud_sunlight * sun, cover);
#else
    vec4 cloud = textureLod(clouds, uv, 0.0);
#endif
#ifdef OVERCAST
    float lumps = billows(direction * vec3(1.0, 1.0, 2.5), 0.55).x;
    light *= 1.0 + (0.5 - cloud.a - 0.45 * lumps) * 0.8 * overcast * clearness;
#endif
#ifdef VEILED
    const float FAR_M = 3000.0;
    float through = air_transmittance(direction * FAR_M, FAR_M);
    light = mix(sky, light, through * through);
#endif
    colour = stored_light(light);
}
