// Meshes are low-poly, so all the lighting that can be is done for each vertex.

uniform mat4 p3d_ViewProjectionMatrix;
uniform sampler2DShadow shadow_map;
uniform vec4 mean_light;  // of the mesh's own pools | 1 if they are not drawn

const float POOL_LIGHT = 4.2;
const float MEAN_LIGHT_GAIN = 3.0;  // more than the pools give, so that far streets shine
const float POOL_HEIGHT_M = 9.0;
const vec3 RIM_LIGHT = vec3(0.10, 0.26, 0.32);

out vec4 in_shade;  // its light with no sun or pools | how much it blooms
out vec3 from_sun;
out vec3 from_pools;
out vec3 on_shadow_map;
out vec2 on_light_map;
out vec4 fog;  // the colour of the haze | its share
#if MOTTLED
out vec2 on_ground;
#endif
#if SKINNED
in vec2 on_texture;
out vec2 on_skin;
#endif

void main() {
    Placed placed = place();
    vec4 position = vec4(placed.position, 1);
    gl_Position = p3d_ViewProjectionMatrix * position;

    vec3 normal = placed.normal;
    float away = distance(placed.position, eye);
    vec3 direction = (placed.position - eye) / away;
    float grazing = 1.0 - abs(dot(normal, direction));
    float upright = 1.0 - normal.z * normal.z;
    vec3 ambient = mix(GROUNDLIGHT, SKYLIGHT, 0.6 + 0.4 * normal.z);
    ambient += RIM_LIGHT * min(4.0 * HAZE.g * HAZE.g + 0.15, 1.0) * upright * (0.25 + grazing * grazing);
    vec3 matt = placed.colour * (1.0 - placed.glow);
    in_shade = vec4(matt * ambient + placed.colour * placed.glow * GLOW, placed.glow);
    in_shade.a *= mix(0.4, 1.0, DARKNESS);
    from_sun = matt * SUNLIGHT * max(dot(normal, towards_sun), 0.0);
    float low = max(1.0 - placed.position.z / POOL_HEIGHT_M, 0.0);
    from_pools = (mix(matt, vec3(matt.g), 0.4) + 0.012) * POOL_LIGHT * low * low * (1.0 - 0.4 * upright);
    from_pools *= 1.0 - 0.6 * finish.x;  // or bright paint would wash out to white

    // Looking up a little off the surface keeps it from shading itself.
    float map_width_m = 1.0 / length(vec3(to_shadow_map[0].x, to_shadow_map[1].x, to_shadow_map[2].x));
    float texel_m = map_width_m / float(textureSize(shadow_map, 0).x);
    vec3 lift = (normal * upright * 2.0 + towards_sun) * texel_m * (SHADOW_TAPS > 1 ? 1.6 : 1.0);
    on_shadow_map = (to_shadow_map * (position + vec4(lift, 0))).xyz;
    on_light_map = (to_light_map * position).xy;
    // Off the light map, a mesh is lit evenly by its own lamps.
    vec2 off_centre = abs(2.0 * on_light_map - 1.0);
    float unmapped = max(smoothstep(0.8, 1.0, max(off_centre.x, off_centre.y)), mean_light.a);
    in_shade.rgb += from_pools * mean_light.rgb * MEAN_LIGHT_GAIN * unmapped * DARKNESS;

    float depth = 2.1 * away / air.x;
    // From high up, what lies below is seen through less air.
    depth *= mix(1.0, depth / 2.1, 0.8 * smoothstep(100.0, 500.0, eye.z));
    fog = vec4(haze(direction), 1.0 - exp(-depth * depth));
#if SKINNED
    on_skin = on_texture;
#endif
#if MOTTLED
    on_ground = placed.position.xy;
    // Mist lies in the valleys, and the peaks rise out of it, violet.
    fog.rgb = mix(fog.rgb, PEAK_HAZE, smoothstep(0.0, 75.0, placed.position.z));
#endif
}
