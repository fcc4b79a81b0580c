// Smooths stair steps by blurring along each edge that it finds, after Lottes's FXAA (2009).

// The same picture, filtered and not.
uniform sampler2D source;
uniform sampler2D texels;
steady vec2 texel;

out vec4 colour;

const vec3 LUMA = vec3(0.299, 0.587, 0.114);
const float LONGEST_STEP = 5.0;

vec3 at(vec2 offset) {
    return texture(source, (gl_FragCoord.xy + offset) * texel).rgb;
}

vec3 neighbour(float x, float y) {
    return texture(texels, (gl_FragCoord.xy + vec2(x, y)) * texel).rgb;
}

// A filtered read costs a software rasteriser four plain ones, so all within a pixel is mixed from nine of those.
void main() {
    vec3 here = neighbour(0.0, 0.0);
    mat4x3 sides = mat4x3(neighbour(-1.0, 0.0), neighbour(1.0, 0.0), neighbour(0.0, -1.0), neighbour(0.0, 1.0));
    mat4x3 corners = mat4x3(neighbour(-1.0, -1.0), neighbour(1.0, -1.0), neighbour(-1.0, 1.0), neighbour(1.0, 1.0));
    float own = dot(here, LUMA);
    vec4 beside = LUMA * sides, around = 0.25 * (own + LUMA * corners + beside.xyxy + beside.zzww);
    float darkest = min(own, min(min(around.x, around.y), min(around.z, around.w)));
    float lightest = max(own, max(max(around.x, around.y), max(around.z, around.w)));
    vec2 edge = vec2(around.x + around.y - around.z - around.w, around.y + around.w - around.x - around.z);
    edge = clamp(edge / (min(abs(edge.x), abs(edge.y)) * 2.0 + 0.02), -LONGEST_STEP, LONGEST_STEP);

    vec2 reach = abs(edge) * 0.2;
    vec3 slanting = edge.x * edge.y > 0.0 ? corners[0] + corners[3] : corners[1] + corners[2];
    vec3 near = 0.5 * mix(mix(2.0 * here, sides[0] + sides[1], reach.x), mix(sides[2] + sides[3], slanting, reach.x), reach.y);
    vec3 far = near * 0.5 + (at(edge * 0.6) + at(edge * -0.6)) * 0.25;
    // The long blur is dropped where it has run off the edge.
    vec3 smoothed = dot(far, LUMA) < darkest || dot(far, LUMA) > lightest ? near : far;
    colour = vec4(mix(here, smoothed, smoothstep(0.03, 0.07, lightest - darkest)), 1.0);
}
