// Within 1% of the sRGB curve, and much cheaper.
vec3 to_linear(vec3 srgb) {
    return srgb * (srgb * (srgb * 0.3053 + 0.6822) + 0.0125);
}
