uniform float lit;  // 0 for signal lamps that are off
uniform float swell;  // 0, or how many pixels a metre takes up at least

const float MOST_SWOLLEN = 2.5;

Placed place() {
    int row = 2 * own_row();
    vec4 pose = texelFetch(rows, row);  // x, y, z, heading
    vec4 look = texelFetch(rows, row + 1);  // paint, size
    mat3 turn = about_z(pose.w);
    vec3 colour = lit > 0.0 ? painted(from_srgb(look.rgb)) : vec3(0.025);
    // Walls darken towards the ground, which hides part of the sky from them.
    float buried = (1.0 - abs(p3d_Normal.z)) * (1.0 - finish.y) * step(p3d_Vertex.z, 0.15);
    // A lit signal lamp grows in the distance, so that its colour can still be read.
    float size = max(look.a, min(swell * air.z * distance(pose.xyz, eye), MOST_SWOLLEN));
    vec3 position = turn * p3d_Vertex.xyz * size + pose.xyz;
    Placed placed = Placed(position, turn * p3d_Normal, colour * (1.0 - 0.5 * buried), finish.y * lit);
    return switched(placed, fract(float(row) * 0.309017));
}
