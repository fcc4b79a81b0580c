// The shade on the road under a vehicle. `uv` runs from -1 to 1 along it and across it.

const float DEEPEST = 0.8;
// Where it starts to fade.
const vec2 CORE = vec2(0.68, 0.45);

Surface surface() {
    vec2 beyond = max(abs(corner.uv) - CORE, 0.0) / (1.0 - CORE);
    Surface found = matte(vec3(0.0));
    found.cover = DEEPEST * (1.0 - smoothstep(0.0, 1.0, length(beyond)));
    return found;
}
