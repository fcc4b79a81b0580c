// One triangle that covers the screen, as far away as the sky.

#ifdef METERED
uniform sampler2D metered_stops;
// What the light meter multiplies the exposure by. Here it is read three times, and not once for each pixel.
flat out float metered_gain;
#endif

void main() {
#ifdef METERED
    metered_gain = exp2(texelFetch(metered_stops, ivec2(0), 0).r);
#endif
    gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0);
#ifndef DEPTH_ZERO_TO_ONE
    gl_Position.z = -1.0;
#endif
}
