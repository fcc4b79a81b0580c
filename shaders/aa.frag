// Smooths stair steps by blurring along each edge that it finds, after Lottes's FXAA (2009).

uniform sampler2D source;
uniform vec2 texel;

out vec4 colour;

const vec3 LUMA = vec3(0.299, 0.587, 0.114);
const float LONGEST_STEP = 5.0;

vec3 at(vec2 offset) {
    return textureLod(source, (gl_FragCoord.xy + offset) * texel, 0.0).rgb;
}

void main() {
    vec3 here = at(vec2(0.0));
    vec4 around = LUMA * mat4x3(at(vec2(-0.5, -0.5)), at(vec2(0.5, -0.5)), at(vec2(-0.5, 0.5)), at(vec2(0.5, 0.5)));
    float darkest = min(dot(here, LUMA), min(min(around.x, around.y), min(around.z, around.w)));
    float lightest = max(dot(here, LUMA), max(max(around.x, around.y), max(around.z, around.w)));
    vec2 edge = vec2(around.x + around.y - around.z - around.w, around.y + around.w - around.x - around.z);
    edge = clamp(edge / (min(abs(edge.x), abs(edge.y)) * 2.0 + 0.02), -LONGEST_STEP, LONGEST_STEP);
    vec3 near = (at(edge * 0.2) + at(edge * -0.2)) * 0.5;
    vec3 far = near * 0.5 + (at(edge * 0.6) + at(edge * -0.6)) * 0.25;
    // The long blur is dropped where it has run off the edge.
    vec3 smoothed = dot(far, LUMA) < darkest || dot(far, LUMA) > lightest ? near : far;
    colour = vec4(mix(here, smoothed, smoothstep(0.03, 0.07, lightest - darkest)), 1.0);
}
