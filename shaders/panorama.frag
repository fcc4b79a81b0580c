// Copies one face into the panorama, with its distance from the eye.

#include "lib/gbuffer_read.glsl"

uniform sampler2D source;
uniform vec2 face_corner;

out vec4 colour;

// The sun and the lamps have highlights of their own, and would flicker in so small a picture.
const float BRIGHTEST = 4.0;
const float SKY_M = 10000.0;

void main() {
    vec2 pixel = gl_FragCoord.xy - face_corner, uv = pixel / view_size;
    colour = vec4(min(textureLod(source, uv, 0.0).rgb, BRIGHTEST), min(length(pixel_ray(pixel)) * ahead_at(uv), SKY_M));
}
