#version 330 core
#include "include/color.glsl"
#include "include/eye.glsl"
#include "include/waves.glsl"

uniform vec4 u_nodeColor;
uniform vec3 u_sunColor;
uniform vec3 u_sunDirection;
uniform vec3 u_deepColor;   // @color
uniform vec3 u_crestColor;  // @color
uniform vec3 u_skyColor;    // @color
uniform vec3 u_foamColor;   // @color
uniform float u_foam;       // @range(0, 1)

in vec3 v_position;

out vec4 fragColor;

void main() {
    vec3 wave = waves(v_position.xz, 10);
    vec3 normal = normalize(vec3(-wave.x, 1.0, -wave.z));
    vec3 toEye = towardsEye(v_position);
    vec3 mirrorRay = reflect(-toEye, normal);

    // Light shines through the crests, so they are brighter than the troughs.
    float height = wave.y / max(u_waveHeight, 1e-5);
    vec3 color = toLinear(mix(u_deepColor, u_crestColor, smoothstep(-1.1, 1.3, height)));
    color *= 0.5 + 0.6 * u_sunColor * max(dot(normal, -u_sunDirection), 0.0);

    // More than real water mirrors, so that ripples show from above too.
    float mirrored = 0.8 * smoothstep(0.35, 1.0, 1.0 - dot(normal, toEye));
    color = mix(color, toLinear(u_skyColor), mirrored);
    color += u_sunColor * toLinear(u_skyColor) * 1.5 * pow(max(dot(mirrorRay, -u_sunDirection), 0.0), 90.0);
    color = mix(color, toLinear(u_foamColor), smoothstep(0.0, 0.25, height - 1.7 + 1.7 * u_foam));
    fragColor = premultiply(vec4(toScreen(color), 1.0) * u_nodeColor);
}
