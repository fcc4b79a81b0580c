// A user's model. detail: its gloss, nothing, metalness and clear coat. shape.rgb is its own light.
// A vertex with no normal is shaded flat.

#ifdef ALBEDO_MAP
uniform sampler2DArray albedo_map;
#endif
#ifdef SPECULAR_MAP
uniform sampler2DArray specular_map;
#endif
#ifdef NORMAL_MAP
uniform sampler2DArray normal_map;
#endif
#ifdef EMISSIVE_MAP
uniform sampler2DArray emissive_map;
#endif
#ifdef GLASS
uniform float opacity;
#endif

Surface surface() {
    vec3 right = dFdx(corner.position), up = dFdy(corner.position), facing = normalize(cross(right, up));
    // Models are drawn from both sides, since many have faces turned the wrong way.
    vec3 normal = dot(corner.normal, corner.normal) > 1e-12 ? normalize(corner.normal) : facing;
    normal *= dot(normal, facing) < 0.0 ? -1.0 : 1.0;
    Surface found = Surface(corner.colour.rgb, normal, corner.detail.x, 0.0, 1.0, 1.0, 0.0);
    found.metalness = corner.detail.z;
    found.clear_coat = corner.detail.w;
    vec3 at = vec3(corner.uv, 0.0);
#ifdef ALBEDO_MAP
    vec4 texel = texture(albedo_map, at);
    found.albedo *= to_linear(texel.rgb);
    found.cover = texel.a;
#endif
#ifdef GLASS
    found.cover *= opacity;
#endif
#ifdef SPECULAR_MAP
    found.gloss *= texture(specular_map, at).g;
#endif
#ifdef NORMAL_MAP
    // The tangents come from the derivatives (Schüler, 2013).
    vec2 du = vec2(dFdx(at.x), dFdy(at.x)), dv = vec2(dFdx(at.y), dFdy(at.y));
    mat2x3 frame = mat2x3(cross(up, normal), cross(normal, right));
    vec3 tangent = frame * du, bitangent = frame * dv, bent = texture(normal_map, at).xyz * 2.0 - 1.0;
    // A grey picture is a height map, which would tilt every normal the same way.
    bent.xy *= step(0.02, abs(bent.z - bent.x) + abs(bent.z - bent.y));
    float size = sqrt(max(max(dot(tangent, tangent), dot(bitangent, bitangent)), 1e-30));
    found.normal = normalize((tangent * bent.x + bitangent * bent.y) / size + normal * max(bent.z, 0.1));
#endif
    vec3 light = corner.shape.rgb;
#ifdef EMISSIVE_MAP
    light = to_linear(texture(emissive_map, at).rgb);
#endif
    return emitting(found, light);
}
