// Runs once for each corner of the mesh, and puts it on the screen.
// The engine sets the two matrices, by these names.

uniform mat4 u_MVPMatrix;
uniform mat3 u_NormalMatrix;

attribute vec4 a_position;
attribute vec3 a_normal;

varying vec3 v_normal;

void main() {
    v_normal = u_NormalMatrix * a_normal;
    gl_Position = u_MVPMatrix * a_position;
}
