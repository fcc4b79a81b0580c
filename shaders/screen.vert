// One triangle that covers the screen, as far away as the sky.

void main() {
    gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0);
#ifndef DEPTH_ZERO_TO_ONE
    gl_Position.z = -1.0;
#endif
}
