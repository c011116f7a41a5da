// Put before every shader. Each file holds both stages, told apart by VERTEX.
#ifdef VERTEX
#define VARYING out
#else
#define VARYING in
out vec4 pixel;
#endif

uniform mat4 to_clip;

// A shader's other uniforms are the members of `given`. Mesa's llvmpipe fetches a uniform anew for
// every few pixels, at the cost of six operations, but reads a flat varying for nothing. So with
// RELAYED, they reach the fragment stage that way.
#ifndef RELAYED
#define GIVEN(Type) uniform Type given
#define RELAY
#elif defined VERTEX
#define GIVEN(Type) uniform Type given; flat out Type relayed
#define RELAY relayed = given
#else
#define GIVEN(Type) flat in Type relayed
#define given relayed
#endif

vec3 rotate(vec4 q, vec3 v) {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

vec3 unrotate(vec4 q, vec3 v) {
    return rotate(vec4(-q.xyz, q.w), v);
}

float saturate(float x) {
    return clamp(x, 0.0, 1.0);
}

// A smooth stand-in for a sine of period 1, at a fraction of its cost in a software renderer.
vec3 wave(vec3 x) {
    vec3 t = fract(x) * 2.0 - 1.0;
    return 4.0 * t * (1.0 - abs(t));
}

// The net of bright lines that ripples focus onto what lies below; from 0 to 1.
float caustics(vec2 p, float time) {
    vec3 q = vec3(p.x, dot(p, vec2(-0.41, 0.72)), dot(p, vec2(-0.6, -1.03)));
    vec3 ripples = wave(q + 0.22 * wave(q.yzx * 0.61 + time * vec3(0.21, -0.17, 0.13)));
    float line = saturate(1.0 - 0.7 * abs(ripples.x + ripples.y + ripples.z));
    return line * line * line;
}

// How far, in metres, a line along `direction` through `point` passes outside a box about the
// origin; negative if it passes through. Seen along the line, the box is a hexagon.
float miss_distance(vec3 point, vec3 direction, vec3 half_size) {
    vec3 a = abs(direction);
    vec3 gaps = abs(cross(point, direction)) - half_size.yzx * a.zxy - half_size.zxy * a.yzx;
    gaps *= inversesqrt(1.0001 - a * a);
    return max(gaps.x, max(gaps.y, gaps.z));
}

float box_distance(vec3 point, vec3 half_size) {
    return length(max(abs(point) - half_size, 0.0));
}
