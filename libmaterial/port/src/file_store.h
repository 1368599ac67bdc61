#pragma once

#include <string>
#include <vector>

#include "port/porter.h"
#include "program_port.h"

namespace matc::port {

/// The files of a port. It gives each its place, and another name if that holds other bytes.
class FileStore {
public:
    explicit FileStore(PortPlace place);

    [[nodiscard]] const PortPlace& place() const { return place_; }
    [[nodiscard]] const DialectInfo& engine() const { return infoOf(place_.engine); }
    [[nodiscard]] const std::vector<PortedFile>& files() const { return files_; }

    /// Each returns the path that the engine finds it by. `written` is the one that led to `name`.
    Checked<std::string> addImage(const Assets& assets, const std::string& name,
                                  std::string_view written);
    [[nodiscard]] std::string addUnitKeeper();

    /// Fills in the shaders of the program's pass. Those that were generated get no file.
    void addShaders(const ProgramRequest& request, PortedProgram& program);

    /// It goes before the files that were added since there were `first`.
    void addMaterial(const Assets& assets, const std::string& name, std::string text,
                     std::size_t first, Ported& ported);

    /// Forgets all but the first `count`.
    void keepFirst(std::size_t count);

private:
    [[nodiscard]] PortedShader addShader(const ProgramRequest& request, PortedProgram& program,
                                         ShaderStage stage);
    [[nodiscard]] std::string pathOfShader(const Assets& assets, const std::string& name,
                                           std::string_view written, ShaderStage stage) const;
    void addIncludes(const Assets& assets, const std::string& shader);
    [[nodiscard]] std::string add(PortedFile file);
    /// Equal for two paths that some system, or the engine's build, takes for one.
    [[nodiscard]] std::string identityOf(const std::string& path) const;

    PortPlace place_;
    std::string shaderFolder_;
    std::vector<PortedFile> files_;
};

}  // namespace matc::port
