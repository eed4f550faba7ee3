// The dusk, shared by every shader. Light is linear until develop() makes a pixel of it.

const float TAU = 6.2831853;
const vec3 SUNLIGHT = vec3(1.0, 0.82, 0.62) * 1.1;
const vec3 SKYLIGHT = vec3(0.14, 0.15, 0.38);
const vec3 GROUNDLIGHT = vec3(0.06, 0.15, 0.20);
// These are pixels already.
const vec3 HAZE = vec3(0.26, 0.54, 0.68);
const vec3 SUNWARD_HAZE = vec3(0.56, 0.86, 0.78);

uniform vec3 eye;
uniform vec3 towards_sun;
// The metres at which haze hides all | how far below level that horizon lies | a pixel's slope
uniform vec3 air;

vec3 from_srgb(vec3 colour) {
    return colour * (colour * (colour * 0.3053 + 0.6822) + 0.0125);
}

// Bright light rolls off instead of clipping.
vec3 develop(vec3 light) {
    return sqrt(light * inversesqrt(1.0 + light * light));
}

vec3 haze(vec3 direction) {
    float sunward = 0.5 + 0.5 * dot(direction.xy, towards_sun.xy);
    return mix(HAZE, SUNWARD_HAZE, sunward * sunward);
}

float scramble(vec2 seed) {
    return fract(sin(dot(seed, vec2(12.9898, 78.233))) * 43758.5453);
}
