// The parts of a bay, as the shares of a pixel that they cover. Box filters keep them from shimmering.

// The part of a bay that a pixel covers, or what is left of that.
struct Footprint {
    vec2 low;
    vec2 high;
};

// Of the whole pixel.
vec2 per_metre;

Footprint clipped(Footprint pixel, vec2 low, vec2 high) {
    return Footprint(max(pixel.low, low), min(pixel.high, high));
}

// To a box that is given as half its width, its foot and its top.
Footprint clipped(Footprint pixel, vec3 box) {
    return clipped(pixel, vec2(-box.x, box.y), box.xz);
}

Footprint moved(Footprint pixel, vec2 by) {
    return Footprint(pixel.low + by, pixel.high + by);
}

vec2 spans(Footprint part) {
    return max(part.high - part.low, 0.0) * per_metre;
}

float area(Footprint part) {
    vec2 both = spans(part);
    return both.x * both.y;
}

// How far an arch has come down from its crown.
vec3 arch_drop(float across) {
    float radius = face.window.x;
    return vec3(0.0, 0.0, face.arched * (radius - sqrt(max(radius * radius - across * across, 0.0))));
}

struct Opening {
    // All of it; what is not reveal; and what is glass.
    float whole;
    float recessed;
    float glazed;
    // Of the reveal, the share that is a jamb and not the head or the sill.
    float jamb;
    // Of what is recessed, the share that the reveal keeps the sun from.
    float shadowed;
    // Where the ray meets the glass.
    vec2 at;
};

// The frame stands back from the wall, so a slanting ray meets the reveal first.
Opening opening_of(Footprint pixel, vec2 at, vec2 slant) {
    Opening seen;
    vec3 window = face.window - arch_drop(at.x);
    Footprint mouth = clipped(pixel, window);
    seen.at = at + slant * face.reveal;
#ifdef MEDIUM_DETAIL
    window = face.window - arch_drop(seen.at.x);
#endif
    Footprint back = clipped(moved(mouth, slant * face.reveal), window);
    Footprint pane = clipped(back, window + vec3(-FRAME_M, FRAME_M, -FRAME_M));
    vec2 glass = spans(pane) - spans(clipped(pane, vec2(-face.bars.x, face.bars.w - face.bars.y), face.bars.xw + vec2(0.0, face.bars.y)));
    // A casement's small panes are half a leaf wide.
    vec2 leading = vec2(seen.at.x < 0.0 ? -0.5 * face.window.x : 0.5 * face.window.x, mix(face.window.y, face.window.z, LEADING));
    glass -= spans(clipped(pane, leading - face.bars.z, leading + face.bars.z));
    vec2 whole = spans(mouth), recessed = spans(back);
    seen.whole = whole.x * whole.y;
    seen.recessed = recessed.x * recessed.y;
    seen.glazed = glass.x * glass.y;
    seen.jamb = (whole.x - recessed.x) * recessed.y;
    seen.shadowed = seen.recessed - area(clipped(moved(back, face.sun_slant * face.reveal), window));
    return seen;
}

// Something that stands out from the wall.
struct Ledge {
    // Its front; its front and sides; and those with the shadow that it casts.
    float front;
    float whole;
    float shadowed;
};

// A box, with all that it passes over on its way somewhere.
float swept(Footprint pixel, vec3 box, vec2 way) {
    return area(clipped(pixel, vec2(-box.x, box.y) + min(way, 0.0), box.xz + max(way, 0.0)));
}

Ledge ledge_of(Footprint pixel, vec3 box, float depth, vec2 slant) {
    float shadowed = swept(pixel, box, -face.sun_slant * depth);
#ifdef MEDIUM_DETAIL
    return Ledge(area(clipped(moved(pixel, -slant * depth), box)), swept(pixel, box, slant * depth), shadowed);
#else
    float front = area(clipped(pixel, box));
    return Ledge(front, front, shadowed);
#endif
}
