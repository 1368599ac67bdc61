// Runs once for each corner of the mesh, and puts it on the screen.
// The engine declares and sets the CC_ names.

attribute vec4 a_position;
attribute vec3 a_normal;

varying vec3 v_normal;

void main() {
    v_normal = CC_NormalMatrix * a_normal;
    gl_Position = CC_MVPMatrix * a_position;
}
