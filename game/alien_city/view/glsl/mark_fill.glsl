out vec4 colour;

void main() {
    int row = 4 * (gl_VertexID / 3);
    colour = texelFetch(rows, row + 3);
    put_at(texelFetch(rows, row + gl_VertexID % 3).xyz);
}
