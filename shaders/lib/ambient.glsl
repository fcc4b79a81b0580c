// The light from the sky, and what has bounced.

#include "lib/atmosphere.glsl"

// What a surface gets from the sky, and from the ground and the walls of a usual street.
vec3 street_ambient(vec3 normal) {
    // Walls that face away from the sun see the sunlit ones opposite, and the rest see the bright side of the sky.
    const vec3 OPPOSITE_WALLS = vec3(0.075, 0.066, 0.054);
    float sunward = dot(normal.xy, sun_direction.xy);
    return mix(ambient_down, ambient_up, 0.5 + 0.5 * normal.z) * (1.0 + 0.15 * sunward) + key_light * OPPOSITE_WALLS * max(-sunward, 0.0);
}

// Each texel of the sky light's pass is traced from one pixel of a square of four by four.
vec2 traced_pixel(vec2 texel) {
    return min(4.0 * texel + 2.5, view_size - 0.5);
}

vec2 traced_texel_size() {
    return 1.0 / ceil(0.25 * view_size);
}

#ifdef SKY_LIGHT
uniform sampler2D sky_light_shares;

// What a pixel's own surroundings make of `street_ambient`: from those of the four nearest texels that are as far ahead.
vec3 ambient_share(float ahead) {
    vec2 at = 0.25 * (gl_FragCoord.xy - 2.5), first = floor(at), within = at - first, texel = traced_texel_size();
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        vec2 corner = vec2(i & 1, i >> 1), nearness = abs(1.0 - corner - within) + 0.02;
        vec4 found = textureLod(sky_light_shares, (first + corner + 0.5) * texel, 0.0);
        float gap = abs(found.a - ahead) + 0.02 * ahead;
        sum += vec4(found.rgb, 1.0) * (nearness.x * nearness.y / (gap * gap));
    }
    return sum.rgb / sum.a;
}
#else
vec3 ambient_share(float ahead) {
    return vec3(1.0);
}
#endif
