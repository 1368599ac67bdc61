#version 330 core
#include "include/color.glsl"
#include "include/eye.glsl"
#include "include/studio.glsl"

// One wall of a glass. It adds what it mirrors, and hides some of what is behind it.

uniform vec4 u_nodeColor;
uniform vec3 u_glassColor;   // @color
uniform float u_density;     // @range(0, 1)
uniform float u_frost;       // @range(0, 1)
uniform float u_reflection;  // @range(0, 1)

in vec3 v_position;
in vec3 v_normal;

out vec4 fragColor;

void main() {
    vec3 normal = normalize(gl_FrontFacing ? v_normal : -v_normal);
    vec3 toEye = towardsEye(v_position);
    float facing = max(dot(normal, toEye), 0.0);

    // Seen at a slant, the way through the wall is longer, so more of its colour shows.
    float cover = 1.0 - exp(-u_density / (0.08 + facing * facing));
    vec3 bent = refract(-toEye, normal, 1.0 / 1.5);
    vec3 body = toScreen(toLinear(u_glassColor) * (0.25 + 1.6 * studio(bent, max(u_frost, 0.25))));

    float mirrored = fresnel(vec3(0.3 * u_reflection), facing).x;
    vec3 glint = toScreen(mirrored * studio(reflect(-toEye, normal), u_frost));
    float glare = luminance(glint) * luminance(glint);
    vec4 wall = vec4(body, 1.0) * cover;
    fragColor = (wall * (1.0 - glare) + vec4(glint * luminance(glint), glare)) * u_nodeColor.a;
}
