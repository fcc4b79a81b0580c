// A wall with a window in each bay of each storey, and a room behind each window.
// uv: bays along and storeys up.
// detail: the wall's pattern, a seed, and a bay's width and a storey's height, both over 12.75 m.
// shape: the window's width, sill and head as shares of the bay, and a byte: its `Glazing` in three bits, whether
// the pattern is a framing that follows the bays in one, and the blue of the paint in four.
// colour.a: the paint's red and green. It is for shutters, and for wherever the pattern's alpha is low.
// The capitals that it does not declare are in `shell::exterior`, whose `PaintedBay` draws the same lots.

#include "lib/hash.glsl"

uniform sampler2DArray patterns;

const float ROOM_DEPTH = 4.5;

// The share of a pixel that lies between two edges: a box filter, so nothing shimmers.
vec2 within(vec2 at, vec2 low, vec2 high, vec2 pixel) {
    return clamp((min(at + pixel * 0.5, high) - max(at - pixel * 0.5, low)) / pixel, 0.0, 1.0);
}

float inside(vec2 at, vec2 low, vec2 high, vec2 pixel) {
    vec2 share = within(at, low, high, pixel);
    return share.x * share.y;
}

// Interior mapping (van Dongen, 2008): the colour of the box behind the glass, along a ray into it.
vec3 room(vec2 at, vec2 bay, vec3 ray, vec4 luck, bool is_shop) {
    vec3 size = vec3(bay, ROOM_DEPTH), start = vec3(at, 0.0);
    vec3 reach = (step(0.0, ray) * size - start) / ray;
    float travel = min(reach.x, min(reach.y, reach.z));
    vec3 hit = (start + ray * travel) / size;
    vec3 paper = mix(vec3(0.75, 0.66, 0.5), vec3(0.6, 0.64, 0.62), luck.y);
    vec3 seen = reach.y == travel ? (ray.y > 0.0 ? vec3(0.55 + 0.6 * step(length(hit.xz - vec2(0.5, 0.35)), 0.09)) : vec3(0.3, 0.2, 0.13)) : paper * (reach.z == travel ? 0.85 : 0.62) * (0.55 + 0.5 * hit.y);
    // Something stands against the back wall.
    float furniture = step(0.999, hit.z) * step(hit.y, 0.25 + 0.4 * luck.z) * step(abs(hit.x - luck.w), 0.3);
    // A shop's walls are lined with shelves of goods.
    vec2 shelf = vec2((hit.x + hit.z) * 19.0, hit.y * 9.0);
    vec4 ware = hash4(ivec2(shelf + vec2(luck.x * 99.0, 0.0)));
    vec3 goods = fract(shelf.y) < 0.3 + 0.6 * ware.w ? ware.x * 0.55 + ware.xyz * ware.y * 0.3 : paper * 0.45;
    seen = is_shop && reach.y != travel && hit.y < 0.56 && hit.z > 0.12 ? goods : seen * (1.0 - 0.65 * furniture);
    return seen * (1.0 - 0.45 * hit.z);
}

