uniform sampler2DShadow shadow_map;
uniform sampler2D light_map;

const float PENUMBRA_TEXELS = 2.2;

in vec4 in_shade;
in vec3 from_sun;
in vec3 from_pools;
in vec3 on_shadow_map;
in vec2 on_light_map;
in vec4 fog;
out vec4 pixel;  // alpha is how much it blooms

#if SKINNED
uniform sampler2D skin, skin_glow;
uniform vec4 skin_traits;  // the colour of its glow | the alpha below which it is cut out
in vec2 on_skin;
#endif

#if GHOST
in float opacity;
#endif

#if MOTTLED
uniform sampler2D mottle;
in vec2 on_ground;

const float MOTTLE_M = 640.0;
const vec3 MOSS = vec3(0.012, 0.10, 0.15), HEATH = vec3(0.06, 0.045, 0.22);

vec3 ground_colour() {
    vec3 noise = texture(mottle, on_ground / MOTTLE_M).rgb;
    float heath = smoothstep(0.4, 0.66, mix(noise.r, noise.g, 0.25));
    return mix(MOSS, HEATH, heath) * mix(1.5, 1.0, DARKNESS) * (0.72 + 0.56 * noise.b);
}
#endif

float sunshine() {
#if SHADOW_TAPS == 1
    float sun = texture(shadow_map, on_shadow_map);
#else
    float sun = 0.0;
    vec2 spread = PENUMBRA_TEXELS / vec2(textureSize(shadow_map, 0));
    for (int tap = 0; tap < SHADOW_TAPS; tap++) {
        float angle = 2.39996 * float(tap), radius = sqrt((float(tap) + 0.5) / float(SHADOW_TAPS));
        vec2 offset = spread * radius * vec2(cos(angle), sin(angle));
        sun += texture(shadow_map, on_shadow_map + vec3(offset, 0)) / float(SHADOW_TAPS);
    }
#endif
    vec2 off_centre = abs(on_shadow_map.xy - 0.5);
    return max(sun, clamp(20.0 * (max(off_centre.x, off_centre.y) - 0.44), 0.0, 1.0));
}

void main() {
    vec3 pools = texture(light_map, on_light_map).rgb;
    vec3 light = in_shade.rgb + from_sun * sunshine() + from_pools * pools * pools;
#if MOTTLED
    light *= ground_colour();
#endif
#if SKINNED
    vec4 texel = texture(skin, on_skin);
    if (texel.a < skin_traits.a) discard;
    light = light * texel.rgb + GLOW * skin_traits.rgb * texture(skin_glow, on_skin).rgb;
#endif
    float veil = mix(fog.a, fog.a * fog.a, in_shade.a);  // lights show through haze
    pixel = vec4(mix(develop(light), fog.rgb, veil), in_shade.a * (1.0 - fog.a));
#if GHOST
    pixel.a = opacity;
#endif
}
