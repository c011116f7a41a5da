// Lit instances of a mesh. With PART, a box with rounded edges, shaded by its neighbours.
uniform vec4 sunlight, sky_light, bounce_light;
uniform vec4 lamp;      // w is its strength
uniform float ripples;  // 1 / m, or 0 out of the water
uniform vec3 footing;   // x: up to this height the ground dims a solid; y: by how much
uniform float clear_distance; // m: where the haze sets in
VARYING vec3 point, normal;
flat VARYING vec4 paint;

#ifdef VERTEX
layout(location = 0) in vec3 vertex;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec3 position;
layout(location = 3) in vec4 rotation;
layout(location = 4) in vec3 size;
layout(location = 5) in vec4 colour;

void main() {
#ifdef PART
    float rounding = min(0.13 * min(size.x, min(size.y, size.z)), 0.022);
    vec3 local = vertex * (size - 2.0 * rounding) + vertex_normal * rounding;
    normal = rotate(rotation, vertex_normal);
#else
    vec3 local = vertex * size;
    normal = rotate(rotation, normalize(vertex_normal / size));
#endif
    point = position + rotate(rotation, local);
    paint = colour;
    gl_Position = to_clip * vec4(point, 1.0);
}
#else

#ifdef PART
// For each neighbour: three rows that take a point into its frame, its half size with the reach
// of its shade, and the way to the sun in its frame.
uniform vec4 neighbours[5 * NEIGHBOURS];

// The share of the sun, and of the sky, that one neighbour lets through.
vec2 let_through(vec4 x, vec4 y, vec4 z, vec4 box, vec3 to_sun) {
    vec4 p = vec4(point, 1.0);
    vec3 local = vec3(dot(x, p), dot(y, p), dot(z, p));
    vec3 exits = (box.xyz - local * sign(to_sun)) / (abs(to_sun) + 1e-5);
    float ahead = min(exits.x, min(exits.y, exits.z));
    float apart = box_distance(local, box.xyz);
    float edge = miss_distance(local, to_sun, box.xyz) / (0.006 + 0.09 * apart);
    float near = saturate(1.0 - apart / box.w);
    return vec2(ahead > 0.0 ? smoothstep(-1.0, 1.0, edge) : 1.0, 1.0 - 0.42 * near * near);
}

// Written out, because a software renderer is many times slower at indexing uniforms in a loop.
#define NEIGHBOUR(i) let_through(neighbours[5 * i], neighbours[5 * i + 1], neighbours[5 * i + 2], \
                                 neighbours[5 * i + 3], neighbours[5 * i + 4].xyz)
vec2 openness() {
    return NEIGHBOUR(0) * NEIGHBOUR(1) * NEIGHBOUR(2) * NEIGHBOUR(3) * NEIGHBOUR(4) * NEIGHBOUR(5);
}
#else
vec2 openness() {
    return vec2(1.0);
}
#endif

// Colours are squared into linear light, and the root is taken at the end.
vec3 linear(vec4 colour) {
    return colour.rgb * colour.rgb;
}

void main() {
    vec3 n = normalize(normal);
    float range = distance(eye, point);
    vec3 view = (eye - point) / range;
    vec2 open = openness();
    open *= 1.0 - vec2(0.5, 0.6) * footing.y * saturate(1.0 - point.z / footing.x);

    float direct = saturate(dot(n, sun) * 0.92 + 0.08) * open.x;
    vec3 light = mix(linear(bounce_light), linear(sky_light), 0.5 + 0.5 * n.z);
    light *= open.y * (0.85 + 0.45 * saturate(dot(n, view)));
    light *= 0.7 + 0.55 * linear(paint); // light that has bounced off the body keeps its shade rich
#ifdef PART
    direct *= 1.0 + min(ripples, 1.0) * (0.9 * caustics((point.xy - sun.xy * point.z) * ripples) - 0.2);
    vec3 to_lamp = lamp.xyz - point;
    float spread = dot(to_lamp, to_lamp);
    light += vec3(1.0, 0.7, 0.3) * lamp.w * saturate(dot(n, to_lamp) * inversesqrt(spread)) / (1.0 + spread);
#endif
    light += linear(sunlight) * direct;

    float gloss = saturate(dot(n, normalize(sun + view)));
    gloss *= gloss, gloss *= gloss, gloss *= gloss, gloss *= gloss, gloss *= gloss;
    float rim = 1.0 - saturate(dot(n, view));
    vec3 lit = linear(paint) * light + linear(sunlight) * (0.2 * gloss * direct) +
               linear(sky_light) * (0.22 * rim * rim * rim * rim * open.y);

    float far = max(range - clear_distance, 0.0) / haze_distance;
    vec3 colour = mix(sqrt(lit), horizon.rgb, far / (1.0 + far));
    pixel = vec4(mix(paint.rgb, colour, paint.a), 1.0);
}
#endif
