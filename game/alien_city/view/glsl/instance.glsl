// What every mesh has. A place_*.glsl file defines place(), and each pass's main() calls it.

uniform mat4 to_shadow_map, to_light_map;  // from the world to a cube from 0 to 1
uniform samplerBuffer rows;
uniform isamplerBuffer chosen;

in vec4 p3d_Vertex;
in vec3 p3d_Normal;
in vec4 p3d_Color;
in vec4 finish;  // 1 or 0 for each of: paint, glow, brake, indicator
in float night;  // 1 if it glows only after dark
in float swing;

struct Placed {
    vec3 position;
    vec3 normal;
    vec3 colour;
    float glow;  // from 0, lit only from outside, to 1, shining by itself
};

int own_row() {
    return texelFetch(chosen, gl_InstanceID).x;
}

mat3 about_z(float angle) {
    float c = cos(angle), s = sin(angle);
    return mat3(c, s, 0, -s, c, 0, 0, 0, 1);
}

// By day, a lamp or a window is dull glass. They come on one by one, each at its `turn`.
Placed switched(Placed placed, float turn) {
    float off = night * step(DARKNESS, 0.15 + 0.7 * turn);
    placed.colour = mix(placed.colour, vec3(0.03, 0.11, 0.2) + 0.14 * placed.colour.b, off);
    placed.glow *= 1.0 - off;
    return placed;
}

vec3 painted(vec3 paint) {
    return p3d_Color.rgb * mix(vec3(1), paint, finish.x);
}

const float STRIDE_M = 1.15;  // two steps
const float SWING_RADIANS = 0.65;
const float BOB_M = 0.045;

// The vertex with the limbs swung. `pace` is from 0, standing, to 1.
vec3 striding(float phase, float pace) {
    float angle = SWING_RADIANS * pace * sin(phase);
    float rise = abs(swing) * (1.0 - cos(angle)) + BOB_M * pace * cos(2.0 * phase);
    return p3d_Vertex.xyz + vec3(swing * sin(angle), 0, rise);
}
