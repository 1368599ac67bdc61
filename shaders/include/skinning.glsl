// Moves a vertex with the joints of its mesh. The renderer defines SKINNING_JOINT_COUNT, and fills
// the palette, when it draws a mesh that has joints.

#ifdef SKINNING_JOINT_COUNT
uniform vec4 u_matrixPalette[SKINNING_JOINT_COUNT * 3];  // The top three rows of each matrix.

in vec4 a_blendIndices;
in vec4 a_blendWeights;

mat3x4 jointRows(float joint) {
    int first = int(joint) * 3;
    return mat3x4(u_matrixPalette[first], u_matrixPalette[first + 1], u_matrixPalette[first + 2]);
}

// A position has a w of 1, and a direction of 0.
vec4 skinned(vec4 value) {
    mat3x4 rows = jointRows(a_blendIndices.x) * a_blendWeights.x +
                  jointRows(a_blendIndices.y) * a_blendWeights.y +
                  jointRows(a_blendIndices.z) * a_blendWeights.z +
                  jointRows(a_blendIndices.w) * a_blendWeights.w;
    return vec4(value * rows, value.w);
}

#define POSITION skinned(a_position)
#define NORMAL normalize(skinned(vec4(a_normal, 0.0)).xyz)
#else
#define POSITION a_position
#define NORMAL a_normal
#endif
