// A cheap lens: red and blue part more and more towards the picture's edges.

uniform sampler2D source;
steady vec2 texel;

out vec4 colour;

steady float strength;

void main() {
    vec2 uv = gl_FragCoord.xy * texel, shift = (uv - 0.5) * length(uv - 0.5) * strength * 0.016;
    colour = vec4(textureLod(source, uv - shift, 0.0).r, textureLod(source, uv, 0.0).g, textureLod(source, uv + shift, 0.0).b, 1.0);
}
