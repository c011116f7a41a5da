// What lies behind everything: sky and ruled ground; with WATER or AIR, the open medium; with
// BLANK, the nothing around a floor plan.
struct Given {
    vec4 zenith, horizon, nadir, ground, rule;
    vec3 eye, sun, forward;
    float haze_distance, time;
    float detail; // 1, or 0 to leave out fine moving patterns
    float cell;   // m between main rules; in water, the size of the ripples
    float seabed; // m below the eye
};
GIVEN(Given);
VARYING vec3 ray;
VARYING vec2 place;

#ifdef VERTEX
uniform vec3 right, up; // to the picture's edges

void main() {
    place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    ray = given.forward + place.x * right + place.y * up;
    RELAY;
    gl_Position = vec4(place, 0.0, 1.0);
}
#else

#if defined WATER
vec3 surroundings(vec3 d) {
    float height = d.z * 1.9 + 0.22;
    float bright = saturate(height) * saturate(height * 0.6 + 0.4);
    vec3 colour = mix(given.horizon.rgb, given.zenith.rgb, bright);
    colour = mix(colour, given.nadir.rgb, smoothstep(-0.1, 1.25, -height));

    // Shafts of light fan out from the sun.
    vec2 around = normalize(d.xy - given.sun.xy * dot(d, given.sun) * 0.6);
    vec3 bands = wave(around.x * vec3(3.1, -5.3, 1.3) + around.y * vec3(2.3, 4.7, -8.9) +
                      given.time * given.detail * vec3(0.05, 0.07, -0.09));
    float shaft = saturate(0.25 + dot(bands, vec3(0.36, 0.24, 0.15)));
    float lit = saturate(height + 0.62) * saturate(2.0 - 2.2 * d.z);
    colour += given.zenith.rgb * (0.2 * shaft * shaft * lit * lit);

    float reach = given.seabed / max(-d.z, 1e-3);
    float clear = saturate(1.0 - reach / (given.seabed * (3.6 + 1.4 * given.detail)));
    float ripple = caustics((given.eye.xy + d.xy * reach) / given.cell, given.time);
    return colour + given.ground.rgb * (clear * clear * 0.26 * ripple);
}
#elif defined BLANK
vec3 surroundings(vec3 d) {
    return mix(given.ground.rgb, given.horizon.rgb, 0.5 * dot(place, place));
}
#elif defined AIR
vec3 surroundings(vec3 d) {
    float height = d.z - 0.8 * given.forward.z + 0.1; // so the glow stays low in the picture
    vec3 colour = mix(given.horizon.rgb, given.zenith.rgb, smoothstep(-0.1, 0.5, height));
    float glow = 1.0 / (1.0 + 16.0 * (height + 0.36) * (height + 0.36));
    return mix(colour, given.nadir.rgb, glow * glow * (0.62 - 0.38 * dot(d.xy, given.sun.xy)));
}
#else
// The share of a pixel that lines of this width cover, on a lattice of spacing 1.
float rules(vec2 p, vec2 pixel_size, float widest) {
    vec2 width = min(vec2(widest), pixel_size * 3.0), drawn = max(width, pixel_size);
    vec2 cover = clamp((drawn * 0.5 - abs(fract(p + 0.5) - 0.5)) / pixel_size + 0.5, 0.0, 1.0);
    cover = mix(cover * width / drawn, width, clamp(pixel_size * 3.0 - 0.5, 0.0, 1.0));
    return max(cover.x, cover.y);
}

vec3 surroundings(vec3 d) {
    float reach = given.eye.z / max(-d.z, 1e-4);
    vec2 p = (given.eye.xy + d.xy * reach) / given.cell;
    vec2 pixel_size = fwidth(p) + 1e-6;
    vec2 tiles = clamp((1.0 - abs(fract(p * 0.5 + 0.25) * 4.0 - 2.0)) / pixel_size, -1.0, 1.0);
    float checks = tiles.x * tiles.y * saturate(1.5 - 2.0 * max(pixel_size.x, pixel_size.y));
    float fine = 0.42 * given.detail * rules(p * 4.0, pixel_size * 4.0, 0.02);
    float ink = max(rules(p, pixel_size, 0.014), fine) * 0.88 + 0.06 + 0.06 * given.detail * checks;
    vec3 land = mix(given.ground.rgb, given.rule.rgb, given.rule.a * ink);

    float far = reach / given.haze_distance, height = saturate(d.z * 4.0);
    vec3 sky = mix(given.horizon.rgb, given.zenith.rgb, height * (2.0 - height));
    return mix(sky, land, 1.0 / (1.0 + far * far * 2.0));
}
#endif

void main() {
    float vignette = 1.0 - 0.035 * dot(place, place);
    pixel = vec4(surroundings(normalize(ray)) * vignette, 0.0);
}
#endif
