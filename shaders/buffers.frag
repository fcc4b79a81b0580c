// Shows one of the frame's buffers in place of the picture. The numbers are those of `Buffer`.

#include "lib/gbuffer.glsl"
#include "lib/view.glsl"

uniform int shown;
uniform sampler2D source;
uniform sampler2D depth;

out vec4 colour;

// Those out of doors. The rest are scattered, as ids are.
const uint CLASS_COLOURS[18] = uint[](
    0x000000u, 0x4682B4u, 0x98FB98u, 0x1E3CC8u, 0x804080u, 0xFFFFFFu, 0xF423E8u, 0x96B450u,
    0x464646u, 0x966464u, 0xBE9999u, 0x6B8E23u, 0x00008Eu, 0x999999u, 0xFAAA1Eu, 0xDC143Cu,
    0xFF6400u, 0x770B20u);

vec3 rgb(uint bits) {
    return vec3(uvec3(bits) >> uvec3(16u, 8u, 0u) & 255u) / 255.0;
}

void main() {
    vec4 texel = textureLod(source, gl_FragCoord.xy / view_size, 0.0);
    uvec4 bytes = uvec4(texel * 255.0 + 0.5);
    uint word = bytes.x | bytes.y << 8u | bytes.z << 16u | bytes.w << 24u;
    float is_solid = step(1e-30, texelFetch(depth, ivec2(gl_FragCoord.xy), 0).r);
    vec3 seen;
    if (shown == 0) seen = pow(texel.rgb, vec3(2.0 / 2.2)) * is_solid;
    else if (shown == 1) seen = (unpack_normal(texel.xyz) * 0.5 + 0.5) * is_solid;
    // White at 1 m and black at 8 km.
    else if (shown == 2) seen = vec3(1.0 - log2(clamp(uintBitsToFloat(word), 1.0, 8192.0)) / 13.0);
    else if (shown == 3) seen = vec3(texel.r > 0.0 ? 0.5 + 0.5 * tanh((texel.r - 0.5) * 40.0) : 0.0);
    // An odd factor scatters neighbouring ids, and gives no two the same colour.
    else if (shown == 4) seen = rgb(word * 0x9E3779u);
    else seen = rgb(bytes.w < 18u ? CLASS_COLOURS[min(bytes.w, 17u)] : bytes.w * 0x9E3779u);
    colour = vec4(seen, 1.0);
}
