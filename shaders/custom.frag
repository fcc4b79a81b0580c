// Runs a post pass of the user's own, which defines `vec3 effect(vec2 uv)`.

#include "lib/gbuffer.glsl"
#include "lib/view.glsl"

uniform sampler2D source;
uniform sampler2D gbuffer_normal;
uniform sampler2D depth;
// In pixels, and in seconds.
uniform vec2 resolution;
uniform float time;

out vec4 colour;

// sRGB, from 0 to 1.
vec3 colour_at(vec2 uv) {
    return textureLod(source, uv, 0.0).rgb;
}

// Metres ahead of the eye. The sky is a million metres away.
float depth_at(vec2 uv) {
    return view_near / max(textureLod(depth, uv, 0.0).r, view_near * 1e-6);
}

// East, north and up. The sky's is zero.
vec3 normal_at(vec2 uv) {
    return unpack_normal(textureLod(gbuffer_normal, uv, 0.0).xyz) * step(depth_at(uv), 9e5);
}

#include MATERIAL

void main() {
    colour = vec4(effect(gl_FragCoord.xy / resolution), 1.0);
}
