// Blinn-Phong: a matt colour that follows the light, and a highlight on top of it.
// It needs color.glsl and lights.glsl.

#include "eye.glsl"

uniform vec3 u_specularColor;  // @color
uniform float u_shininess;     // @range(1, 256)

// The screen colour of `paint` at a place in the world.
vec3 blinnPhong(vec3 paint, vec3 normal, vec3 position) {
    vec3 toEye = towardsEye(position);
    // More of the ambient light comes from above, which keeps shaded sides from going flat.
    vec3 diffuse = u_ambientColor * (0.6 + 0.4 * normal.y);
    vec3 specular = vec3(0.0);
    for (int i = 0; i < LIGHTS; ++i) {
        Light light = lightAt(i, position);
        vec3 received = light.color * max(dot(normal, light.towards), 0.0);
        float mirrored = max(dot(normal, directionOf(light.towards + toEye)), 0.0);
        diffuse += received;
        specular += received * pow(mirrored, u_shininess);
    }
    return toScreen(toLinear(paint) * diffuse + toLinear(u_specularColor) * specular);
}
