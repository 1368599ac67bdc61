// Each call is as cocos2d-x 3.17 and 4.0, Axmol 2.1 and GamePlay3D 3.0 declare it.
#include "common/engine_spellings.h"

#include <array>

#include "base/paths.h"

namespace matc::tool {
namespace {

constexpr EngineSpelling kCocos3Spelling{
    .engine = Dialect::Cocos3,
    .program =
        "auto state = GLProgramState::create(GLProgram::createWithFilenames({vertex}, "
        "{fragment}));\nnode->setGLProgramState(state);",
    .material = "auto material = Material::createWithFilename(\"{file}\");",
    .laterMaterial =
        "auto properties = Properties::createNonRefCounted(\"{file}#{id}\");\n"
        "auto material = Material::createWithProperties(properties);\n"
        "delete properties;",
    .wearMaterial = "node->setMaterial(material);",
    .stateOfPass =
        "auto state = material->getTechniqueByIndex({technique})->getPassByIndex({pass})"
        "->getGLProgramState();",
    .wearState = "node->setGLProgramState(state);",
    .setTexture = "state->setUniformTexture(\"{name}\", {texture});",
    .imageTexture = "Director::getInstance()->getTextureCache()->addImage(\"{}\")",
    .spriteTexture = "node->getTexture()",
    .textureWidth = "float(node->getTexture()->getPixelsWide())",
    .textureHeight = "float(node->getTexture()->getPixelsHigh())",
    .eachFrame = "node->schedule([state](float) {{\n{lines}}}, \"{key}\");",
    .clock =
        "const float t = Director::getInstance()->getTotalFrames() * "
        "Director::getInstance()->getAnimationInterval();",
    .camera =
        "const Vec3 eye = Camera::getDefaultCamera()->getPosition3D();  // Or the game's own.",
    .random = "rand_0_1()"};

constexpr EngineSpelling kCocos4Spelling = [] {
    EngineSpelling calls = kCocos3Spelling;
    calls.engine = Dialect::Cocos4;
    calls.program =
        "// This needs #include \"renderer/backend/Device.h\".\n"
        "auto program = backend::Device::getInstance()->newProgram(\n"
        "    {vertex},\n    {fragment});\n"
        "auto state = new backend::ProgramState(program);\n"
        "node->setProgramState(state);\nstate->release();\nprogram->release();";
    calls.shaderFile = "FileUtils::getInstance()->getStringFromFile(\"{}\")";
    calls.builtInShader = "{}";
    calls.stateOfPass =
        "auto state = material->getTechniqueByIndex({technique})->getPassByIndex({pass})"
        "->getProgramState();";
    calls.wearState = "node->setProgramState(state);";
    calls.resolver =
        "bool resolveAutoBinding(backend::ProgramState*, const std::string& uniform, "
        "const std::string& binding)";
    calls.setExpression =
        "const {type} {variable} = {value};\n"
        "state->setUniform(state->getUniformLocation(\"{name}\"), &{variable}, "
        "sizeof({variable}));";
    calls.setTexture =
        "state->setTexture(state->getUniformLocation(\"{name}\"), {unit}, "
        "{texture}->getBackendTexture());";
    return calls;
}();

constexpr EngineSpelling kAxmolSpelling = [] {
    EngineSpelling calls = kCocos4Spelling;
    calls.engine = Dialect::Axmol;
    calls.program =
        "auto program = ProgramManager::getInstance()->loadProgram({vertex}, {fragment});\n"
        "auto state = new backend::ProgramState(program);\n"
        "node->setProgramState(state);\nstate->release();";
    calls.shaderFile = calls.builtInShader = "\"{}\"";
    calls.resolver =
        "bool resolveAutoBinding(backend::ProgramState*, std::string_view uniform, "
        "std::string_view binding)";
    return calls;
}();

constexpr EngineSpelling kCocos4LuaSpelling{
    .engine = Dialect::Cocos4,
    .extension = ".lua",
    .comment = "--",
    .program =
        "local program = ccb.Device:getInstance():newProgram(\n"
        "    {vertex},\n    {fragment})\n"
        "local state = ccb.ProgramState:new(program)\nnode:setProgramState(state)",
    .shaderFile = "cc.FileUtils:getInstance():getStringFromFile(\"{}\")",
    .builtInShader = {},
    .setExpression = "state:setUniform(\"{name}\", cc.bytearray.from_{type}({value}))",
    .setTexture =
        "state:setTexture(state:getUniformLocation(\"{name}\"), {unit}, "
        "{texture}:getBackendTexture())",
    .imageTexture = "cc.Director:getInstance():getTextureCache():addImage(\"{}\")",
    .spriteTexture = "node:getTexture()",
    .eachFrame = "node:scheduleUpdateWithPriorityLua(function()\n{lines}end, 0)",
    .clock =
        "local t = cc.Director:getInstance():getTotalFrames() * "
        "cc.Director:getInstance():getAnimationInterval()",
    .maths = "math.",
    .random = "math.random()"};

constexpr EngineSpelling kAxmolLuaSpelling = [] {
    EngineSpelling calls = kCocos4LuaSpelling;
    calls.engine = Dialect::Axmol;
    calls.program =
        "local program = axb.ProgramManager:getInstance():loadProgram({vertex}, {fragment})\n"
        "local state = axb.ProgramState:new(program)\nnode:setProgramState(state)";
    calls.shaderFile = calls.builtInShader = "\"{}\"";
    return calls;
}();

constexpr EngineSpelling kGamePlaySpelling{
    .engine = Dialect::GamePlay,
    .program = "Material* material = model->setMaterial({vertex}, {fragment});",
    .material = "Material* material = model->setMaterial(\"{file}\");",
    .laterMaterial = "Material* material = model->setMaterial(\"{file}#{id}\");",
    .spriteEffect =
        "// A SpriteBatch takes no material file, so these are its values.\n"
        "Effect* effect = Effect::createFromFile(\"{vertex}\", \"{fragment}\"{defines});\n"
        "SpriteBatch* batch = SpriteBatch::create(imagePath, effect);\n"
        "Material* material = batch->getMaterial();\n"
        "material->getStateBlock()->setBlendSrc(RenderState::BLEND_ONE);",
    .setTexture = "material->getParameter(\"{name}\")->setSampler({texture});",
    .repeatTexture =
        "material->getParameter(\"{name}\")->setSampler({texture})"
        "->setWrapMode(Texture::REPEAT, Texture::REPEAT);",
    .imageTexture = "\"{}\", true",
    .spriteTexture = "batch->getSampler()",
    .textureWidth = "float(batch->getSampler()->getTexture()->getWidth())",
    .textureHeight = "float(batch->getSampler()->getTexture()->getHeight())",
    .eachFrame = "// In update():\n{{\n{lines}}}",
    .clock = "const float t = float(Game::getGameTime() / 1000);"};

constexpr std::array kEngineSpellings{kCocos3Spelling,    kCocos4Spelling,   kAxmolSpelling,
                                      kCocos4LuaSpelling, kAxmolLuaSpelling, kGamePlaySpelling};

}  // namespace

const EngineSpelling* findEngineSpelling(Dialect engine, std::string_view codeFile) {
    for (const std::string& extension : {extensionOf(codeFile), std::string()}) {
        for (const EngineSpelling& calls : kEngineSpellings) {
            if (calls.engine == engine && calls.extension == extension) return &calls;
        }
    }
    return nullptr;
}

}  // namespace matc::tool
