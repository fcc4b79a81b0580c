// Works out `face` from the bytes of a facade's vertex, the hour and the sun.

#include "lib/hash.glsl"

// The numbers of `Glazing`.
const int OFFICE = 1, SHOP = 2, CURTAIN_WALL = 3, SHUTTERED = 4, ARCHED = 5, CASEMENT = 6, DOUBLE_HUNG = 7;
const float LONGEST_BAY_M = 12.75;
const float NO_TOP = 999.0;
const float PATTERN_M = 2.0;
const float MORNING_ENDS_H = 13.0;
const vec3 MORTAR = vec3(0.34, 0.31, 0.26), OLD_OAK = vec3(0.1, 0.07, 0.045);
// What a lit room gives off for an albedo of 1: a home's, an office's and a shop's.
const vec3 LAMPS_BY_DAY = vec3(0.0, 0.12, 0.2), LAMPS_BY_NIGHT = vec3(0.36, 0.3, 0.6);

ivec4 bytes_of(vec4 shares) {
    return ivec4(shares * 255.0 + 0.5);
}

void describe_wall(int pattern, int glazing, bool is_framed, vec3 paint, vec4 lots) {
    face.pattern = vec3(is_framed ? vec2(0.5) : face.bay / PATTERN_M, pattern);
    face.units = pattern == BRICK_PATTERN ? vec3(BRICKS, 0.5) : vec3(BLOCKS, pattern == ASHLAR_PATTERN ? 0.22 : 0.0);
    face.coated = float(glazing == CURTAIN_WALL);
    face.framed = float(is_framed);
    // Smooth panels shed their dirt, and whitewash is renewed.
    float grey = dot(corner.colour.rgb, vec3(0.3, 0.55, 0.15));
    float keeping = pattern == SMOOTH_PATTERN ? 0.25 : 1.0 - 0.68 * smoothstep(0.6, 0.82, grey);
    face.age = (0.35 + 0.65 * lots.x) * keeping;
    face.flaking = pattern == PLASTER_PATTERN ? lots.x * lots.y * keeping : 0.0;
    bool is_panelled = pattern == SMOOTH_PATTERN || pattern == SHEET_PATTERN;
    face.gloss = is_panelled ? 0.55 : pattern == BOARDS_PATTERN ? 0.4 : 0.14;
    face.stained = 0.0;
#ifndef MEDIUM_DETAIL
    // There is time for one texel, and plaster is better known by its stains than by its grain.
    if (pattern == PLASTER_PATTERN) {
        face.pattern = vec3(face.bay / GRIME_M, GRIME_LAYER);
        face.stained = 0.05 + 0.8 * face.age;
    }
#endif
    // The sun bleaches paint.
    face.colour = mix(corner.colour.rgb, vec3(grey), 0.22 * face.age);
    bool is_laid = pattern == BRICK_PATTERN || pattern == ASHLAR_PATTERN || pattern == RUBBLE_PATTERN;
    // Brickwork's pattern lightens its joints too.
    vec3 mortar = MORTAR * (0.35 + 0.9 * lots.z + grey);
    mortar = pattern == BRICK_PATTERN ? 0.14 * face.colour + 0.45 * mortar : mix(face.colour, mortar, 0.4);
    face.joint_colour = is_framed ? mix(paint, OLD_OAK, 0.3) : is_laid ? mortar : face.colour;
}

void describe_window(int glazing, bool is_framed, vec3 paint, vec4 house) {
    bool is_sash = glazing == 0 || glazing >= SHUTTERED, is_hung = glazing == DOUBLE_HUNG, is_shop = glazing == SHOP;
    bool is_blank = corner.shape.x == 0.0, is_door = corner.shape.y < 0.08;
    face.window = corner.shape.xyz * vec3(0.5 * face.bay.x, face.bay.yy);
    face.reveal = glazing == CURTAIN_WALL ? CURTAIN_WALL_REVEAL_M : REVEAL_M;
    face.arch = glazing == ARCHED ? face.window.x : 0.0;
    face.shuttered = float(glazing == SHUTTERED);
    face.sill = is_blank || is_door || glazing == CURTAIN_WALL ? 0.0 : face.window.x + SILL_M.x;
    float transom = mix(face.window.y, face.window.z, is_shop ? TRANSOMS.y : is_hung ? TRANSOMS.z : TRANSOMS.x);
    vec3 has_bars = vec3(!is_shop && !is_hung, is_sash || is_shop, glazing == CASEMENT);
    face.bars = vec4(0.5 * has_bars * vec3(BAR_M, BAR_M, LEADING_M), transom);
    bool is_pale = is_sash && house.y > (is_hung ? DARK_FRAME_SHARES.y : DARK_FRAME_SHARES.x);
    face.frame_shade = is_pale ? PALE_FRAME.g : DARK_FRAME.g;

    // Some houses frame their windows in stone, and most of the rest show a lintel.
    vec3 framing = face.window + vec3(SURROUND_M.x, 0.0, SURROUND_M.y);
    vec3 lintel = vec3(framing.x, face.window.z, framing.z + 0.04);
    face.surround = house.x > 0.55 || glazing == ARCHED ? framing : lintel;
    face.surround_colour = is_hung ? face.colour * 1.15 : mix(face.colour, SURROUND_STONE, 0.6 + 0.35 * house.w);
    if (glazing == SHUTTERED) {
        face.surround = face.window * vec3(1.0 + 2.0 * SHUTTER, 1.0, 1.0);
        face.surround_colour = mix(paint, vec3(paint.g * 1.2), 0.35 * face.age);
    } else if (is_blank || is_framed || !is_sash || house.x < 0.15) {
        face.surround = vec3(0.0, -9.0, -9.0);
    }
}

