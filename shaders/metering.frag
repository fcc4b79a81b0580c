// With EACH_ZONE, the mean brightness of a part of the picture. Without, the stops that all of those call for, which
// are blended over the last frame's.

#include "lib/film.glsl"

uniform sampler2D source;
uniform float exposure;
uniform vec2 stop_limits;
// What a picture that is far darker than a lit street may have beyond those.
uniform float spare_stops;
// What matters is mostly in the middle, and under the sky.
uniform vec2 subject;
// How much of the way the eye goes in this frame.
uniform float share;

out vec4 colour;

const int ZONES = 16, TAPS = 6;
// A glint or a lamp counts as no brighter than this.
const float BRIGHTEST = 1.5;
const float MIDDLE_GREY = 0.205;
// An error of less than this many stops is mostly let be, and only this share of the rest is made up.
const float TOLERANCE = 0.35, COMPENSATION = 0.85;
// A lit street lies at most this many stops under middle grey.
const float STREET_STOPS = 3.0;

void main() {
#ifdef EACH_ZONE
    // A mean of roots is swayed less by the sky than a plain one, and less by black corners than one of logarithms.
    float sum = 0.0;
    for (int i = 0; i < TAPS * TAPS; i++) {
        vec2 uv = (floor(gl_FragCoord.xy) + (vec2(i % TAPS, i / TAPS) + 0.5) / float(TAPS)) / float(ZONES);
        sum += sqrt(clamp(dot(textureLod(source, uv, 0.0).rgb, GREY) * exposure, 0.0, BRIGHTEST));
    }
    colour = vec4(sum / float(TAPS * TAPS));
#else
    vec2 sum = vec2(0.0);
    for (int i = 0; i < ZONES * ZONES; i++) {
        vec2 uv = (vec2(i % ZONES, i / ZONES) + 0.5) / float(ZONES), off = uv - subject;
        sum += vec2(textureLod(source, uv, 0.0).r, 1.0) / (0.15 + dot(off, off));
    }
    float error = log2(MIDDLE_GREY) - 2.0 * log2(max(sum.x / sum.y, 1e-3));
    float stops = COMPENSATION * error * abs(error) / (abs(error) + TOLERANCE);
    stops = clamp(stops, stop_limits.x, stop_limits.y) + clamp(COMPENSATION * (error - STREET_STOPS), 0.0, spare_stops);
    colour = vec4(stops, 0.0, 0.0, 1.0) * share;
#endif
}