Surface surface() {
    vec3 normal = normalize(corner.normal), along = vec3(-normal.y, normal.x, 0.0);
    vec2 bay = corner.detail.zw * 12.75, metres = corner.uv * bay, at = fract(corner.uv) * bay;
    vec2 pixel = max(fwidth(metres), 1e-4);
    int seed = int(corner.detail.y * 255.0 + 0.5), flags = int(corner.shape.w * 255.0 + 0.5), glazing = flags & 7;
    int red_green = int(corner.colour.a * 255.0 + 0.5);
    vec3 paint = to_linear(vec3(red_green >> 4, red_green & 15, flags >> 4) / 15.0);
    bool is_framed = (flags & 8) != 0, is_casement = glazing == 6, is_hung = glazing == 7;
    bool is_curtain_wall = glazing == 3, is_shop = glazing == 2, is_sash = glazing == 0 || glazing >= 4;
    ivec2 cell = ivec2(floor(corner.uv));
    vec4 house = hash4(ivec2(seed, 7)), luck = hash4(cell + ivec2(seed * 131, seed * 17));
    // Once a bay is a pixel or two wide, only its mean is shown.
    float far = smoothstep(0.3, 0.9, max(pixel.x / bay.x, pixel.y / bay.y));

    vec2 low = vec2(0.5 - 0.5 * corner.shape.x, corner.shape.y) * bay, high = vec2(0.5 + 0.5 * corner.shape.x, corner.shape.z) * bay;
    if (glazing == 5) {
        float radius = 0.5 * (high.x - low.x), across = at.x - 0.5 * bay.x;
        high.y += sqrt(max(radius * radius - across * across, 0.0)) - radius;
    }
    float opening = mix(inside(at, low, high, pixel), corner.shape.x * (corner.shape.z - corner.shape.y), far);
    float streaks = value_noise(metres * vec2(1.3, 0.11) + float(seed)).x;
    // A framing is kept sharper than other patterns, or it would fade a few houses down the street.
    vec4 texel = texture(patterns, vec3((is_framed ? corner.uv : metres) * 0.5, corner.detail.x * 255.0), is_framed ? -0.9 : 0.0);
    // Close by, where a texel covers several pixels, the paint keeps a crisp edge.
    float bare = is_framed ? clamp((texel.a - 0.5) * clamp(0.02 / pixel.y, 1.0, 5.0) + 0.5, 0.0, 1.0) : 1.0;
    vec3 wall = mix(paint, corner.colour.rgb, bare) * texel.r * (1.78 + 0.3 * streaks);
    // Rain splashes dirt up from the ground, and washes it down from the sills.
    wall *= 1.0 - 0.35 * streaks * max(1.0 - metres.y * 0.8, step(abs(at.x - 0.5 * bay.x), 0.55 * (high.x - low.x)) * step(at.y, low.y) * at.y / (low.y + 0.3));
    float dressed = (is_sash ? 1.0 - far : 0.0) * step(0.01, corner.shape.x);
    float surround = inside(at, low - SURROUND_UNDER_M, high + SURROUND_OVER_M, pixel) * dressed;
    surround *= is_framed ? 0.0 : step(0.3, house.x);
    float under_sill = inside(at, low - SURROUND_UNDER_M - vec2(0.0, 0.07), vec2(high.x + SURROUND_UNDER_M.x, low.y - SURROUND_UNDER_M.y), pixel) * dressed;
    wall = mix(wall, is_hung ? wall * 1.3 : SURROUND_STONE, surround * 0.85) * (1.0 - 0.5 * under_sill);
    // Some shutters are closed, all but a chink.
    bool is_closed = glazing == 4 && luck.x < SHUT_SHARE && corner.shape.y > 0.0;
    vec2 leaf = vec2(is_closed ? 0.0 : SHUTTER * (high.x - low.x), 0.0);
    float shutters = glazing == 4 ? inside(at, low - leaf, high + leaf, pixel) * dressed : 0.0;
    wall = mix(wall, paint * (0.7 + 0.6 * mix(fract(at.y * 9.0), 0.5, min(pixel.y * 18.0, 1.0))), shutters);
    opening *= is_closed ? max(far, within(at, 0.5 * bay - 0.012, 0.5 * bay + 0.012, pixel).x) : 1.0;

    // The frame stands back from the wall, so a slanting ray meets the reveal first.
    vec3 ray = vec3(dot(corner.position, along), corner.position.z, max(-dot(corner.position, normal), 1e-3)) + 1e-5;
    vec2 behind = at + clamp(ray.xy / ray.z, -6.0, 6.0) * (is_curtain_wall ? CURTAIN_WALL_REVEAL_M : REVEAL_M);
    float recessed = mix(inside(behind, low, high, pixel), 1.0, far);
    vec2 middle = vec2(0.5 * bay.x, mix(low.y, high.y, is_shop ? TRANSOMS.y : is_hung ? TRANSOMS.z : TRANSOMS.x));
    vec2 bars = within(behind, middle - 0.5 * BAR_M, middle + 0.5 * BAR_M, pixel) * vec2(is_shop || is_hung ? 0.0 : 1.0, is_sash || is_shop ? 1.0 : 0.0);
    // A casement's small panes are half a leaf wide.
    vec2 off_middle = vec2(abs(behind.x - middle.x), behind.y), leading = vec2(0.5 * (high.x - middle.x), mix(low.y, high.y, LEADING));
    bars = max(bars, is_casement ? within(off_middle, leading - 0.5 * LEADING_M, leading + 0.5 * LEADING_M, pixel) : vec2(0.0));
    float pane = mix(inside(behind, low + FRAME_M, high - FRAME_M, pixel) * (1.0 - bars.x) * (1.0 - bars.y), 0.85, far);
    vec3 frame = is_sash && house.y > (is_hung ? DARK_FRAME_SHARES.y : DARK_FRAME_SHARES.x) ? PALE_FRAME : DARK_FRAME;

    // Offices light up in runs along a floor, homes room by room. From afar, runs stand for their windows.
    vec4 run = hash4(ivec2(is_sash ? cell.x : cell.x / 3, cell.y) + seed * ivec2(1, 29));
    float is_lit = step(run.x, is_shop ? LIT_SHOPS : mix(LIT_SHARES.x, LIT_SHARES.y, house.z)) * (is_shop ? max(view_night, 0.45) : view_night);
    is_lit = mix(is_lit, 0.3 * view_night, far * 0.45);
    // Homes draw curtains from the sides, and offices lower blinds.
    float drawn = is_sash && luck.z > 1.0 - CURTAINED_SHARE ? abs(behind.x - middle.x) / (high.x - middle.x) : (behind.y - low.y) / (high.y - low.y);
    float blind = step(1.0 - luck.w * (is_shop ? 0.0 : MOST_DRAWN), drawn);
    vec3 seen = mix(mix(room(at, bay, ray, luck, is_shop), SHADE_CLOTH * (0.7 + 0.5 * luck.x), blind), vec3(0.62), far);
    vec3 lamp = mix(WARM_LAMP, COOL_LAMP, run.z * run.z * (is_sash ? 0.45 : 0.4 + house.y * 0.6));
    vec3 tint = is_curtain_wall ? corner.colour.rgb * 0.4 : vec3(0.004, 0.007, 0.01);
    vec3 glass = mix(seen * (is_curtain_wall ? 0.035 : 0.05 + 0.16 * blind) + tint, seen * lamp * 0.8, is_lit);

    vec3 window = mix(wall * 0.55, mix(frame, glass, pane), recessed);
    Surface found = matte(mix(wall, window, opening));
    float glazed = opening * recessed * pane;
    found.gloss = mix(is_curtain_wall ? 0.75 : 0.12, is_curtain_wall ? 1.0 : 0.92, sqrt(glazed));
    found.metalness = is_curtain_wall ? 0.6 * glazed * (1.0 - is_lit) : 0.0;
    // The eye is dazzled by a distant window, and not by a near room.
    found.glow = sqrt(glazed * is_lit) * (0.24 + 0.16 * run.y) * (1.0 + 0.9 * view_night * min(pixel.y * 1.6, 1.0));
    // No two panes hang quite alike.
    found.normal = normalize(normal + (along * (luck.y - 0.5) + vec3(0.0, 0.0, luck.z - 0.5)) * 0.035 * glazed * (1.0 - far));
    // Less sky reaches the foot of a wall.
    found.openness = 0.72 + 0.28 * smoothstep(0.0, 2.5, corner.uv.y);
    return found;
}
