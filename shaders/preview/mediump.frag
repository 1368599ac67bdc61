#version 300 es
// Grey 64 where mediump has 16 bits, and 102 where it has 32. It takes two operations: a driver may
// do a lone one in 32 bits.
precision mediump float;

uniform float u_late;  // 5000.3
out vec4 o_color;

void main() {
    o_color = vec4(fract(u_late) * 0.5 + 0.25);
}
