// Reads the glyphs of a font that was loaded as a distance field. Lengths are in ems.

// kFieldPixelsPerEm, kFieldReach and kFineFieldReach of the library.
const float kTexelsPerEm = 64.0;
const float kFieldReach = 12.0 / kTexelsPerEm;
const float kFineFieldReach = 2.0 / kTexelsPerEm;

// How far inside its glyph a point is; below zero outside. Alpha reaches far, and red is exact near the edge.
float depthInGlyph(vec4 texel) {
    vec2 depths = (texel.ar * 255.0 / 128.0 - 1.0) * vec2(kFieldReach, kFineFieldReach);
    return mix(depths.y, depths.x, smoothstep(0.25, 0.5, abs(depths.x) / kFineFieldReach));
}

// How wide a pixel is. `place` is the texture coordinate times the texture's size.
float pixelInEms(vec2 place) {
    return max(sqrt(0.5 * (dot(dFdx(place), dFdx(place)) + dot(dFdy(place), dFdy(place)))), 1e-4) /
           kTexelsPerEm;
}

// From 0 outside to 1 inside, over `blur`, for a glyph that is grown by `grown` on every side.
float glyphCover(vec4 texel, float grown, float blur) {
    // The field must reach 0 before its quad ends.
    float outermost = min(grown + 0.5 * blur, kFieldReach);
    return clamp((depthInGlyph(texel) + outermost) / blur, 0.0, 1.0);
}
