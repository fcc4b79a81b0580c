// What the clouds' two passes share.

#include "lib/atmosphere.glsl"

// `render/cloud_noise.rs` has its layout.
uniform sampler2D cloud_noise;
steady float cloud_cover;
// Where in the noise this city's sky is.
steady vec2 cloud_shift;

// The height of the billows about their mean, and their slope towards the sun. They lie on a chart of the sky that keeps
// them round, and makes them smaller towards the horizon.
vec2 billows(vec3 direction, float frequency) {
    vec2 chart = direction.xy / (max(direction.z, 0.0) + 0.6);
    vec3 found = textureLod(cloud_noise, (chart - view_drift * 0.0004) * frequency + cloud_shift, 0.0).agb - 0.5;
    return vec2(found.x, dot(found.yz, sun_direction.xy - chart * sun_direction.z));
}
