// An agent, between its pose one step ago and its pose now.

uniform vec3 moment;  // share of the step gone by | seconds | blinks a second

const float SOBER = 0.0, DRUNK = 1.0, ACCIDENT = 2.0;
const vec3 ALARM_RED = vec3(1.0, 0.004, 0.004);
const float PAINT_GLOW = 0.1;  // enough to pick an agent out in the shade

struct Figure {
    vec3 position;
    float heading;
    float indicating;  // 1 to the left, -1 to the right, or 0
    float travelled;
    float speed;
    float state;
    float braking;
    float blink;  // from 0, its own colour, to 1, red
    float quirk;  // from 0 to 1, so that agents do not move in unison
    vec3 paint;
};

Figure own_figure() {
    int row = own_row();
    vec4 now = texelFetch(rows, 4 * row);  // x, y, heading, speed
    vec4 before = texelFetch(rows, 4 * row + 1);  // x, y, heading, and travelled by now
    vec4 look = texelFetch(rows, 4 * row + 2);  // paint, indicating
    vec2 mood = texelFetch(rows, 4 * row + 3).xy;  // state, braking
    float to_come = 1.0 - moment.x;
    float turn = now.z - before.z;
    turn -= TAU * round(turn / TAU);

    Figure figure;
    figure.position = vec3(mix(now.xy, before.xy, to_come), 0);
    figure.heading = now.z - turn * to_come;
    figure.indicating = look.a;
    figure.travelled = before.w - distance(now.xy, before.xy) * to_come;
    figure.speed = now.w;
    figure.state = mood.x;
    figure.braking = mood.y;
    // It is red at time 0, and so always red if it does not blink.
    float wave = cos(TAU * fract(moment.y * moment.z));
    figure.blink = figure.state == SOBER ? 0.0 : smoothstep(-0.6, 0.4, wave);
    figure.quirk = fract(float(row) * 0.618034);
    figure.paint = mix(from_srgb(look.rgb), ALARM_RED, figure.blink);
    return figure;
}

// A vertex that has been posed in the agent's own space, put in the world.
Placed stand(Figure figure, vec3 vertex, float glow) {
    mat3 turn = about_z(figure.heading);
    glow = max(glow, finish.x * mix(PAINT_GLOW, 0.36, figure.blink));
    vec3 position = turn * vertex + figure.position;
    return switched(Placed(position, turn * p3d_Normal, painted(figure.paint), glow), 0.0);
}
