// A part of a vehicle: tilted, with its wheels turned, its lamps lit and its letters chosen.
// `construction/vehicles/pose.rs` packs the instances, and `finishes.rs` there gives each vertex its role.

#define VARYING out
#define CORNER corner
#include "lib/hash.glsl"
#include "lib/varyings.glsl"
#include "lib/view.glsl"

uniform mat4 model;

in vec3 position;
in vec4 normal;
in vec2 uv;
in vec4 colour;
in vec4 detail;
in vec4 shape;
in vec3 offset;
in vec2 turn;
in vec4 tint;
in uint label;

const int USERS = 0, PAINT = 2, SEAM = 3, HEADLAMP = 4, TAIL_LAMP = 5, BRAKE_LAMP = 6, INDICATOR = 7, BACKLIT = 8;
const int PANE = 9, WHEEL = 10, STEERED_WHEEL = 11, PLATE_LETTER = 12, ROUTE_DIGIT = 13, SIGN_LETTER = 14;
const int CONTACT_SHADOW = 15;
// Layers of the letters' texture, which starts with the digits.
const int FIRST_LETTER = 10, BLANK = 34;

// In place of the slope across. The sun is then shut out, and the lamps' light comes back from the walls.
const int IN_A_TUNNEL = 255;
const float TUNNEL_OPENNESS = 0.035, TUNNEL_GLOW = 0.17;

const float STEEPEST = 0.5;
const float FULL_LOCK = 0.7;
const float TAU = 6.2831853;
// In metres.
const float SEAM_WIDTH = 0.008;
const float SEAM_DARKNESS = 0.93, MOST_SEAM_STRETCH = 5.0;
// What a pane hides of the cabin, and of the street from inside.
const float TINT_FROM_OUTSIDE = 0.66, TINT_FROM_INSIDE = 0.06;
// Flakes of aluminium under a clear coat: the byte that `pattern_layers` reads, and the gloss.
const float METALLIC_LAYERS = (11.0 * 16.0 + 15.0) / 255.0, METALLIC_GLOSS = 0.55;

vec2 turned(vec2 point, float angle) {
    float c = cos(angle), s = sin(angle);
    return vec2(c * point.x - s * point.y, s * point.x + c * point.y);
}

vec3 rolled(vec3 point, float spin, float steering) {
    point.zx = turned(point.zx, spin);
    point.xy = turned(point.xy, steering);
    return point;
}

// Two letters, three digits and two letters.
int plate_character(int number, int place) {
    int draw = int(scramble(ivec2(number, place + 1)) >> 12u);
    return place >= 2 && place < 5 ? draw % 10 : FIRST_LETTER + draw % (BLANK - FIRST_LETTER);
}

// One of three places. A single digit stands in the middle.
int route_character(int route, int place) {
    int digits = route >= 100 ? 3 : route >= 10 ? 2 : route >= 1 ? 1 : 0;
    int from_right = (digits == 3 ? 2 : 1) - place;
    int divisor = from_right == 2 ? 100 : from_right == 1 ? 10 : 1;
    return from_right < 0 || from_right >= digits ? BLANK : route / divisor % 10;
}

// How many times its width a seam must have here to cover a pixel.
float seam_stretch() {
    float pixel = length(corner.position) * length(view_axes[1]) * 2.0 / view_size.y;
    float facing = abs(dot(normalize(corner.normal), normalize(corner.position)));
    return clamp(pixel / max(facing, 0.4) / SEAM_WIDTH, 1.0, MOST_SEAM_STRETCH);
}

// From a seam's middle to this vertex. `uv` has that in the view that it was drawn in: side, front, back or top.
vec3 seam_offset() {
    int view = int(detail.x * 255.0 + 0.5);
    vec3 from_middle = view == 0 ? vec3(uv.x, 0.0, uv.y) : view == 3 ? vec3(uv, 0.0) : vec3(0.0, uv);
    from_middle.y *= sign(position.y);
    return from_middle - normal.xyz * dot(from_middle, normal.xyz);
}

