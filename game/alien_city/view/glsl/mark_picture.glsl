const vec2 CORNERS[6] = vec2[](
    vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 0), vec2(1, 1), vec2(0, 1)
);

out vec2 on_picture;  // from the north-west

void main() {
    vec4 bounds = texelFetch(rows, 0);  // west, south, east, north
    on_picture = CORNERS[gl_VertexID];
    put_at(vec3(mix(bounds.xw, bounds.zy, on_picture), texelFetch(rows, 1).x));
}
