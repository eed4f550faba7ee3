// How far along (the start, where the head begins, the end), and how far aside in half widths.
const ivec2 CORNERS[9] = ivec2[](
    ivec2(0, -1), ivec2(1, -1), ivec2(1, 1), ivec2(0, -1), ivec2(1, 1), ivec2(0, 1),
    ivec2(1, -2), ivec2(2, 0), ivec2(1, 2)
);

out vec4 colour;

void main() {
    int row = 4 * (gl_VertexID / 9);
    ivec2 corner = CORNERS[gl_VertexID % 9];
    vec4 start = texelFetch(rows, row);  // and the width in pixels
    vec4 end = texelFetch(rows, row + 1);  // and the width in metres
    colour = texelFetch(rows, row + 2);
    float span = max(distance(start.xyz, end.xyz), 1e-6);
    vec2 style = texelFetch(rows, row + 3).xy;  // the length of its head | 1 if it lies flat
    float head = min(style.x, span);
    vec3 along = (end.xyz - start.xyz) / span;
    vec3 point = corner.x == 0 ? start.xyz : end.xyz - along * head * float(2 - corner.x);

    vec3 aside = cross(along, style.y > 0.0 ? vec3(0, 0, 1) : point - eye);
    aside /= max(length(aside), 1e-6);
    float depth = (p3d_ViewProjectionMatrix * vec4(point, 1)).w;
    float half_width = 0.5 * max(start.w * air.z * depth, end.w);
    if (abs(corner.y) == 2) half_width = max(1.2 * half_width, 0.2 * head);
    put_at(point + aside * half_width * float(corner.y));
}
