// A soft streak or flake or, with SPLASHES, a crown of droplets.

in vec2 within;
flat in vec4 look;
flat in vec2 splash;

out vec4 colour;

void main() {
#ifdef SPLASHES
    float reach = length(within), spokes = abs(fract(within.x / (reach + 1e-3) * 2.2 + splash.y) - 0.5);
    float shell = max(1.0 - 3.5 * abs(reach - 0.15 - 0.57 * splash.x), 0.0);
    colour = look * (shell * smoothstep(0.1, 0.45, spokes) * smoothstep(0.0, 0.3 * reach + 1e-3, within.y) * (1.0 - splash.x * splash.x));
#else
    colour = look * smoothstep(0.0, 0.8, 1.0 - dot(within, within));
#endif
}
