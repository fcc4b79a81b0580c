// People and bicycles. `construction/figures/paint.rs` has the motifs, and `head.rs` the bytes of a face.
// detail: the motif, and gloss. shape: the accent colour, in sRGB.
// uv: metres round from the front, either way, and up. One of UNPAINTED, CLOTHES and FACES is defined.

#include "lib/hash.glsl"
#include "lib/pattern.glsl"

const int STRIPES = 2, CHECKS = 3, BUTTONS = 4, LAPELS = 5, PRINT = 6, DENIM = 7;
const int HAIR = 8, FINGERS = 10, SHOE = 11, LAMP = 12, ZIP = 13;
const int BALDING = 1, GLASSES = 2, WRINKLED = 4;
// For each metre, round and up.
const vec2 STRANDS = vec2(170.0, 14.0), CREASES = vec2(11.0, 19.0);
const float CREASE_DEPTH = 0.38;

// Half a pixel, in metres.
float blur;

float fade(float from, float to, float value) {
    return 1.0 - smoothstep(from, to, value);
}

// How much of the pixel is where a signed distance is negative.
float within(float gap) {
    return clamp(0.5 - 0.5 * gap / blur, 0.0, 1.0);
}

// A line keeps its weight when it is thinner than a pixel.
float line(float gap, float half_width) {
    return within(abs(gap) - half_width) - within(abs(gap) + half_width);
}

float oval(vec2 offset, vec2 radii) {
    float least = min(radii.x, radii.y);
    return line(length(offset / radii) * least, least);
}

// Fades to its mean as the bands get too fine to show.
float bands(float at, float period, float share) {
    float sharp = within((abs(fract(at / period) - 0.5) - 0.5 * share) * period);
    return mix(sharp, share, smoothstep(0.15, 0.4, blur / period));
}

vec3 eyes(vec3 colour, vec3 hair, vec2 at, float softness) {
    vec2 eye = at - vec2(0.031, 0.0);
    colour *= 1.0 - 0.26 * fade(0.2, 1.0, length((eye - vec2(-0.002, 0.003)) / vec2(0.028, 0.019)));
    float opening = oval(eye, vec2(0.0135, 0.0052 + 0.0008 * softness));
    vec3 iris = mix(vec3(0.012), hair * 0.3 + vec3(0.02, 0.025, 0.03), within(0.0026 - length(eye)));
    colour = mix(colour, mix(vec3(0.56, 0.52, 0.48), iris, within(length(eye) - 0.0064)), opening);
    float lid = line(eye.y - 0.0058 + 28.0 * eye.x * eye.x, 0.0009 + 0.0006 * softness);
    colour = mix(colour, vec3(0.02, 0.014, 0.012), 0.85 * lid * within(abs(eye.x) - 0.015));
    float arch = eye.y - 0.0195 - 0.002 * softness + 11.0 * (eye.x - 0.005) * (eye.x - 0.005);
    float brow = line(arch, 0.0032 - 0.0012 * softness) * within(abs(eye.x - 0.002) - 0.02);
    return mix(colour, hair * 0.6, 0.85 * brow);
}

vec3 face(vec3 skin, vec3 hair, vec2 at, float strands) {
    float beard = corner.detail.z, softness = corner.detail.w;
    int flags = int(corner.shape.w * 255.0 + 0.5);
    float cheek = fade(0.0, 0.03, distance(at, vec2(0.045, -0.033)));
    vec3 colour = skin * mix(vec3(1.0), vec3(1.02, 0.84, 0.82), cheek * (0.4 + 0.4 * softness));

    float whiskers = at.y + 0.05 - 0.045 * smoothstep(0.03, 0.11, at.x);
    colour = mix(colour, hair * strands, beard * fade(-0.005, 0.005, whiskers) * within(at.x - 0.108));
    vec2 mouth = at - vec2(0.0, -0.069 + 5.5 * at.x * at.x);
    vec3 lips = skin * mix(vec3(0.8, 0.56, 0.55), vec3(0.78, 0.38, 0.42), softness);
    colour = mix(colour, lips, oval(mouth + vec2(0.0, 0.001), vec2(0.024, 0.0068 + 0.0016 * softness)));
    colour *= 1.0 - 0.65 * line(mouth.y, 0.0009) * within(at.x - 0.024);
    colour *= 1.0 - 0.55 * oval(at - vec2(0.008, -0.0445), vec2(0.008, 0.003));
    float crease = line(at.x - 0.024 + 0.45 * (at.y + 0.045), 0.0012) * within(abs(at.y + 0.058) - 0.018);
    colour *= 1.0 - crease * ((flags & WRINKLED) != 0 ? 0.3 : 0.06);
    colour = eyes(colour, hair, at, softness);

    vec2 lens = abs(at - vec2(0.033, -0.001)) - vec2(0.014, 0.006);
    float rim = length(max(lens, 0.0)) - 0.01;
    float frame = max(line(rim, 0.0014), line(at.y - 0.006, 0.0016) * within(-rim) * within(at.x - 0.115));
    colour = mix(colour, vec3(0.02), (flags & GLASSES) != 0 ? frame : 0.0);

    // The hairline: over the brow, down before the ear, over the ear, and down to the nape.
    float hairline = 0.066 - 0.085 * smoothstep(0.055, 0.1, at.x) + 0.035 * smoothstep(0.104, 0.112, at.x);
    hairline -= 0.082 * smoothstep(0.125, 0.18, at.x);
    float scalp = within(hairline - at.y);
    if ((flags & BALDING) != 0) scalp *= fade(0.035, 0.06, at.y) * smoothstep(0.07, 0.09, at.x);
    return mix(colour, hair * strands, scalp);
}

