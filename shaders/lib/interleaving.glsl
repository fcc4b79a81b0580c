// For a pass that shares its samples out over squares of four by four texels, which `denoise.frag` then blurs together.

// A half float holds no more.
const float FARTHEST_STORED_M = 6e4;
// However many times a direction is turned by this, the results are spread evenly.
const mat2 GOLDEN_TURN = mat2(-0.7374, 0.6755, -0.6755, -0.7374);

// A texel's place in its square, in sixteenths. Each row and each column spans the whole range.
float interleaved_rank() {
    ivec2 cell = ivec2(gl_FragCoord.xy) & 3;
    return float(cell.x * 4 + cell.y * 5 & 15) / 16.0;
}
