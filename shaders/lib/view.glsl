// The camera. Positions are metres from the eye, with x east, y north and z up.

uniform mat4 view_projection;
// Right and up, scaled to the picture's edges at 1 m, and the ray through its middle.
steady mat3 view_axes;
// The cosine and sine of the camera's roll.
uniform vec2 view_roll;
steady vec2 view_size;
steady float view_near;
// The eye in the world, with x and y wrapped every 4,096 m to keep them precise.
steady vec3 view_eye;
// Seconds, for whatever moves.
steady float view_clock;
// Hours since midnight.
steady float view_hour;
// East and north, in metres a second.
steady vec2 view_wind;
// How far the wind has carried the air, in metres. The wind times the clock would jump as the weather changes.
steady vec2 view_drift;
// Towards the sun or the moon.
steady vec3 view_sun;
// From 0 by day to 1 once the lamps are on.
steady float view_night;
// In metres: the unit of the distances at which levels of detail show.
uniform float view_detail_distance;
// With CLIPPED, nothing lower than this is drawn.
uniform float view_floor;

// Depth is reversed: it is `view_near` over the distance ahead, and 0 for the sky.
vec4 to_clip(vec3 position) {
    vec4 clip = view_projection * vec4(position, 1.0);
#ifndef DEPTH_ZERO_TO_ONE
    clip.z = 2.0 * clip.z - clip.w;
#endif
    return clip;
}

// The camera's right, were it level.
vec3 level_right() {
    return normalize(view_axes[0]) * view_roll.x + normalize(view_axes[1]) * view_roll.y;
}

// A step in pixels along the horizon and up from it, as a camera with this roll sees it.
vec2 rolled_step(vec2 level, vec2 roll) {
    return level * roll.x + vec2(-level.y, level.x) * roll.y;
}

// The same in shares of the picture's width and height.
vec2 rolled_uv_step(vec2 level, vec2 roll) {
    return level * roll.x + vec2(-level.y, level.x) * roll.y * view_size.yx / view_size;
}

// Where a pixel's ray is when it is 1 m ahead.
vec3 pixel_ray(vec2 pixel) {
    return view_axes * vec3(2.0 * pixel / view_size - 1.0, 1.0);
}
