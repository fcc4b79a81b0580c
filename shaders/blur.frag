// One direction of a Gaussian blur. Each sample falls between two texels, so five cover nine.

uniform sampler2D source;
uniform vec2 texel;
uniform vec2 direction;

out vec4 colour;

vec3 either_side(float offset) {
    vec2 uv = gl_FragCoord.xy * texel, reach = direction * texel * offset;
    return textureLod(source, uv + reach, 0.0).rgb + textureLod(source, uv - reach, 0.0).rgb;
}

void main() {
    // The binomial weights 70, 56 + 28 and 8 + 1, over 256.
    vec3 centre = textureLod(source, gl_FragCoord.xy * texel, 0.0).rgb;
    colour = vec4((centre * 70.0 + either_side(4.0 / 3.0) * 84.0 + either_side(28.0 / 9.0) * 9.0) / 256.0, 1.0);
}
