// A lamp's light that the air scatters to the eye. The steps are at equal angles from the lamp (Kulla and Fajardo, 2012).

#include "lib/air.glsl"
#include "lib/lights.glsl"

flat in vec4 ball;
flat in vec4 place;
flat in vec4 light;
flat in vec4 cone;

out vec4 colour;

#ifdef FINE
const float STEPS = 6.0;
#else
const float STEPS = 4.0;
#endif

void main() {
    AirRay ray = air_ray();
    float middle = dot(ball.xyz, ray.way), half_chord = sqrt(max(ball.w * ball.w - dot(ball.xyz, ball.xyz) + middle * middle, 0.0));
    vec2 ends = clamp(middle + vec2(-half_chord, half_chord), 0.0, ray.range);
    float nearest = dot(place.xyz, ray.way), miss = sqrt(max(dot(place.xyz, place.xyz) - nearest * nearest, 0.0) + 1.0);
    // x / (1 + |x|) stands in for the arctangent.
    vec2 angles = (ends - nearest) / (miss + abs(ends - nearest));
    vec3 sum = vec3(0.0);
    for (float i = 0.0; i < STEPS; i++) {
        float angle = mix(angles.x, angles.y, (i + ray.dither) / STEPS), stretch = 1.0 / (1.0 - abs(angle));
        vec3 position = ray.way * (nearest + miss * angle * stretch), to_light;
        vec3 lit = beam_light(position, place, light, cone, to_light), inset = (position - ball.xyz) / ball.w;
        sum += lit * (air_phase(dot(to_light, ray.way)) * stretch * stretch * clamp(2.0 - 2.0 * dot(inset, inset), 0.0, 1.0));
    }
    float through = 1.0 - fog_share(ray.way * max(nearest, 0.0), max(nearest, 0.0));
    colour = vec4(sum * (miss * (angles.y - angles.x) / STEPS * through * ray.in_fog), 0.0);
}
