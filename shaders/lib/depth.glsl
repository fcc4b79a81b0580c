// A fragment's depth in the camera's view, as precise without clip control as with it.
//
// Without clip control (before OpenGL 4.5, so on every Mac) the rasteriser works depth out as (z + 1) / 2 from a z near
// -1. That leaves steps of 3e-8, which are 3 cm at 330 m and 4 m at 4 km. `gl_FragCoord.w` is one over the distance
// ahead, and has lost nothing. Writing depth from it costs the early depth test, so it is done only there.

#include "lib/view.glsl"

float fragment_depth() {
#ifdef DEPTH_ZERO_TO_ONE
    return gl_FragCoord.z;
#else
    return view_near * gl_FragCoord.w;
#endif
}

// Call it before any `discard`, after which there are no derivatives.
void write_depth() {
#ifndef DEPTH_ZERO_TO_ONE
    float depth = fragment_depth();
#ifdef DECAL_STAGE
    // A written depth gets no polygon offset. This is that of `DepthRule::OnSurface`: one pixel's slope, and four
    // steps of a float.
    depth += max(abs(dFdx(depth)), abs(dFdy(depth))) + depth * 4.0 * exp2(-23.0);
#endif
    gl_FragDepth = depth;
#endif
}
