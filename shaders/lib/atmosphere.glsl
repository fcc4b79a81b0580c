// The sky's colour and the haze. Light is linear, in units where a white wall facing the noon sun is about 3.

#include "lib/view.glsl"

// The terms of `render/sky_fit.rs`.
steady vec3 sky_base;
steady vec3 sky_slope;
steady vec3 sky_band;
steady vec3 sky_halo;
steady vec3 sky_afterglow;
steady vec3 sun_direction;
// The sun by day and the moon by night: the way to it, and its light.
steady vec3 key_direction;
steady vec3 key_light;
// What an open surface receives when it faces up, and down.
steady vec3 ambient_up;
steady vec3 ambient_down;
// The haze's density per metre, 1 over the distance at which the world ends, the density of the layer of mist or
// fog, and the lowest street's level.
steady vec4 fog_shape;
// The layer's level, 1 over its depth, and 1 for an eye in the open or 0 for one in a room or underground.
steady vec3 fog_layer;
// What light is multiplied by before tone mapping, but for what the light meter adds.
steady float exposure;

// What a pass writes. The cap keeps a glint within what half floats and the bloom can take.
vec4 stored_light(vec3 light) {
    return vec4(min(light, 60.0), 1.0);
}

// The sky between the clouds. Below the horizon it is as at the horizon.
vec3 sky_colour(vec3 direction) {
    float low = 1.0 / (1.0 + 2.0 * max(direction.z, 0.0)), low2 = low * low, low4 = low2 * low2;
    float sunward = 0.5 + 0.5 * dot(direction, sun_direction);
    sunward *= sunward;
    sunward *= sunward;
    vec3 root = sky_base + sky_slope * low + sky_band * low4 + sky_halo * (sunward * low2) + sky_afterglow * (sunward * low4 * low4);
    return root * root;
}

// What the haze before a point looks like. Near air lies in the ground's shade, so it lacks the sun's halo.
vec3 haze_colour(vec3 direction, float share) {
    return mix(ambient_up, sky_colour(direction), 0.15 + 0.85 * share);
}

// The share of a point's light that comes through the air. `render/weather/fog.rs` has the layer's shape.
float air_transmittance(vec3 position, float range) {
    vec2 thinning = 1.0 + max(view_eye.z - fog_layer.x + vec2(0.0, position.z), 0.0) * fog_layer.y;
    float half_depth = 0.5 * range * (fog_shape.x + fog_shape.z / (thinning.x * thinning.y));
    // The exponential's first terms, which are within half a percent of the light and far cheaper.
    float growth = 1.0 + half_depth * (1.0 + half_depth * (0.47 + 0.24 * half_depth));
    return 1.0 / (growth * growth);
}

// No fog lies between an eye and a surface that are both shut off from the sky.
float fog_reach(float openness) {
    return max(fog_layer.z, min(4.0 * openness * openness, 1.0));
}

// The share of a point's light that the haze replaces with the sky's.
float fog_share(vec3 position, float range) {
#ifdef FOG
    float edge = smoothstep(0.6, 1.0, length(position.xy) * fog_shape.y);
    return 1.0 - (1.0 - edge) * air_transmittance(position, range);
#else
    return 0.0;
#endif
}
