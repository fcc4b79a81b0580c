// A triangle round each of the FLAKES or the SPLASHES, or else each drop of rain. They are fixed in the world, and
// repeat in boxes of five sizes, so that the near ones are many and the far ones few.

#include "lib/atmosphere.glsl"
#include "lib/hash.glsl"
#include "lib/lights.glsl"
#include "lib/weather.glsl"

// The particle fills the unit circle.
out vec2 within;
flat out vec4 look;
// A splash's age from 0 to 1, and a number of its own.
flat out vec2 splash;

const float SMALLEST_BOX_M = 4.0, SPLASH_BOX_M = 16.0;
// The share of them that is in boxes smaller than each of the others.
const vec4 SMALLER_SHARES = vec4(0.03, 0.16, 0.45, 0.78);
const float SHUTTER_S = 1.0 / 70.0, SPLASH_S = 0.16;
// The wind in a street, as a share of that above the roofs.
const float STREET_WIND = 0.25;
// Nothing is drawn this near, where it would be inside a car or under an umbrella.
const float NEAREST_M = 1.0;
// Brighter drops would look like sparks.
const float BRIGHTEST_LAMPLIGHT = 0.8;
// A wall may stand this far outside the roof that the map has for it, and a streak leans.
const float MARGIN_M = 0.2;

// The copy of a point of the world that lies in a box before the eye, and how far it is from the box's sides.
vec4 boxed(vec3 world, float box) {
    vec3 middle = view_axes[2] * (0.42 * box), offset = fract((world - view_eye - middle) / box) - 0.5;
    return vec4(middle + offset * box, 0.5 - max(abs(offset.x), max(abs(offset.y), abs(offset.z))));
}

bool is_sheltered(vec3 position) {
    float roof = -WEATHER_HEIGHTS_M;
    for (int i = 0; i < 4; i++) roof = max(roof, weather_landing(position.xy + (vec2(i & 1, i >> 1) * 2.0 - 1.0) * MARGIN_M));
    return position.z < roof;
}

// Water sends most of a lamp's light onwards, so rain shows best against the light.
vec3 lamplight_at(vec3 position, vec4 clip, vec3 onwards, float forwardness) {
    vec3 sum = vec3(0.0);
#ifdef LIGHTS
    vec2 span = cluster_span(clamp(clip.xy / clip.w * 0.5 + 0.5, 0.0, 1.0), clip.w);
    for (float i = span.x; i < span.y; i += 3.0) {
        vec3 to_light, light = beam_light(position, entry(i), entry(i + 1.0), entry(i + 2.0), to_light);
        float against = 0.5 + 0.5 * dot(to_light, onwards);
        against *= against * against;
        sum += light * mix(0.8, 0.3 + 5.0 * against * against, forwardness);
    }
#endif
    return sum;
}

void main() {
    int number = gl_VertexID / 3, vertex = gl_VertexID % 3;
    vec4 luck = hash4(ivec2(number, 1)) + hash4(ivec2(number, 2)) / 255.0, own = hash4(ivec2(number, 3));
    float box = SMALLEST_BOX_M * exp2(dot(step(SMALLER_SHARES, vec4(own.w)), vec4(1.0)));
    splash = vec2(0.0);
#if defined(SPLASHES)
    float cycle = view_clock / SPLASH_S + luck.w;
    luck = hash4(ivec2(number, int(cycle) + 4)) + own / 255.0;
    splash = vec2(fract(cycle), luck.w);
    vec4 place = boxed(luck.xyz * SPLASH_BOX_M, SPLASH_BOX_M);
    place.zw = vec2(weather_landing(place.xy) + 0.015, 1.0);
    vec3 smear = vec3(0.0);
    float radius = 0.03 + 0.03 * luck.z, opacity = 0.3, forwardness = 0.9;
#elif defined(FLAKES)
    float speed = 0.8 + 0.6 * own.x;
    vec2 flutter = sin(view_clock * (0.9 + 1.4 * own.yz) + 40.0 * own.zx) * 0.22;
    vec4 place = boxed(luck.xyz * box + vec3(view_drift * STREET_WIND * (0.7 + 0.6 * own.y) + flutter, -speed * view_clock), box);
    vec3 smear = vec3(view_wind * STREET_WIND, -speed) * (0.25 * SHUTTER_S);
    float radius = (0.0025 + 0.004 * luck.w * luck.w) * sqrt(box / SMALLEST_BOX_M), opacity = 0.9, forwardness = 0.25;
#else
    float speed = 6.5 + 3.0 * own.x, windage = STREET_WIND * (0.8 + 0.4 * own.y);
    vec4 place = boxed(luck.xyz * box + vec3(view_drift * windage, -speed * view_clock), box);
    vec3 smear = vec3(view_wind * windage, -speed) * (0.5 * SHUTTER_S * sqrt(box / SMALLEST_BOX_M) * (0.7 + 0.8 * own.z));
    float radius = (0.0004 + 0.0007 * luck.w) * sqrt(box / SMALLEST_BOX_M), opacity = 0.4, forwardness = 1.0;
#endif
    float range = length(place.xyz);
    vec3 onwards = place.xyz / range;
    vec4 clip = to_clip(place.xyz);
    // What is thinner than a pixel is drawn wider and fainter.
    float drawn = max(radius, 1.6 * clip.w * length(view_axes[1]) / view_size.y);
    smear -= onwards * dot(smear, onwards);
    vec3 up = normalize(view_axes[1] * 1e-5 - smear);
    float half_length = length(smear) + drawn;
    opacity *= radius / drawn * (length(smear) + radius) / half_length;
    opacity *= smoothstep(NEAREST_M, 1.5 * NEAREST_M, range) * min(12.0 * place.w, 1.0) * (1.0 - fog_share(place.xyz, range));

    bool is_seen = clip.w > 0.5 * NEAREST_M && all(lessThan(abs(clip.xy), vec2(clip.w + 1.0)));
#ifndef SPLASHES
    is_seen = is_seen && !is_sheltered(place.xyz);
#endif
    vec3 light = ambient_up * 0.8 + ambient_down * 0.4 + key_light * 0.3;
    vec3 lamplight = is_seen ? lamplight_at(place.xyz, clip, onwards, forwardness) : vec3(0.0);
    light += lamplight / (1.0 + lamplight.r / BRIGHTEST_LAMPLIGHT);
    look = vec4(light, 1.0) * opacity;
    within = vertex == 0 ? vec2(0.0, 2.0) : vec2(vertex == 1 ? -1.732 : 1.732, -1.0);
    vec3 position = place.xyz + cross(onwards, up) * (within.x * drawn) + up * (within.y * half_length);
    gl_Position = is_seen ? to_clip(position) : vec4(2.0, 2.0, 0.0, 1.0);
}