// Sets a built-in vehicle's colour, `detail` and `shape`, as `materials/vehicle.glsl` takes them.
void dress(int role, int word) {
    vec3 paint = to_linear(vec3(ivec3(word) >> ivec3(12, 8, 4) & 15) / 15.0);
    bool is_dark = (word & 1) != 0, is_braking = (word & 2) != 0;
    bool blinks = (word & (position.y > 0.0 ? 4 : 8)) != 0;
    int number = int(detail.x * 255.0 + 0.5);
    vec3 albedo = corner.colour.rgb;
    corner.shape = vec4(0.0, 1.0, 0.0, 0.0);
    // Most have been washed lately.
    float unwashed = hash4(ivec2(int(label), 0)).x;
    corner.detail.xy = vec2(shape.y, 0.25 + 0.6 * unwashed * unwashed);
    if (role == PAINT) {
        albedo *= paint;
        if ((word & 16) == 0) corner.detail.xz = vec2(METALLIC_LAYERS, METALLIC_GLOSS);
    } else if (role == SEAM) {
        albedo = paint * (1.0 - SEAM_DARKNESS / seam_stretch());
    } else if (role == HEADLAMP && is_dark) {
        albedo = vec3(1.0, 0.93, 0.78);
        corner.shape.x = 1.0;
    } else if ((role == TAIL_LAMP || role == BRAKE_LAMP) && is_braking) {
        albedo = vec3(0.5, 0.003, 0.002);
        corner.shape.x = mix(0.8, 0.62, view_night);
    } else if (role == TAIL_LAMP && is_dark) {
        albedo = vec3(0.22, 0.002, 0.001);
        corner.shape.x = 0.48;
    } else if (role == INDICATOR && blinks) {
        albedo = vec3(1.0, 0.33, 0.01);
        corner.shape.x = 0.65;
    } else if ((role == BACKLIT || role == SIGN_LETTER && number != BLANK) && is_dark) {
        corner.shape.x = 0.22;
    } else if (role == PANE) {
        corner.shape.y = dot(corner.normal, corner.position) < 0.0 ? TINT_FROM_OUTSIDE : TINT_FROM_INSIDE;
    } else if (role == ROUTE_DIGIT) {
        corner.shape = vec4(0.4, 1.0, route_character(word, number), 1.0);
    }
    if (role == PLATE_LETTER) corner.shape.z = float(plate_character(word, number));
    if (role == SIGN_LETTER) corner.shape.z = float(number);
    if (role < PLATE_LETTER) corner.uv.y = position.z;
    // A wheel turns, so it is dusty all round.
    if (role == WHEEL || role == STEERED_WHEEL) corner.uv.y = 0.58;
    corner.colour.rgb = albedo;
}

void main() {
    int role = int(detail.y * 255.0 + 0.5);
    ivec4 bytes = ivec4(tint * 255.0 + 0.5);
    vec4 shares = vec4(bytes - 127) / 127.0;
    bool is_in_tunnel = bytes.y == IN_A_TUNNEL;
    if (is_in_tunnel) shares.y = 0.0;

    bool is_wheel = role == WHEEL || role == STEERED_WHEEL;
    float spin = is_wheel ? float(bytes.z) * (TAU / 256.0) : 0.0;
    float steering = role == STEERED_WHEEL ? shares.w * FULL_LOCK : 0.0;
    vec3 hub = is_wheel ? vec3(uv.x, sign(position.y) * detail.x * 2.55, uv.y) : position;

    vec2 slope = shares.xy * abs(shares.xy) * STEEPEST, heading = normalize(turn);
    vec3 forward = normalize(vec3(1.0, 0.0, slope.x)), up = normalize(vec3(-slope, 1.0));
    mat3 tilt = mat3(forward, cross(up, forward), up);
    mat3 placement = mat3(heading, 0.0, -heading.y, heading.x, 0.0, 0.0, 0.0, 1.0) * tilt;

    corner.local = placement * (hub + rolled(position - hub, spin, steering)) + offset;
    corner.position = (model * vec4(corner.local, 1.0)).xyz;
    corner.normal = mat3(model) * (placement * rolled(normal.xyz, spin, steering));
    if (role == SEAM) corner.position += mat3(model) * (placement * seam_offset()) * (seam_stretch() - 1.0);
    corner.uv = uv;
    corner.colour = vec4(to_linear(colour.rgb), colour.a);
    corner.detail = detail;
    corner.shape = shape;
    if (role != USERS) dress(role, bytes.z << 8 | bytes.w);
    if (is_in_tunnel) {
        corner.colour.a *= TUNNEL_OPENNESS;
        corner.shape.x = max(corner.shape.x, TUNNEL_GLOW);
    }
#ifdef LABELS
    corner.object = label;
    // The road under a vehicle is still road.
    if (role == CONTACT_SHADOW) corner.position = vec3(0.0);
#endif
#ifdef CLIPPED
    gl_ClipDistance[0] = corner.position.z - view_floor;
#endif
    gl_Position = to_clip(corner.position);
}
