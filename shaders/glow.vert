// A small square for each light in view, six vertices apiece. It is all that shows of a distant one.

#include "lib/atmosphere.glsl"
#include "lib/lights.glsl"

uniform int first_glow;
uniform sampler2D depth;

out vec2 within;
flat out vec3 light;
flat out float glow_depth;

void main() {
    float first = float(first_glow + gl_VertexID / 6 * 2);
    vec4 place = entry(first), own = entry(first + 1.0);
    int number = gl_VertexID % 6;
    within = vec2(number == 1 || number == 2 || number == 4 ? 1.0 : -1.0, number == 2 || number > 3 ? 1.0 : -1.0);
    vec4 clip = to_clip(place.xyz);
    ivec2 pixel = clamp(ivec2((clip.xy / clip.w * 0.5 + 0.5) * view_size), ivec2(0), ivec2(view_size) - 1);
    // A lamp is inside its own housing, so what is just before it does not hide it.
    bool is_seen = clip.w > 1.0 && texelFetch(depth, pixel, 0).r * (clip.w * 0.99 - 0.6) < view_near;
    float pixels = place.w * 0.5 * view_size.y / length(view_axes[1]) / clip.w, drawn = max(pixels, 1.0 + view_size.y / 600.0);
    glow_depth = view_near / clip.w;
    light = own.rgb * mix(0.3, 1.0, pixels / drawn) * (1.0 - fog_share(place.xyz, length(place.xyz)));
    gl_Position = is_seen ? vec4(clip.xy / clip.w + within * drawn * 2.0 / view_size, 0.0, 1.0) : vec4(2.0, 2.0, 0.0, 1.0);
}
