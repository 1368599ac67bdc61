#version 330 core

// As batch.vert, but it makes six vertices of each FlatQuad of the library.

uniform mat4 u_worldViewProjection;
uniform sampler2D u_texture;
// Three texels for each, in lines of kTableWidth.
uniform usampler2D matc_rows;

out vec4 v_color;
centroid out vec2 v_texCoord;

// kQuadIndices of the library, 2 0 3 1 3 0, as a bit for each vertex from the lowest on.
const int kRightCorners = 0x1C;
const int kTopCorners = 0x15;

uvec4 texelAt(int index) {
    return texelFetch(matc_rows, ivec2(index & 2047, index >> 11), 0);
}

void main() {
    int quad = gl_VertexID / 6;
    int vertexBit = 1 << (gl_VertexID - quad * 6);
    bool right = (kRightCorners & vertexBit) != 0;
    bool top = (kTopCorners & vertexBit) != 0;

    vec4 topCorners = uintBitsToFloat(texelAt(3 * quad));
    uvec4 downAndColor = texelAt(3 * quad + 1);
    vec4 uvs = uintBitsToFloat(texelAt(3 * quad + 2));

    vec2 corner = right ? topCorners.zw : topCorners.xy;
    if (!top) corner += uintBitsToFloat(downAndColor.xy);
    v_color = vec4((downAndColor.wwww >> uvec4(0, 8, 16, 24)) & 255u) / 255.0;
    v_texCoord = vec2(right ? uvs.z : uvs.x, top ? uvs.y : uvs.w) / vec2(textureSize(u_texture, 0));
    gl_Position = u_worldViewProjection * vec4(corner, 0.0, 1.0);
}
