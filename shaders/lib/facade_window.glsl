// The parts of a bay, as the shares of a pixel that they cover. Box filters keep them from shimmering.
// A box is given as half its width, its foot and its top.

// From metres in the bay to the pixel's own square, which runs from 0 to 1: a factor, and then a term.
vec2 pixel_scale = vec2(1.0), pixel_start = vec2(0.0);

// A pixel takes in only its own bay. Once that is a pixel or two across, it takes in all of it.
void place_pixel(vec2 within, vec2 pixel_bays) {
    vec2 reach = 0.5 * pixel_bays + clamp(2.0 * pixel_bays - 0.7, 0.0, 1.0);
    vec2 low = clamp(within - reach, 0.0, 1.0), high = clamp(within + reach, 0.0, 1.0);
    pixel_scale = 1.0 / ((high - low + 1e-6) * face.bay);
    pixel_start = (vec2(0.5, 0.0) - low) * face.bay * pixel_scale;
}

// The shares of the pixel's width and height that lie between two corners.
vec2 spans(vec2 low, vec2 high) {
    return clamp(high * pixel_scale + pixel_start, 0.0, 1.0) - clamp(low * pixel_scale + pixel_start, 0.0, 1.0);
}

vec2 spans(vec3 box, vec2 shift) {
    return spans(vec2(-box.x, box.y) + shift, box.xz + shift);
}

float area(vec2 both) {
    return both.x * both.y;
}

// Of all that a box passes over on its way somewhere.
vec2 swept(vec3 box, vec2 way) {
    return spans(vec2(-box.x, box.y) + 0.5 * (way - abs(way)), box.xz + 0.5 * (way + abs(way)));
}

// Of what it still covers when it gets there.
vec2 overlap(vec3 box, vec2 way) {
    return clamp(spans(vec2(-box.x, box.y) + 0.5 * (way + abs(way)), box.xz + 0.5 * (way - abs(way))), 0.0, 1.0);
}

// How far an arch has come down from its crown.
vec3 arch_drop(float across) {
    float share = across / (face.window.x + 1e-3);
    return vec3(0.0, 0.0, face.arch * (1.0 - sqrt(clamp(1.0 - share * share, 0.0, 1.0))));
}

struct Opening {
    // All of it; what is not reveal; and what is glass.
    float whole;
    float recessed;
    float glazed;
    // The part of the reveal that is a jamb, and not the head or the sill.
    float jamb;
    // The part of what is recessed that the reveal keeps the sun from.
    float shadowed;
};

// The frame stands back from the wall, so a slanting ray meets the reveal first. It goes `aside` on its way in.
Opening opening_of(vec2 at, vec2 aside) {
    vec3 window = face.window - arch_drop(at.x), back = window;
#ifdef MEDIUM_DETAIL
    back = face.window - arch_drop(at.x + aside.x);
#endif
    vec2 whole = spans(window, vec2(0.0)), recessed = overlap(vec3(window.xy, back.z), -aside);
    vec2 glass = min(spans(back + vec3(-FRAME_M, FRAME_M, -FRAME_M), -aside), recessed);
    vec2 crossing = vec2(0.0, face.bars.w) - aside, bars = spans(crossing - face.bars.xy, crossing + face.bars.xy);
    // A casement's small panes are half a leaf wide.
    float leaf_middle = (at.x + aside.x < 0.0 ? -0.5 : 0.5) * face.window.x;
    vec2 leading = vec2(leaf_middle, mix(face.window.y, face.window.z, LEADING)) - aside;
#ifdef MEDIUM_DETAIL
    bars += spans(leading - face.bars.z, leading + face.bars.z);
#elif !defined(DISTANT)
    bars.x += spans(leading - face.bars.z, leading + face.bars.z).x;
#endif
    glass = clamp(glass - bars, 0.0, 1.0);
    vec2 sunny = spans(back, -aside - face.sun_slant * face.reveal);
#ifdef MEDIUM_DETAIL
    float shadowed = area(recessed) - area(min(sunny, recessed));
#elif defined(DISTANT)
    float shadowed = 0.0;
#else
    float shadowed = area(recessed) * (1.0 - sunny.y);
#endif
    return Opening(area(whole), area(recessed), area(glass), (whole.x - recessed.x) * recessed.y, shadowed);
}

// Something that stands out from the wall.
struct Ledge {
    // Its front and its sides together, its sides alone, and the shadow that it casts on the wall.
    float whole;
    float sides;
    float shadow;
};

Ledge ledge_of(vec3 box, float depth, vec2 slant) {
#ifdef MEDIUM_DETAIL
    float whole = area(swept(box, slant * depth)), shadow = area(swept(box, -face.sun_slant * depth));
    return Ledge(whole, whole - area(spans(box, slant * depth)), clamp(shadow - whole, 0.0, 1.0));
#else
    return Ledge(area(spans(box, vec2(0.0))), 0.0, 0.0);
#endif
}
