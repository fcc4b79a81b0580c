// What the weather makes of any material's surface: WITH_WATER, after Lagarde (2013), and WITH_SNOW.

#include "lib/surface.glsl"
#include "lib/weather.glsl"

const vec3 WEATHER_SNOW = vec3(0.92, 0.92, 0.92), WEATHER_SLUSH = vec3(0.23, 0.205, 0.175);

// The marks at a point. On a wall they are drawn out downwards, as water runs.
struct WeatherSpot {
    vec2 place;
    // The mesh's own normal.
    vec3 facet;
    vec4 broad;
    vec4 fine;
    // From 0 under a roof to 1 in the open.
    float exposure;
};

WeatherSpot weather_spot(Surface found) {
    vec3 world = view_eye + corner.position, facet = normalize(corner.normal);
    vec2 at = facet.z > 0.3 ? world.xy : vec2(2.0 * (abs(facet.x) > abs(facet.y) ? world.y : world.x), 0.16 * world.z);
    // On leaves they sway with them.
    at = found.translucency > 0.0 ? 5.0 * corner.uv + 0.25 * world.xy : at;
    // Streets are seen at a glance, where the usual level would blur every puddle away.
    vec4 broad = texture(weather_marks, vec3(at * (1.0 / 32.0), 0.0), -1.5);
    vec4 fine = texture(weather_marks, vec3(at * 0.5, 0.0), -1.0);
    vec3 stray = vec3((vec2(broad.y, fine.y) - 0.5) * 0.25, 0.12);
    vec3 mapped = weather_mapped(corner.position + facet * 0.15 + stray);
    // Beyond the map, only what sees next to no sky is sheltered.
    float beyond = clamp(max(abs(mapped.x - 0.5), abs(mapped.y - 0.5)) * 25.0 - 11.4, 0.0, 1.0);
    float exposure = mix(texture(weather_dry, mapped), clamp(found.openness * 4.0 - 0.6, 0.0, 1.0), beyond);
    return WeatherSpot(world.xy, facet, broad, fine, exposure * clamp(1.0 + 3.0 * facet.z + 3.0 * found.translucency, 0.0, 1.0));
}

Surface weather_wetted(Surface found, WeatherSpot spot, float wetness) {
    float upward = clamp(spot.facet.z * 2.5 - 0.25, 0.0, 1.0);
    // Walls are wet in runs. What dries does so in patches.
    float runs = smoothstep(0.25, 0.85, 0.6 * spot.broad.y + 0.25 * spot.broad.x + 0.25 * spot.fine.y);
    float soaked = clamp(2.0 * wetness * spot.exposure - 0.7 + 0.7 * spot.broad.x, 0.0, 1.0) * min(8.0 * wetness * spot.exposure, 1.0);
    soaked *= mix(0.25 + 0.65 * runs, 1.0, upward);
    // Water that fills its pores traps light, which darkens a thing and deepens its colour.
    float porosity = clamp(1.3 - 1.8 * found.gloss, 0.0, 1.0) * (1.0 - found.metalness) * (1.0 - found.clear_coat) * step(found.glow, 0.0);
    found.albedo *= mix(vec3(1.0), 0.38 + 0.5 * found.albedo, soaked * porosity);
    float bare = 1.0 - min(20.0 * (found.grass + found.translucency), 1.0), depth = spot.broad.x + 0.4 * found.hollow + 0.1 * spot.fine.y;
    float film = mix(0.5, mix(0.35, 0.68 + 0.13 * min(depth, 1.0), bare), upward);
    found.gloss = mix(found.gloss, max(found.gloss, film), soaked);
    found.normal = normalize(found.normal) + vec3(spot.fine.zw - 0.5, 0.0) * (0.07 * soaked * upward);
    // Cut-outs are mostly leaves, which lie many layers deep.
#if defined(WITH_WATER) && !defined(CUTOUT)
    float level = smoothstep(0.99, 0.998, spot.facet.z) * bare * (1.0 - found.clear_coat);
    float puddle = smoothstep(0.0, 0.07, depth - 1.55 + 0.62 * weather_amounts.z * spot.exposure) * level;
    vec2 rings = weather_ripples(spot.place, 0.0);
#ifdef MEDIUM_DETAIL
    rings += weather_ripples(spot.place.yx * 0.75 + 0.37, 0.5);
#endif
    found.normal = mix(found.normal, vec3(rings * 0.16, 1.0), puddle);
    found.albedo *= 1.0 - 0.3 * puddle;
    found.gloss = mix(found.gloss, 0.95, puddle);
#endif
    return found;
}

Surface weather_snowed(Surface found, WeatherSpot spot) {
    float ragged = 0.45 * spot.fine.y + 0.35 * spot.broad.y + 0.2 * spot.broad.x;
    // A sill may be only painted on its wall.
    float upward = max(spot.facet.z, normalize(found.normal).z - 0.15);
    // A crown's leaves lie every way, whatever its normal.
    float held = found.translucency > 0.0 ? 0.4 + 0.22 * upward : clamp(2.6 * upward - 0.75, 0.0, 1.15);
    float trodden = clamp(found.traffic + (ragged - 0.5) * min(2.0 * found.traffic, 0.45), 0.0, 1.0);
    float depth = weather_amounts.w * spot.exposure * held * (1.0 - smoothstep(0.55, 1.0, trodden));
    float cover = smoothstep(0.0, 0.3, depth * 1.2 - 0.05 - 0.75 * ragged) * (1.0 - min(4.0 * found.glow, 1.0));

    vec3 snow = mix(WEATHER_SNOW, WEATHER_SLUSH, smoothstep(0.1, 0.8, trodden));
    vec2 slope = (spot.broad.zw - 0.5) * 0.3 + (spot.fine.zw - 0.5) * (0.1 + 1.2 * min(found.traffic, 0.4));
    // Under cloud, slopes alone would not show. Hollows see less sky, and are bluer for the light that goes through the snow.
    float dip = (1.0 - spot.broad.y) * 0.35 + (spot.broad.z - 0.5) * 0.5 + (1.0 - spot.fine.y + 2.5 * (spot.fine.z - 0.5)) * (0.08 + min(found.traffic, 0.3));
    snow *= 1.0 - clamp(dip, -0.1, 0.8) * vec3(0.5, 0.43, 0.32);
    vec3 normal = spot.facet + vec3(slope, 1.0 - spot.facet.z);
    // Frost takes the colour out of leaves and flowers.
    float frost = found.translucency > 0.0 ? 0.7 * weather_amounts.w : 0.0;
    found.albedo = mix(found.albedo, vec3(0.4, 0.38, 0.34) * dot(found.albedo, vec3(1.0)), frost);
    found.albedo = mix(found.albedo, snow, cover);
    found.normal = normalize(mix(normalize(found.normal), normal, cover));
    found.gloss = mix(found.gloss, 0.2 + 0.4 * trodden, cover);
    found.cover = mix(found.cover, 1.0, cover);
    found.metalness *= 1.0 - cover;
    found.clear_coat *= 1.0 - cover;
    found.translucency *= 1.0 - cover;
    return found;
}

Surface weather_exposed(Surface found) {
    WeatherSpot spot = weather_spot(found);
    // Where wheels and feet have worn the snow away, the ground is wet.
    found = weather_wetted(found, spot, max(weather_amounts.z, weather_amounts.w * min(4.0 * found.traffic, 1.0)));
#ifdef WITH_SNOW
    found = weather_snowed(found, spot);
#endif
    return found;
}
