#version 330 core
#include "include/color.glsl"
#include "include/lights.glsl"

// Blinn-Phong: a matt colour that follows the light, and a highlight on top of it.

uniform sampler2D u_texture;
uniform vec4 u_nodeColor;
uniform vec3 u_cameraPosition;
uniform vec4 u_diffuseColor;   // @color
uniform vec3 u_specularColor;  // @color
uniform float u_shininess;     // @range(1, 256)

in vec3 v_position;
in vec3 v_normal;
in vec2 v_texCoord;

out vec4 fragColor;

void main() {
    vec4 paint = unpremultiply(texture(u_texture, v_texCoord)) * u_diffuseColor * u_nodeColor;
    vec3 normal = normalize(v_normal);
    vec3 toEye = normalize(u_cameraPosition - v_position);

    // A little more of the ambient light comes from above, which keeps shaded sides from going flat.
    vec3 diffuse = u_ambientColor * (0.7 + 0.3 * normal.y);
    vec3 specular = vec3(0.0);
    for (int i = 0; i < LIGHTS; ++i) {
        Light light = lightAt(i, v_position);
        vec3 received = light.color * max(dot(normal, light.towards), 0.0);
        float mirrored = max(dot(normal, directionOf(light.towards + toEye)), 0.0);
        diffuse += received;
        specular += received * pow(mirrored, u_shininess);
    }

    vec3 color = toLinear(paint.rgb) * diffuse + toLinear(u_specularColor) * specular;
    fragColor = premultiply(vec4(toScreen(color), paint.a));
}
