#version 330 core
// Covers the target. v_place runs from -1 to 1, with y up.

in vec2 a_position;
out vec2 v_place;

void main() {
    v_place = a_position;
    gl_Position = vec4(a_position, 0.0, 1.0);
}
