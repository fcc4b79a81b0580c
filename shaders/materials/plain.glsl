Surface surface() {
    return matte(corner.colour.rgb);
}
