const shaderExtensions = ["vsh", "fsh", "vert", "frag", "vs", "fs", "glsl"];
const codeExtensions = ["cpp", "cc", "cxx", "mm", "h", "hpp", "lua", "js"];

/** By name rather than by language, since those languages belong to other extensions. */
export const shadersAndCode = `**/*.{${[...shaderExtensions, ...codeExtensions].join(",")}}`;

const assetExtensions = "material,yaml,config,png,jpg,jpeg,tga,bmp,dds,pvr,ktx,obj,gltf,glb,gpb,c3b,c3t";

/** What a preview may be made from. */
export const previewInputs = `**/*.{${shaderExtensions.join(",")},${assetExtensions}}`;
