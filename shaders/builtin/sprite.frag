#version 330 core

uniform sampler2D u_texture;
#ifdef SEPARATE_ALPHA
uniform sampler2D u_alphaTexture;
#endif
#ifdef ALPHA_TEST
uniform float u_alphaThreshold;
#endif

in vec4 v_color;
in vec2 v_texCoord;

out vec4 fragColor;

void main() {
#if defined(COLOR_ONLY)
    fragColor = v_color;
#elif defined(SHAPES)
    // A DrawNode's coordinates reach a length of 1 at the edge of each shape.
    fragColor = v_color * step(length(v_texCoord), 1.0);
#else
    vec4 texel = texture(u_texture, v_texCoord);
#ifdef SEPARATE_ALPHA
    texel = vec4(texel.rgb, 1.0) * texture(u_alphaTexture, v_texCoord).r;
#endif
#ifdef ALPHA_TEST
    if (texel.a <= u_alphaThreshold) discard;
#endif
    fragColor = texel * v_color;
#ifdef GREY
    fragColor.rgb = vec3(dot(fragColor.rgb, vec3(0.2126, 0.7152, 0.0722)));
#endif
#endif
}
