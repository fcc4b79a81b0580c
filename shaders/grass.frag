// Stores a blade in the G-buffer. It is lit as the ground under it is.

#include "lib/gbuffer_write.glsl"

in vec4 blade;

void main() {
    store_surface(Surface(blade.rgb, vec3(0.0, 0.0, 1.0), 0.2, 0.0, blade.a, 1.0, 0.0));
}
