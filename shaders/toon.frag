#version 330 core
#include "include/color.glsl"
#include "include/eye.glsl"

// Light in a few flat bands, with a hard highlight and a bright rim, as a cartoon is painted.

uniform sampler2D u_texture;
uniform vec4 u_nodeColor;
uniform vec3 u_sunDirection;
uniform vec3 u_lightColor;   // @color
uniform vec3 u_shadowColor;  // @color
uniform float u_bands;       // @range(2, 6)
uniform float u_highlight;   // @range(0, 1)
uniform float u_rim;         // @range(0, 1)

in vec3 v_position;
in vec3 v_normal;
in vec2 v_texCoord;

out vec4 fragColor;

// Like step(), but soft over one pixel, so that the edge is not jagged.
float crisp(float edge, float value) {
    return clamp((value - edge) / max(fwidth(value), 1e-5) + 0.5, 0.0, 1.0);
}

void main() {
    vec3 normal = normalize(v_normal);
    vec3 toEye = towardsEye(v_position);
    vec3 toSun = -u_sunDirection;
    float lit = dot(normal, toSun);

    float level = 0.0;
    float steps = max(floor(u_bands), 2.0) - 1.0;
    for (float band = 0.0; band < steps; ++band) level += crisp(0.15 + 0.85 * band / steps, lit);
    vec4 paint = unpremultiply(texture(u_texture, v_texCoord)) * u_nodeColor;
    vec3 color = mix(u_shadowColor, u_lightColor, level / steps) * paint.rgb;

    float edge = (1.0 - dot(normal, toEye)) * (1.0 - smoothstep(-0.3, 0.3, lit));
    color = mix(color, mix(u_shadowColor, vec3(1.0), 0.35), crisp(1.001 - 0.6 * u_rim, edge));
    color = mix(color, vec3(1.0), crisp(1.001 - 0.06 * u_highlight, dot(normal, normalize(toSun + toEye))));
    fragColor = premultiply(vec4(color, paint.a));
}
