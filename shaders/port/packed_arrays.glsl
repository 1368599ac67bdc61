// Axmol copies an array's numbers without gaps, but a uniform block gives each element the room of
// a vec4. So arrays of smaller types are declared as vec4s, and read through these macros.

#ifdef GLES2  // It has no blocks.
#define FLOAT_ARRAY(name, count) float name[count]
#define VEC2_ARRAY(name, count) vec2 name[count]
#define VEC3_ARRAY(name, count) vec3 name[count]
#define FLOAT_AT(name, i) name[i]
#define VEC2_AT(name, i) name[i]
#define VEC3_AT(name, i) name[i]
#else
#define FLOAT_ARRAY(name, count) vec4 name[((count) + 3) / 4]
#define VEC2_ARRAY(name, count) FLOAT_ARRAY(name, (count) * 2)
#define VEC3_ARRAY(name, count) FLOAT_ARRAY(name, (count) * 3)
#define FLOAT_AT(name, i) name[(i) / 4][(i) % 4]
#define VEC2_AT(name, i) vec2(FLOAT_AT(name, (i) * 2), FLOAT_AT(name, (i) * 2 + 1))
#define VEC3_AT(name, i) vec3(FLOAT_AT(name, (i) * 3), FLOAT_AT(name, (i) * 3 + 1), FLOAT_AT(name, (i) * 3 + 2))
#endif
