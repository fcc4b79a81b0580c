// Standard vertices, with what is the same all over a facade's triangle worked out once.

#define EXTENDED
#include "mesh.vert"

#define FACE_BLOCK out Face
#define FLAT flat
#include "lib/facade_face.glsl"
#include "lib/facade_decoding.glsl"

void extend_vertex() {
    describe_face(normal.w * 127.0);
}
