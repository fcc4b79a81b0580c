// Lights the G-buffer: the sky, the sun or moon, then the scene's lights; and adds haze.

#include "lib/atmosphere.glsl"
#include "lib/gbuffer.glsl"
#include "lib/shadow.glsl"

uniform sampler2D first;
uniform sampler2D second;
uniform sampler2D depth;

out vec4 colour;

const float BRIGHTEST_GLOW = 4.0;

struct Spot {
    vec3 albedo;
    vec3 normal;
    vec3 to_eye;
    float exponent;
    float shine;
};

// Lambert, and Blinn-Phong normalised so that a tighter highlight is brighter (Hoffman, 2010).
vec3 reflected(Spot spot, vec3 to_light) {
    float facing = max(dot(spot.normal, normalize(to_light + spot.to_eye)), 1e-4);
    return (spot.albedo + spot.shine * pow(facing, spot.exponent)) * max(dot(spot.normal, to_light), 0.0);
}

#ifdef LIGHTS
// `render/clusters.rs` has the layout.
uniform sampler2D light_table;
uniform int directional_lights;
uniform vec3 cluster_grid;
// The first slice's depth in metres, and the slices for each doubling of depth.
uniform vec2 cluster_slicing;

vec4 entry(int index) {
    return texelFetch(light_table, ivec2(index & 1023, index >> 10), 0);
}

vec3 scene_lights(Spot spot, vec3 position, float ahead) {
    ivec3 grid = ivec3(cluster_grid);
    float slice = log2(max(ahead / cluster_slicing.x, 1.0)) * cluster_slicing.y;
    ivec3 cluster = min(ivec3(gl_FragCoord.xy / view_size * cluster_grid.xy, slice), grid - 1);
    ivec2 span = ivec2(entry((cluster.z * grid.y + cluster.y) * grid.x + cluster.x).xy);
    vec3 sum = vec3(0.0);
    for (int i = span.x; i < span.y; i += 3) {
        vec4 place = entry(i), light = entry(i + 1), cone = entry(i + 2);
        vec3 offset = place.xyz - position;
        float squared = dot(offset, offset);
        vec3 to_light = offset * inversesqrt(squared + 1e-6);
        // Inverse square, eased to nothing at the light's range (Karis, 2013).
        float near = clamp(1.0 - squared * squared * place.w, 0.0, 1.0);
        float aimed = clamp(dot(to_light, cone.xyz) * light.w + cone.w, 0.0, 1.0);
        sum += light.rgb * reflected(spot, to_light) * (near * near * aimed * aimed / (squared + 2.0));
    }
#ifdef DIRECTIONAL_LIGHTS
    int start = grid.x * grid.y * grid.z;
    for (int i = start; i < start + 2 * directional_lights; i += 2) {
        sum += entry(i + 1).rgb * reflected(spot, entry(i).xyz);
    }
#endif
    return sum;
}
#endif

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float stored = texelFetch(depth, pixel, 0).r;
    if (stored == 0.0) discard;
    vec4 a = texelFetch(first, pixel, 0), b = texelFetch(second, pixel, 0);
    float ahead = view_near / stored, gloss = b.z;
    vec3 position = pixel_ray(gl_FragCoord.xy) * ahead;
    float range = length(position);

    float mirror = gloss * gloss * gloss * gloss, head_on = 0.03 + 0.2 * mirror * mirror;
    float exponent = exp2(2.0 + 9.0 * gloss);
    Spot spot = Spot(a.rgb * a.rgb, unpack_normal(b.xy), -position / range, exponent, head_on * (exponent + 8.0) / 8.0);

    // Schlick's approximation of how glancing light is mirrored.
    float glance = 1.0 - max(dot(spot.normal, spot.to_eye), 0.0), glance2 = glance * glance;
    float mirrored = mirror * mix(head_on, 1.0, glance2 * glance2 * glance);
    vec3 bounce = reflect(-spot.to_eye, spot.normal);
    vec3 surroundings = sky_colour(bounce) * mix(0.3, 1.0, smoothstep(-0.35, 0.2, bounce.z));

    vec3 ambient = mix(ambient_down, ambient_up, 0.5 + 0.5 * spot.normal.z) * (1.0 + 0.18 * dot(spot.normal.xy, sun_direction.xy));
    vec3 light = mix(spot.albedo * ambient, surroundings, mirrored) * a.a + spot.albedo * b.w * b.w * BRIGHTEST_GLOW;
    // No sun reaches where next to no sky does, as in a cave, even while shadows are off.
    float exposed = clamp(3.0 * a.a - 0.12, 0.0, 0.5 + 0.5 * a.a);
    light += key_light * reflected(spot, key_direction) * sunlit(position, spot.normal, key_direction) * exposed;
#ifdef LIGHTS
    light += scene_lights(spot, position, ahead);
#endif
    colour = vec4(min(mix(light, sky_colour(-spot.to_eye), fog_share(position, range)), 60.0), 1.0);
}