vec3 garment(int motif, vec3 colour, vec3 accent, vec2 at) {
    if (motif == STRIPES) return mix(colour, accent, bands(at.y, 0.048, 0.35));
    if (motif == CHECKS) return mix(colour, accent, 0.32 * (bands(at.x, 0.05, 0.4) + bands(at.y, 0.05, 0.4)));
    if (motif == PRINT) return mix(colour, accent, line(distance(at, vec2(0.0, 1.29)) - 0.04, 0.016));
    if (motif == ZIP) return colour * (1.0 - 0.6 * line(at.x, 0.004)) * (1.0 - 0.25 * bands(at.y, 0.09, 0.07));
    if (motif == BUTTONS) {
        float button = oval(vec2(at.x, (fract(at.y / 0.09) - 0.5) * 0.09), vec2(0.007));
        return colour * (1.0 - 0.3 * line(at.x - 0.016, 0.0015)) * (1.0 - 0.6 * button);
    }
    if (motif == LAPELS) {
        float edge = at.x - 0.02 - 0.04 * smoothstep(1.1, 1.45, at.y);
        float lapel = line(edge - 0.05 * smoothstep(1.12, 1.42, at.y), 0.002);
        float pocket = line(at.y - 1.0, 0.003) * within(abs(at.x - 0.14) - 0.05);
        vec3 shirt = accent * (1.0 - 0.5 * smoothstep(-0.015, 0.0, edge));
        return mix(colour * (1.0 - 0.5 * max(lapel, pocket)), shirt, within(edge));
    }
    if (motif == DENIM) return colour * (0.88 + 0.4 * fade(0.0, 0.07, at.x) * smoothstep(0.2, 0.6, at.y));
    return colour;
}

// From -0.5 to 0.5, then its slope; and 0 where it would be finer than the pixels.
vec3 grain(vec2 at, vec2 frequency) {
    return (value_noise(at * frequency) - vec3(0.5, 0.0, 0.0)) * fade(0.2, 1.0, blur * max(frequency.x, frequency.y));
}

vec3 worn(int motif, vec3 colour, vec3 accent, vec2 at, float noise) {
    if (motif == FINGERS) return colour * (1.0 - 0.45 * bands(at.x + 0.01, 0.02, 0.14) * within(at.y + 0.1));
    if (motif == SHOE) return mix(colour, accent, within(at.y - 0.018));
    return garment(motif, colour, accent, at) * (1.0 + noise * (motif == HAIR ? 0.7 : 0.35));
}

Surface surface() {
    int motif = int(corner.detail.x * 255.0 + 0.5);
    Surface found = matte(corner.colour.rgb);
    found.gloss = corner.detail.y;
    found.glow = motif == LAMP ? 0.8 : 0.0;
    // Less of the sky reaches what curves away, which gives a figure in the shade its roundness.
    found.openness *= 0.7 + 0.3 * abs(dot(found.normal, normalize(corner.position)));
#if defined(CLOTHES) || defined(FACES)
    vec2 at = corner.uv, spread = fwidth(at);
    blur = 0.25 * (spread.x + spread.y) + 1e-5;
    vec3 accent = to_linear(corner.shape.rgb);
#endif
#if defined(CLOTHES)
    // One noise makes both the strands of hair and the creases in cloth.
    vec3 noise = grain(motif == HAIR ? at : vec2(at.x, at.y + 0.5 * at.x), motif == HAIR ? STRANDS : CREASES);
    found.albedo = worn(motif, found.albedo, accent, at, noise.x);
    // Fibres scatter light that grazes them, so even dark cloth has a paler rim.
    float graze = 1.0 - abs(dot(found.normal, normalize(corner.position)));
    found.albedo += 0.05 * graze * graze * sqrt(found.albedo);
    // Washing fades them.
    found.albedo = mix(found.albedo, vec3(dot(found.albedo, vec3(0.28))), motif == FINGERS || motif == HAIR ? 0.0 : 0.2);
#ifdef MEDIUM_DETAIL
    found.normal = pattern_normal(found.normal, noise.yz * (motif == FINGERS || motif == SHOE ? 0.0 : CREASE_DEPTH));
#endif
#elif defined(FACES)
    found.albedo = face(found.albedo, accent, at, 1.0 + 0.7 * grain(at, STRANDS).x);
#endif
    return found;
}
