// A reference grid at height 0, with lines every 1, 10 and 100 m. Where ground hides it, it shows faintly.

#include "lib/view.glsl"

uniform sampler2D depth;
// The eye east and north, wrapped every 100 m.
uniform vec2 grid_eye;

out vec4 colour;

// Lines a pixel wide, which fade out before they crowd together.
float lines(vec2 at, vec2 pixel, float spacing) {
    vec2 away = abs(fract(at / spacing - 0.5) - 0.5) * spacing / pixel;
    vec2 strength = (1.0 - min(away, 1.0)) * (1.0 - smoothstep(0.05, 0.25, pixel / spacing));
    return max(strength.x, strength.y);
}

void main() {
    vec3 ray = pixel_ray(gl_FragCoord.xy);
    float ahead = -view_eye.z / (abs(ray.z) < 1e-6 ? 1e-6 : ray.z);
    vec2 at = grid_eye + ray.xy * ahead, pixel = fwidth(at) + 1e-6;
    float cover = max(0.35 * lines(at, pixel, 1.0), max(0.65 * lines(at, pixel, 10.0), lines(at, pixel * 1.5, 100.0)));
    bool is_hidden = texelFetch(depth, ivec2(gl_FragCoord.xy), 0).r * ahead > view_near * 1.01;
    cover *= step(0.0, ahead) * (is_hidden ? 0.2 : 1.0);
    colour = vec4(cover);
}
