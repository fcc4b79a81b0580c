// One direction of a Gaussian blur. Each sample falls between two texels of the source.

uniform sampler2D source;
steady vec2 texel;
// From one read of the source to the next, and how many such steps the radius is.
steady vec2 stride;
steady float steps;

out vec4 colour;

void main() {
    vec4 sum = vec4(0.0);
    for (float i = -ceil(steps); i <= ceil(steps); i++) {
        float away = i / max(steps, 0.01);
        sum += vec4(textureLod(source, gl_FragCoord.xy * texel + stride * i, 0.0).rgb, 1.0) * exp(-2.5 * away * away);
    }
    colour = sum / sum.a;
}
