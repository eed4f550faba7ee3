out vec3 light;

void main() {
    Placed placed = place();
    gl_Position = 2.0 * to_light_map * vec4(placed.position.xy, 0, 1) - 1.0;
    // The map holds square roots, which keeps faint light smooth in 8 bits.
    // Pools fade out towards its edge, so that the edge does not show.
    vec2 inside = 1.0 - smoothstep(0.8, 1.0, abs(gl_Position.xy));
    light = sqrt(placed.colour) * p3d_Color.a * inside.x * inside.y;
    light *= max(sqrt(DARKNESS), 0.75 * finish.y);  // by day, only pools that glow are left
}
