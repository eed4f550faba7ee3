// What every shader shares. Light is linear until develop() makes a pixel of it.

const float TAU = 6.2831853;
const float GLOW = 2.2;  // the light of what shines by itself, against its colour

uniform vec3 daylight[11];  // as daylight.py has it
#define SUNLIGHT daylight[0]
#define SKYLIGHT daylight[1]
#define GROUNDLIGHT daylight[2]
#define HAZE daylight[3]
#define SUNWARD_HAZE daylight[4]
#define PEAK_HAZE daylight[5]
#define LOW_SKY daylight[6]
#define MID_SKY daylight[7]
#define ZENITH daylight[8]
#define CLOUD daylight[9]
#define DARKNESS daylight[10].x
#define STARLIGHT daylight[10].y
#define SUN_DISC daylight[10].z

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
