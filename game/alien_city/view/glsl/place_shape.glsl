#if GHOST
out float opacity;
#endif

Placed place() {
    int row = 4 * own_row();
    vec4 pose = texelFetch(rows, row);  // x, y, z, heading
    vec4 form = texelFetch(rows, row + 1);  // size along x, y and z, pitch
    vec4 tint = texelFetch(rows, row + 2);
    vec4 life = texelFetch(rows, row + 3);  // glow, travelled, speed
    float c = cos(form.w), s = sin(form.w);
    mat3 turn = about_z(pose.w) * mat3(c, 0, s, 0, 1, 0, -s, 0, c);
    float phase = TAU * (life.y / STRIDE_M + fract(float(own_row()) * 0.618034));
    vec3 vertex = striding(phase, smoothstep(0.0, 0.7, life.z)) * form.xyz;
    vec3 normal = normalize(p3d_Normal * (form.yzx * form.zxy + 1e-9));
    vec3 colour = painted(from_srgb(tint.rgb));
    float glow = max(finish.y, life.x * finish.x);
#if GHOST
    opacity = tint.a;
    colour = from_srgb(tint.rgb) * (0.25 + 0.75 * sqrt(p3d_Color.rgb));
    glow = max(life.x, 0.25);
#endif
    return switched(Placed(turn * vertex + pose.xyz, turn * normal, colour, glow), 0.0);
}
