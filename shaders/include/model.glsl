// What a model's own material may add to a stock one, each by its define.

#ifdef VERTEX_COLORS  // Its value is the power that takes them to screen colours.
in vec4 v_color;
#endif
#ifdef ALPHA_CUTOFF
uniform float u_alphaCutoff;  // @range(0, 1)
#endif
#ifdef EMISSION
uniform vec3 u_emission;  // @color
#endif
#ifdef EMISSION_MAP
uniform sampler2D u_emissionMap;
#endif

// `paint` is not premultiplied.
vec4 modelPaint(vec4 paint) {
#ifdef VERTEX_COLORS
    paint *= vec4(pow(v_color.rgb, vec3(VERTEX_COLORS)), v_color.a);
#endif
#ifdef ALPHA_CUTOFF
    if (paint.a < u_alphaCutoff) discard;
    paint.a = 1.0;
#endif
    return paint;
}

// Of length 1, on the side that is seen.
vec3 outwardNormal(vec3 normal) {
#ifdef TWO_SIDED
    if (!gl_FrontFacing) normal = -normal;
#endif
    return normalize(normal);
}

// The surface's own light, as the screen shows it.
vec3 emissionAt(vec2 uv) {
    vec3 emission = vec3(0.0);
#ifdef EMISSION
    emission = u_emission;
#endif
#ifdef EMISSION_MAP
    emission *= texture(u_emissionMap, uv).rgb;
#endif
    return emission;
}
