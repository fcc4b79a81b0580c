// The murk between a submerged eye and what it sees.

#include "lib/atmosphere.glsl"

uniform sampler2D depth;
// Metres of water above the eye.
uniform float submerged;

out vec4 colour;

void main() {
    vec3 ray = pixel_ray(gl_FragCoord.xy);
    float ahead = min(view_near / max(texelFetch(depth, ivec2(gl_FragCoord.xy), 0).r, 1e-6), submerged / max(ray.z, 1e-6));
    vec3 daylight = (ambient_up + key_light * key_direction.z) * exp(-submerged * 0.06) * (1.0 + 0.6 * normalize(ray).z);
    colour = vec4(vec3(0.008, 0.07, 0.09) * daylight, 1.0) * (1.0 - 0.75 * exp(-ahead * length(ray) / 11.0));
}
