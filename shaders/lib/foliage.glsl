// What leaves are like, on a mesh or an impostor.

// `shade` is about 1. The paler leaves are the younger and yellower ones.
Surface foliage(vec3 green, float shade, vec3 normal, float openness, float cover) {
    vec3 albedo = green * shade * (vec3(0.62, 0.9, 1.15) + vec3(0.38, 0.1, -0.15) * shade);
    Surface found = Surface(albedo, normal, 0.28, 0.0, openness, cover, 0.0);
#ifdef MEDIUM_DETAIL
    found.translucency = 0.8;
#else
    // With no shadows, the leaves around it have to be allowed for.
    found.albedo *= 0.35 + 0.65 * openness;
    found.translucency = 0.45 * openness;
#endif
    return found;
}
