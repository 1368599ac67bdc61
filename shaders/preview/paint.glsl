// Helpers for the preview's backdrops and test pictures.

const float PI = 3.14159265;

// Integer arithmetic, so that every driver paints the same picture.
float hash(ivec2 cell) {
    uint bits = uint(cell.x) * 0x9E3779B1u + uint(cell.y) * 0x85EBCA77u + 0x27D4EB2Fu;
    bits = (bits ^ (bits >> 15)) * 0x2C1B3C6Du;
    bits = (bits ^ (bits >> 13)) * 0x297A2D39u;
    return float(bits >> 16) / 65535.0;
}

// From 0 to 1. It repeats every `period` units, a power of two.
float smoothNoise(vec2 p, int period) {
    ivec2 low = ivec2(floor(p)) & (period - 1);
    ivec2 high = (low + 1) & (period - 1);
    vec2 t = smoothstep(0.0, 1.0, fract(p));
    return mix(mix(hash(low), hash(ivec2(high.x, low.y)), t.x),
               mix(hash(ivec2(low.x, high.y)), hash(high), t.x), t.y);
}

// From 0 to 1. It repeats every unit, in which its coarsest layer has `cells` cells.
float clouds(vec2 p, int cells) {
    float sum = 0.0;
    float weight = 8.0 / 15.0;
    for (int layer = 0; layer < 4; ++layer) {
        sum += weight * smoothNoise(p * float(cells) + float(layer) * 0.37, cells);
        cells *= 2;
        weight *= 0.5;
    }
    return sum;
}

// How much of a pixel lies where `edge` is negative.
float inside(float edge) {
    return clamp(0.5 - edge / max(fwidth(edge), 1e-6), 0.0, 1.0);
}

// Negative within a box about the origin that has round corners.
float roundBox(vec2 p, vec2 halfSize, float corner) {
    vec2 outside = abs(p) - halfSize + corner;
    return length(max(outside, 0.0)) + min(max(outside.x, outside.y), 0.0) - corner;
}
