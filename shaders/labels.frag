// Stores what each pixel shows and how far ahead it is.

#define FIRST_LABEL 0
#define SECOND_LABEL 1
#include "lib/depth.glsl"
#include "lib/labels_write.glsl"
#include "lib/surface.glsl"
#include MATERIAL

#ifdef OVER_GBUFFER
uniform sampler2D opaque_depth;
#endif

void main() {
    write_depth();
#ifdef CUTOUT
    if (surface().cover < 0.5) discard;
#endif
#ifdef OVER_GBUFFER
    if (fragment_depth() <= texelFetch(opaque_depth, ivec2(gl_FragCoord.xy), 0).r) discard;
#endif
    store_labels();
}
