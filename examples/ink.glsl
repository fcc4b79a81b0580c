// A post pass that draws the city as an ink and wash sketch. examples/ink.ron uses it.

vec3 effect(vec2 uv) {
    // The pen wavers a little.
    vec2 pixel = 1.0 / resolution, at = uv + sin(uv.yx * resolution.yx * 0.07 + floor(time * 3.0)) * 0.5 * pixel;
    float edge = 0.0;
    for (int i = 0; i < 2; i++) {
        vec2 beside = pixel * vec2(i, 1 - i);
        // On a plane, 1 / depth changes evenly across the picture.
        float bend = abs(depth_at(at) * (1.0 / depth_at(at + beside) + 1.0 / depth_at(at - beside)) - 2.0);
        edge += smoothstep(0.01, 0.04, bend) + smoothstep(0.3, 0.7, distance(normal_at(at), normal_at(at + beside)));
    }
    vec3 wash = mix(vec3(0.97, 0.94, 0.86), sqrt(colour_at(uv)), 0.7);
    return mix(wash, vec3(0.13, 0.1, 0.12), min(edge, 1.0) * 0.85 / (1.0 + min(depth_at(at), 900.0) / 400.0));
}
