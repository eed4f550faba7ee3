// What marks share. Their vertices have only a number, by which they find their row.

uniform mat4 p3d_ViewProjectionMatrix;
uniform samplerBuffer rows;

// A mark is brought a little nearer along its line of sight, to stay clear of the ground.
void put_at(vec3 position) {
    gl_Position = p3d_ViewProjectionMatrix * vec4(mix(position, eye, 0.003), 1);
}
