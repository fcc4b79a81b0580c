// The sky, with sun, moon, stars and clouds, wherever nothing was drawn.

#include "lib/atmosphere.glsl"
#include "lib/hash.glsl"

uniform sampler2D depth;

out vec4 colour;

float stars(vec3 direction) {
    vec2 chart = direction.xy / (1.0 + direction.z) * 190.0;
    vec4 star = hash4(ivec2(floor(chart)));
    float spot = 1.0 - smoothstep(0.0, 0.2, distance(fract(chart), 0.2 + 0.6 * star.xy));
    return spot * step(0.95, star.z) * star.w * star.w;
}

void main() {
    if (texelFetch(depth, ivec2(gl_FragCoord.xy), 0).r > 0.0) discard;
    vec3 direction = normalize(pixel_ray(gl_FragCoord.xy));
    float above = smoothstep(0.0, 0.12, direction.z);
    vec3 light = sky_colour(direction) + stars(direction) * view_night * above * 0.9;
    light += key_light * 14.0 * smoothstep(0.99985, 0.99991, dot(direction, key_direction)) * smoothstep(-0.005, 0.01, direction.z);

    vec2 layer = direction.xy / (abs(direction.z) + 0.13) * 1.5 + view_clock * vec2(0.006, 0.002);
    const mat2 TWIST = mat2(1.6, 1.3, -1.3, 1.6);
    vec3 billows = value_noise(layer) * 0.54 + value_noise(TWIST * layer) * 0.27;
    float density = billows.x + value_noise(TWIST * TWIST * layer).x * 0.13 + value_noise(layer * 10.3).x * 0.06;
    // A cloud is brighter where it thins out towards the sun, and greyer where it is thick.
    float lit = clamp(0.62 - dot(billows.yz, key_direction.xy) * 0.5 - (density - 0.6) * 1.9, 0.12, 1.0);
    vec3 cloud = ambient_up * 0.8 + (key_light * 0.42 + sky_glow * 0.35) * lit;
    colour = vec4(mix(light, cloud, smoothstep(0.55, 0.72, density) * above * 0.92), 1.0);
}
