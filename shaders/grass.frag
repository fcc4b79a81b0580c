// Stores a blade in the G-buffer. It is lit much as the ground under it is.

#include "lib/gbuffer_write.glsl"

in vec4 blade;
flat in vec2 tilt;

void main() {
    store_surface(Surface(blade.rgb, vec3(0.6 * tilt, 1.0), 0.2, 0.0, blade.a, 1.0, 0.0));
}
