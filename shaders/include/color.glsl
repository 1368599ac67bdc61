// Colours in files and images are as a screen shows them (sRGB). Light adds up correctly only in
// linear values, so a lit shader converts on the way in and on the way out.

vec3 toLinear(vec3 color) { return pow(max(color, 0.0), vec3(2.2)); }

// Rolls bright light off towards white instead of clipping it, and leaves the mid-tones alone.
vec3 toScreen(vec3 light) {
    vec3 excess = max(light - 0.6, 0.0);
    vec3 rolled = min(light, 0.6) + 0.4 * (1.0 - exp(-excess / 0.4));
    return pow(max(rolled, 0.0), vec3(1.0 / 2.2));
}

// How bright a colour looks.
float luminance(vec3 color) { return dot(color, vec3(0.2126, 0.7152, 0.0722)); }

// Images arrive, and fragments leave, with their colour already multiplied by their alpha.
vec4 premultiply(vec4 color) { return vec4(color.rgb * color.a, color.a); }
vec4 unpremultiply(vec4 color) { return vec4(color.rgb / max(color.a, 0.0001), color.a); }

// The colour, faded out as its brightest channel falls from 1 to `threshold`.
vec3 above(vec3 color, float threshold) {
    float brightest = max(color.r, max(color.g, color.b));
    return color * clamp((brightest - threshold) / max(brightest * (1.0 - threshold), 0.0001), 0.0, 1.0);
}
