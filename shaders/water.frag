// Blends water over the lit picture: the deeper it is, the less of the bed shows.

#include "lib/atmosphere.glsl"
#include "lib/shadow.glsl"
#include "lib/surface.glsl"
#include MATERIAL

uniform sampler2D depth;

out vec4 colour;

// How far one sees into it, in metres.
const float CLARITY = 3.0;

void main() {
    float stored = texelFetch(depth, ivec2(gl_FragCoord.xy), 0).r;
    if (stored > gl_FragCoord.z) discard;
    Surface water = surface();
    float range = length(corner.position);
    vec3 to_eye = -corner.position / range;
    float through = range * (gl_FragCoord.z / max(stored, 1e-9) - 1.0);
    float murk = 1.0 - 0.65 * exp(-through * (1.0 + abs(to_eye.z)) / CLARITY);

    float glance = 1.0 - abs(dot(water.normal, to_eye)), glance2 = glance * glance;
    float mirrored = 0.02 + 0.8 * glance2 * glance2 * glance;
    vec3 bounce = reflect(-to_eye, water.normal);
    bounce.z = abs(bounce.z) + 0.04;
    vec3 sun = key_light * sunlit(corner.position, vec3(0.0, 0.0, 1.0), key_direction);
    float exponent = exp2(2.0 + 9.0 * water.gloss);
    float glint = pow(max(dot(water.normal, normalize(key_direction + to_eye)), 1e-4), exponent) * exponent * 0.02;

    vec3 body = water.albedo * (ambient_up + sun * max(key_direction.z, 0.0));
    colour = mix(vec4(body, 1.0) * murk, vec4(sky_colour(normalize(bounce)), 1.0), mirrored) + vec4(sun * glint * (0.25 + mirrored), 0.0);
    colour = mix(colour, vec4(sky_colour(-to_eye), 1.0), fog_share(corner.position, range));
}
