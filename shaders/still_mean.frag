// Blends one view into the mean of a still's views.
// With OUT_OF_FOCUS it is blurred by its own share of the lens, so that the views do not show one by one.

#include "lib/pinholes.glsl"

uniform sampler2D source;
steady float share;
// The blur's radius in pixels for each dioptre out of focus, and the focus in dioptres.
steady vec2 blur;
steady float turn;

out vec4 colour;

const int TAPS = 12;

float radius_at(vec2 uv) {
    return blur.x * abs(1.0 / ahead_at(uv) - blur.y);
}

void main() {
    vec2 uv = past_pinhole(gl_FragCoord.xy) / view_size;
    vec4 sum = vec4(textureLod(source, uv, 0.0).rgb, 1.0);
#ifdef OUT_OF_FOCUS
    float radius = 1.3 * radius_at(uv);
    vec2 way = vec2(cos(turn), sin(turn));
    for (int i = 1; i <= TAPS; i++) {
        way = mat2(-0.7374, 0.6755, -0.6755, -0.7374) * way;
        float reach = radius * sqrt(float(i) / float(TAPS));
        vec2 at = uv + way * reach / view_size;
        // What is sharp does not spread into what is blurred.
        sum += vec4(textureLod(source, at, 0.0).rgb, 1.0) * step(reach, 2.0 * radius_at(at));
    }
#endif
    colour = sum * (share / sum.a);
}
