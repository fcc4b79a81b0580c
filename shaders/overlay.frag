// Copies a picture, pixel for pixel.

uniform sampler2D picture;
uniform vec2 corner;

out vec4 colour;

void main() {
    vec4 texel = texelFetch(picture, ivec2(gl_FragCoord.xy - corner), 0);
    colour = vec4(texel.rgb * texel.a, texel.a);
}
