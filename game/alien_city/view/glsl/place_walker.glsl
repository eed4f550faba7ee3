Placed place() {
    Figure walker = own_figure();
    float phase = TAU * (walker.travelled / STRIDE_M + walker.quirk);
    float pace = smoothstep(0.0, 0.7, walker.speed);
    vec3 vertex = striding(phase, pace);

    // It leans from the feet: a waddle when sober, a stagger when drunk, a daze after a crash.
    float beat = moment.y + 10.0 * walker.quirk;
    vec2 lean = vec2(0.05 * pace, 0.035 * pace * sin(phase) + 0.012 * sin(1.3 * beat));
    if (walker.state == DRUNK) lean += vec2(0.14 * sin(2.3 * beat), 0.26 * sin(3.1 * beat));
    if (walker.state == ACCIDENT) lean = 0.16 * vec2(cos(5.0 * beat), sin(5.0 * beat));
    vertex.xy += lean * vertex.z;
    return stand(walker, vertex, finish.y);
}