// As `Routine::hours` has it. Each routine is its share and its overtime, then when its lamps go on and off.
void describe_routine(vec2 kind, vec4 times, float hour, float fullness) {
    float share = kind.x * fullness;
    face.arrival = vec3(hour - times.x, (times.x - times.y) / (share * share), share);
    face.departure = vec3(times.z - hour, times.w - times.z, kind.y / NIGHT_OWLS);
    float turn = sqrt(clamp((hour - times.x) / (times.y - times.x), 0.0, 1.0));
    float staying = clamp((times.w - hour) / (times.w - times.z), 0.0, 1.0);
    float overtime = NIGHT_OWLS * clamp((times.w + kind.y - hour) / (kind.y + 0.5), 0.0, 1.0);
    face.lit_share = share * (times.y > times.x ? turn : 1.0 - turn) * max(staying, overtime);
}

void describe_tenant(int glazing, vec4 house) {
    float hour = view_hour < DAY_START_H ? view_hour + 24.0 : view_hour;
    float fullness = mix(FULLNESS.x, FULLNESS.y, house.z);
    vec3 brightness = mix(LAMPS_BY_DAY, LAMPS_BY_NIGHT, view_night);
    if (glazing == SHOP) {
        // When it opens and closes, how cool its lamps are, and its room's layer.
        const vec4 trades[16] = vec4[](TRADES);
        vec4 trade = trades[0];
        for (int i = 1; i < 16; i++) {
            trade = i == (face.seed & 15) ? trades[i] : trade;
        }
        face.tenant = vec3(SHOPS, trade.w, trade.w == CAFE_LAYER ? TABLES_LAYER : DISPLAY_LAYER);
        face.lit_share = float(hour >= trade.x && hour < trade.y);
        face.arrival = vec3(0.0, 0.0, 3.0 * face.lit_share - 1.0);
        face.departure = vec3(0.0);
        face.lamps = vec2(trade.z, brightness.z);
    } else if ((face.seed & 1) == 1) {
        describe_routine(WORK_KIND, WORK_TIMES, hour, fullness);
        face.tenant = vec3(OFFICES, OFFICE_LAYER, house.x);
        face.lamps = vec2(0.2 + 0.55 * house.y, brightness.y);
    } else {
        vec2 kind = hour < MORNING_ENDS_H ? MORNING_KIND : EVENING_KIND;
        describe_routine(kind, hour < MORNING_ENDS_H ? MORNING_TIMES : EVENING_TIMES, hour, fullness);
        face.tenant = vec3(HOMES, HOME_LAYER, 0.0);
        face.lamps = vec2(0.0, brightness.x);
    }
}

// `top` is 0 where it is not known.
void describe_face(float top) {
    ivec4 detail = bytes_of(corner.detail);
    int flags = bytes_of(corner.shape).w, red_green = bytes_of(corner.colour).a, glazing = flags & 7;
    bool is_framed = (flags & 8) != 0;
    vec3 paint = to_linear(vec3(red_green >> 4, red_green & 15, flags >> 4) / 15.0);
    face.bay = corner.detail.zw * LONGEST_BAY_M;
    face.along = normalize(vec2(-corner.normal.y, corner.normal.x));
    face.top = top < 0.5 ? NO_TOP : top;
    face.seed = detail.y;
    float sun_out = max(view_sun.x * face.along.y - view_sun.y * face.along.x, 0.1);
    face.sun_slant = vec2(dot(view_sun.xy, face.along), view_sun.z) / sun_out;
    vec4 house = hash4(ivec2(face.seed, 7));
    describe_wall(detail.x, glazing, is_framed, paint, hash4(ivec2(face.seed >> 4, 3)));
    describe_window(glazing, is_framed, paint, house);
    describe_tenant(glazing, house);
#ifdef DISTANT
    // Constants cost neither a vertex's outputs nor a pixel's sums.
    face.sill = face.arch = face.shuttered = 0.0;
    face.bars = vec4(0.0);
    face.sun_slant = vec2(0.0);
    face.top = NO_TOP;
#endif
}
