// A small square for each lamp's lens, six vertices apiece. It is all that shows of a distant light.

#include "lib/atmosphere.glsl"
#include "lib/lights.glsl"

uniform int first_glow;
uniform sampler2D depth;

// In radii of the glare's core.
out vec2 within;
flat out vec3 light;
// What is left of the glare at the square's edge.
flat out float rim;
flat out float glow_depth;

// A narrower core would flicker as it crossed from pixel to pixel.
const float LEAST_CORE_PIXELS = 0.72;
// The square ends where the glare is this bright on the screen.
const float FAINTEST = 0.02;
// However far away it is, a lens keeps this share of its brightness.
const float LEAST_SHARE = 0.07;

// The share of the four pixels round a point in which nothing is nearer than `ahead`.
float unhidden(vec2 pixel, float ahead) {
    vec2 low = floor(pixel - 0.5), past = pixel - 0.5 - low;
    vec4 stored;
    for (int i = 0; i < 4; i++) stored[i] = textureLod(depth, clamp(low + vec2(i & 1, i >> 1) + 0.5, vec2(0.5), view_size - 0.5) / view_size, 0.0).r;
    vec4 is_clear = step(stored * ahead, vec4(view_near));
    vec2 rows = mix(is_clear.xz, is_clear.yw, past.x);
    return mix(rows.x, rows.y, past.y);
}

void main() {
    float first = float(first_glow + gl_VertexID / 6 * 2);
    vec4 place = entry(first), own = entry(first + 1.0);
    vec4 clip = to_clip(place.xyz);
    vec2 centre = clip.xy / clip.w;
    float lens = place.w * 0.5 * view_size.y / length(view_axes[1]) / clip.w;
    // In a small picture the core is wider than it should be, and so dimmer.
    float true_core = max(0.5 * lens, LEAST_CORE_PIXELS * view_size.y / 720.0), core = max(true_core, LEAST_CORE_PIXELS);
    float share = max(0.5 * lens / true_core, LEAST_SHARE) * (true_core * true_core) / (core * core);
    // A lamp is inside its own housing, so what is just before it does not hide it.
    float seen = unhidden((centre * 0.5 + 0.5) * view_size, clip.w * 0.995 - own.w);
    light = own.rgb * share * seen * (1.0 - fog_share(place.xyz, length(place.xyz)));

    float reach = clamp(pow(max(light.r, max(light.g, light.b)) * exposure / FAINTEST + 1e-6, 1.0 / 3.0), 2.5, 12.0);
    int number = gl_VertexID % 6;
    within = vec2(number == 1 || number == 2 || number == 4 ? reach : -reach, number == 2 || number > 3 ? reach : -reach);
    rim = pow(1.0 + reach * reach, -1.5);
    glow_depth = view_near / clip.w;
    gl_Position = clip.w > 0.5 && seen > 0.0 ? vec4(centre + within * core * 2.0 / view_size, 0.0, 1.0) : vec4(2.0, 2.0, 0.0, 1.0);
}
