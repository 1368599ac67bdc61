// A sprite's own picture, without its neighbours in a sheet.

uniform sampler2D u_texture;
uniform vec4 u_frame = vec4(0.0, 0.0, 1.0, 1.0);  // Bind it to SPRITE_FRAME.

// Transparent beyond the frame. Within it, filtering stops short of the next picture.
vec4 framed(vec2 uv) {
    vec2 inset = 0.5 / vec2(textureSize(u_texture, 0));
    vec2 inside = step(u_frame.xy, uv) * step(uv, u_frame.zw);
    return texture(u_texture, min(max(uv, u_frame.xy + inset), u_frame.zw - inset)) * inside.x * inside.y;
}
