Placed place() {
    int row = 2 * own_row();
    vec4 pose = texelFetch(rows, row);  // x, y, z, heading
    vec2 state = texelFetch(rows, row + 1).xy;  // how far open, the height of its top
    vec3 vertex = p3d_Vertex.xyz;
    vertex.z = min(vertex.z + state.y * smoothstep(0.0, 1.0, state.x), state.y);
    mat3 turn = about_z(pose.w);
    return Placed(turn * vertex + pose.xyz, turn * p3d_Normal, p3d_Color.rgb, finish.y);
}
