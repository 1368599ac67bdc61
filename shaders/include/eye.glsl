// Where a surface is seen from.

uniform vec3 u_cameraPosition;
uniform mat4 u_viewProjection;

// Without perspective, as in a 2D game, all lines of sight run along the depth, wherever the camera is.
vec3 towardsEye(vec3 position) {
    mat4 m = u_viewProjection;
    bool parallel = vec3(m[0].w, m[1].w, m[2].w) == vec3(0.0) && m[3].w != 0.0;
    return normalize(parallel ? -vec3(m[0].z, m[1].z, m[2].z) : u_cameraPosition - position);
}
