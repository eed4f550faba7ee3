const float INDICATOR_HZ = 2.0;

Placed place() {
    Figure car = own_figure();
    bool is_on = car.indicating * p3d_Vertex.y > 0.0 || car.state == ACCIDENT;
    bool flashes = is_on && fract(moment.y * INDICATOR_HZ + car.quirk) < 0.6;
    float glow = finish.y + finish.z * mix(0.2, 1.0, car.braking) + finish.w * float(flashes);
    Placed placed = stand(car, p3d_Vertex.xyz, glow);
    placed.colour *= mix(1.0, 0.2 + 1.6 * glow, max(finish.z, finish.w));
    return placed;
}
