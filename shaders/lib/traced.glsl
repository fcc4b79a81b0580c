// The light that `render/still` has traced for each pixel.

#include "lib/view.glsl"

// The share that arrives of the lamps' light, or indoors of the room's; and of the sun's.
uniform sampler2D traced_shadows;
// What a white matte surface gives back of all that is around it, and how open it is to what is not near.
uniform sampler2D traced_scattering;
// What the surface mirrors, and what the nearest glass before it does.
uniform sampler2D traced_mirrors;
uniform sampler2D traced_glass;

vec4 traced_here(sampler2D light) {
    return textureLod(light, gl_FragCoord.xy / view_size, 0.0);
}
