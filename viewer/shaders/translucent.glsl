// Unlit strokes and discs with smooth edges, in premultiplied colour.
VARYING vec3 shape; // the place within the unit circle, and the softness
VARYING vec4 paint;

#ifdef VERTEX
layout(location = 0) in vec3 vertex;
layout(location = 1) in vec3 vertex_shape;
layout(location = 2) in vec4 colour;

void main() {
    shape = vertex_shape;
    paint = colour;
    gl_Position = to_clip * vec4(vertex, 1.0);
}
#else
void main() {
    vec2 pixel_size = fwidth(shape.xy);
    float edge = max(shape.z, 1.2 * max(pixel_size.x, pixel_size.y));
    float cover = smoothstep(0.0, edge, 1.0 - length(shape.xy));
    cover *= mix(1.0, cover, shape.z);
    pixel = vec4(paint.rgb, 1.0) * (paint.a * cover);
}
#endif
