// What is the same all over a triangle of a facade. `facade.vert` works it out, or else each pixel does.
// Places are metres from the middle of a bay's foot, along the wall and up it.
// Define FACE_BLOCK as a block's or a struct's head and FLAT as its members' qualifier.

// Far cells do without the finer detail.
#ifdef DISTANT
#undef MEDIUM_DETAIL
#endif

FACE_BLOCK {
    FLAT vec2 bay;
    FLAT vec2 along;
    // Half the width, the foot and the top: of the opening, and of its surround, its lintel or its shutters.
    FLAT vec3 window;
    FLAT vec3 surround;
    // Half the sill's width, or 0.
    FLAT float sill;
    FLAT float reveal;
    // How far its arch rises, if it has one.
    FLAT float arch;
    // Each is 1 or 0.
    FLAT float shuttered;
    FLAT float coated;
    FLAT float framed;
    // Half the widths of the mullion, the transom and the leading; and the transom's height.
    FLAT vec4 bars;
    FLAT float frame_shade;
    // The pattern's repeats in a bay and in a storey, and its layer.
    FLAT vec3 pattern;
    // How strongly the grime shows where that takes the pattern's place, and otherwise 0.
    FLAT float stained;
    // The pattern's bricks or blocks in a repeat, each way, and how much they differ.
    FLAT vec3 units;
    FLAT vec3 colour;
    // Where the pattern's alpha is low: mortar, timbers or spandrels.
    FLAT vec3 joint_colour;
    FLAT vec3 surround_colour;
    FLAT float gloss;
    // From 0 to 1: how dirty it is, and how far its render has come away.
    FLAT float age;
    FLAT float flaking;
    // The number of the storey above its last, or a great one.
    FLAT float top;
    // How far along and up a ray to the sun goes for each metre out from the wall.
    FLAT vec2 sun_slant;
    FLAT int seed;
    // HOMES, OFFICES or SHOPS; the layer of its rooms; and that of a shop's display, or how creamy a firm's blinds are.
    FLAT vec3 tenant;
    // The terms of `is_lit`, and the share of the rooms that it holds for.
    FLAT vec3 arrival;
    FLAT vec3 departure;
    FLAT float lit_share;
    // How cool the warmest lamps are, and how brightly they all show at this hour.
    FLAT vec2 lamps;
} face;

const float HOMES = 0.0, OFFICES = 1.0, SHOPS = 2.0;
