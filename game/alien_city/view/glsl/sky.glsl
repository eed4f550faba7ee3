// Thin cloud, stars, a small sun and two moons.

uniform sampler2D mottle;

const float STAR_GRID = 70.0;

in vec3 ray;
out vec4 pixel;

vec3 moon(vec3 sky, vec3 direction, vec3 centre, float radius, vec3 colour) {
    centre = normalize(centre);
    vec3 right = normalize(cross(centre, vec3(0, 0, 1))), up = cross(right, centre);
    float off_centre = distance(direction, centre) / radius;
    sky += 0.16 * colour / (1.0 + off_centre * off_centre * off_centre * 0.5);
    if (off_centre > 1.05) return sky;
    vec2 spot = vec2(dot(direction, right), dot(direction, up)) / radius;
    vec3 normal = vec3(spot, sqrt(max(1.0 - dot(spot, spot), 0.0)));
    float lit = smoothstep(-0.15, 0.6, dot(normal, vec3(-0.8, 0.12, 0.58)));
    vec3 noise = textureLod(mottle, spot / (1.0 + normal.z) * 0.3 + centre.xy, 0.0).rgb;
    float seas = 0.74 + 0.2 * smoothstep(0.38, 0.56, noise.r) + 0.14 * noise.g;
    vec3 face = mix(sky * 0.86, colour * seas, lit);
    return mix(face, sky, smoothstep(1.0 - 0.0012 / radius, 1.0, off_centre));
}

float stars(vec3 direction) {
    vec2 spot = direction.xy / (1.0 + direction.z) * STAR_GRID;
    vec2 cell = floor(spot);
    float chance = scramble(cell);
    vec2 star = 0.2 + 0.6 * fract(chance * vec2(91.7, 413.3));
    return smoothstep(0.085, 0.02, distance(spot - cell, star)) * smoothstep(0.72, 1.0, chance);
}

void main() {
    vec3 direction = normalize(ray);
    // From the air only a strip of sky is in view, so its colours are drawn closer together.
    float height = (direction.z + air.y) * (1.0 + 8.0 * min(air.y, 0.06));
    vec3 sky = mix(haze(direction), LOW_SKY, smoothstep(0.02, 0.2, height));
    sky = mix(sky, MID_SKY, smoothstep(0.1, 0.36, height));
    sky = mix(sky, ZENITH, smoothstep(0.24, 0.85, height));
    sky += stars(direction) * smoothstep(0.08, 0.3, height) * STARLIGHT;
    float from_sun = distance(direction, towards_sun);
    float sun = smoothstep(0.03, 0.026, from_sun) + 0.5 / (1.0 + 150.0 * from_sun * from_sun);
    sky = mix(sky, vec3(1, 0.98, 0.9), min(sun, 1.0) * SUN_DISC);

    // The moons sink with the horizon, to stay in view from the air.
    vec3 sunk = vec3(0, 0, max(0.56 * sqrt(air.y) - 0.022, 0.0));
    vec3 clear = moon(sky, direction, vec3(0.2, 1, 0.17) - sunk, 0.066, vec3(0.9, 0.88, 1.0));
    clear = moon(clear, direction, vec3(0.42, 1, 0.2) - sunk, 0.027, vec3(0.62, 1.0, 0.92));
    sky = mix(sky, clear, smoothstep(0.0, 0.09, height) * mix(0.45, 1.0, DARKNESS));

    vec3 noise = texture(mottle, 0.11 * direction.xy / (max(height, 0.0) + 0.07)).rgb;
    float cloud = smoothstep(0.52, 0.85, noise.r) * smoothstep(0.02, 0.1, height);
    pixel = vec4(mix(sky, CLOUD, 0.5 * cloud * smoothstep(0.7, 0.15, height)), 0);
}
