// Covers the picture: with one colour, with the resolved samples of a LAYER, or with an IMAGE
// whose first row is its top. With PATCH, the colour covers only the given triangles.
struct Given {
    vec4 colour;
    float height;
};
GIVEN(Given);

#ifdef VERTEX
layout(location = 0) in vec3 vertex;

void main() {
    RELAY;
#ifdef PATCH
    gl_Position = to_clip * vec4(vertex, 1.0);
#else
    gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0);
#endif
}
#elif defined LAYER
uniform sampler2DMS layer;

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    pixel = 0.25 * (texelFetch(layer, at, 0) + texelFetch(layer, at, 1) + texelFetch(layer, at, 2) +
                    texelFetch(layer, at, 3));
}
#elif defined IMAGE
uniform sampler2D image;

void main() {
    pixel = texelFetch(image, ivec2(gl_FragCoord.x, given.height - gl_FragCoord.y), 0).bgra;
}
#else
void main() {
    pixel = vec4(given.colour.rgb, 1.0) * given.colour.a;
}
#endif
