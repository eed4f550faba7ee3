const float SPACING_M = 4.0;  // puff n lies at x = n * SPACING_M
const float PUFFS = 9.0;
const float RISE_S = 2.6, RISE_M = 5.5;
const vec2 WIND = vec2(1.6, 0.7);  // m over the whole rise

Placed place() {
    Figure wreck = own_figure();
    float number = round(p3d_Vertex.x / SPACING_M);
    vec3 puff = p3d_Vertex.xyz - vec3(number * SPACING_M, 0, 0);
    float age = fract(moment.y / RISE_S + number / PUFFS + wreck.quirk);
    float size = (0.25 + 1.1 * age) * smoothstep(0.0, 0.08, age) * smoothstep(1.0, 0.6, age);
    vec2 stray = 1.6 * vec2(scramble(vec2(number, 3)), scramble(vec2(number, 4))) - 0.8;
    mat3 spin = about_z(number + 2.0 * age);
    vec3 bonnet = wreck.position + about_z(wreck.heading) * vec3(1.2, 0, 1.0);
    vec3 centre = bonnet + vec3((WIND * age + stray) * age, RISE_M * age);
    vec3 colour = p3d_Color.rgb * mix(0.12, 1.0, age);
    return Placed(centre + spin * puff * size, spin * p3d_Normal, colour, 0.06);
}
