#version 330 core
#include "include/color.glsl"
#include "include/lights.glsl"
#include "include/eye.glsl"
#include "include/model.glsl"
#include "include/normal_map.glsl"
#include "include/studio.glsl"

// Metal-rough shading: GGX highlights from the lights, and a reflection of the studio.

uniform sampler2D u_texture;
uniform vec4 u_nodeColor;
uniform vec4 u_baseColor;     // @color
uniform float u_metallic;     // @range(0, 1)
uniform float u_roughness;    // @range(0, 1)
uniform float u_environment;  // @range(0, 3)
#ifdef NORMAL_MAP
uniform sampler2D u_normalMap;
uniform vec2 u_tiling;   // @range(0.25, 8)
uniform float u_relief;  // @range(0, 3)
#endif
#ifdef METAL_ROUGHNESS_MAP
uniform sampler2D u_metalRoughnessMap;  // Blue multiplies u_metallic, and green u_roughness.
#endif

in vec3 v_position;
in vec3 v_normal;
in vec2 v_texCoord;

out vec4 fragColor;

// The GGX distribution times Smith's visibility term. Pi is left out here and in the diffuse
// term, so that a white light of strength 1 shows a matt surface in its own colour.
float highlight(float alpha, float toHalf, float toLight, float toEye) {
    float alpha2 = alpha * alpha;
    float spread = toHalf * toHalf * (alpha2 - 1.0) + 1.0;
    float shadowing = (toLight + sqrt(mix(toLight * toLight, 1.0, alpha2))) *
                      (toEye + sqrt(mix(toEye * toEye, 1.0, alpha2)));
    return alpha2 / (spread * spread * shadowing);
}

void main() {
    vec4 paint = modelPaint(unpremultiply(texture(u_texture, v_texCoord)) * u_baseColor) * u_nodeColor;
    vec3 normal = outwardNormal(v_normal);
#ifdef NORMAL_MAP
    normal = mappedNormal(u_normalMap, v_texCoord * u_tiling, u_relief, normal, v_position);
#endif
    vec3 toEye = towardsEye(v_position);
    float facing = clamp(dot(normal, toEye), 0.001, 1.0);
    vec2 finish = vec2(u_metallic, u_roughness);
#ifdef METAL_ROUGHNESS_MAP
    finish *= texture(u_metalRoughnessMap, v_texCoord).bg;
#endif
    float metallic = finish.x;
    float roughness = clamp(finish.y, 0.05, 1.0);

    // A metal has no matt colour: it tints its reflection. Anything else mirrors 4% head-on.
    vec3 matt = toLinear(paint.rgb) * (1.0 - metallic);
    vec3 headOn = mix(vec3(0.04), toLinear(paint.rgb), metallic);

    // Roughness dulls the bright edge of the reflection.
    vec3 mirrored = mix(fresnel(headOn, facing), headOn, roughness);
    vec3 color = u_environment * mirrored * studio(reflect(-toEye, normal), roughness);
    color += matt * (1.0 - mirrored) * 0.5 * (u_ambientColor + u_environment * studio(normal, 1.0));

    for (int i = 0; i < LIGHTS; ++i) {
        Light light = lightAt(i, v_position);
        vec3 halfway = directionOf(light.towards + toEye);
        float lit = clamp(dot(normal, light.towards), 0.0, 1.0);
        float shine = highlight(roughness * roughness, clamp(dot(normal, halfway), 0.0, 1.0), lit, facing);
        color += light.color * lit * mix(matt, vec3(shine), fresnel(headOn, dot(halfway, toEye)));
    }
    fragColor = premultiply(vec4(toScreen(color) + emissionAt(v_texCoord), paint.a));
}
