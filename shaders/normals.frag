// A normal's line: red for east, green for north and blue for up.

uniform sampler2D depth;

in vec3 direction;

out vec4 colour;

void main() {
    if (texelFetch(depth, ivec2(gl_FragCoord.xy), 0).r > gl_FragCoord.z * 1.002) discard;
    colour = vec4(abs(direction), 1.0);
}
