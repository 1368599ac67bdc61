#include <fmt/format.h>

#include <array>

#include "scene_file/node_reader.h"

namespace matc {
namespace {

using ShapeKind = ShapeCommand::Kind;
constexpr std::array<std::string_view, 7> kShapeOps{"dot",  "segment", "polyline", "bezier",
                                                    "rect", "circle",  "polygon"};
/// Filling a concave outline takes time in proportion to the square of its points.
constexpr std::size_t kMaxOutlinePoints = 10'000;

/// Each edge is held against every other, so longer outlines go unchecked.
bool crossesItself(std::span<const glm::vec2> outline) {
    constexpr std::size_t kMostPoints = 500;
    const std::size_t count = outline.size();
    const auto parts = [&](std::size_t edge, std::size_t other) {
        const glm::dvec2 from = outline[edge];
        const glm::dvec2 along = glm::dvec2(outline[(edge + 1) % count]) - from;
        const auto side = [&](glm::dvec2 point) {
            return along.x * (point.y - from.y) - along.y * (point.x - from.x);
        };
        return side(outline[other]) * side(outline[(other + 1) % count]) < 0;
    };
    for (std::size_t a = 0; a < count && count <= kMostPoints; ++a) {
        for (std::size_t b = a + 2; b < count - (a == 0 ? 1 : 0); ++b) {
            if (parts(a, b) && parts(b, a)) return true;
        }
    }
    return false;
}

class CommandReader {
public:
    CommandReader(Fields& fields, ShapeKind kind)
        : fields_(fields),
          owner_(fmt::format("a {}", kShapeOps[static_cast<std::size_t>(kind)])),
          command_{.kind = kind} {}

    ShapeCommand read() {
        switch (command_.kind) {
            case ShapeKind::Dot:
            case ShapeKind::Circle: readPoint("center"); break;
            case ShapeKind::Segment:
                readPoint("from");
                readPoint("to");
                break;
            case ShapeKind::Polyline:
                readPoints(2, kMaxOutlinePoints);
                fields_.read("closed", command_.closed);
                break;
            case ShapeKind::Bezier: readPoints(3, 4); break;
            case ShapeKind::Rect: readRect(); break;
            case ShapeKind::Polygon:
                readPoints(3, kMaxOutlinePoints);
                if (crossesItself(command_.points)) {
                    fields_.find("points")->warn(
                        "this polygon's edges cross, so it is not filled as it is outlined",
                        "list the points in order around it, or make two polygons");
                }
                break;
        }
        readPaint();
        fields_.warnOfOthers(owner_);
        return std::move(command_);
    }

private:
    void readPoint(std::string_view key) {
        if (const Field* field = fields_.require(key, owner_)) addPoint(*field);
    }

    void addPoint(const Field& field) {
        command_.points.push_back(field.vector<glm::vec2>().value_or(glm::vec2{0}));
    }

    void readPoints(std::size_t least, std::size_t most) {
        const Field* field = fields_.require("points", owner_);
        if (field == nullptr) return;
        const std::vector<Field> points = field->isList() ? field->items() : std::vector<Field>();
        if (points.size() < least || points.size() > most) {
            field->reject(fmt::format("a list of {} to {} points, each [x, y]", least, most));
            return;
        }
        for (const Field& point : points) addPoint(point);
    }

    void readRect() {
        const Field* field = fields_.require("rect", owner_);
        if (const auto rect = field != nullptr ? field->vector<glm::vec4>() : std::nullopt) {
            command_.points = {{rect->x, rect->y}, {rect->z, rect->w}};
        }
    }

    void readPaint() {
        const ShapeKind kind = command_.kind;
        if (kind != ShapeKind::Rect && kind != ShapeKind::Polygon) {
            fields_.read("radius", command_.radius);
        }
        if (kind == ShapeKind::Rect || kind == ShapeKind::Circle || kind == ShapeKind::Polygon) {
            fields_.readColor("fill", command_.style.fill);
            fields_.read("borderWidth", command_.style.borderWidth);
            fields_.readColor("borderColor", command_.style.borderColor);
        } else {
            fields_.readColor("color", command_.style.fill);
        }
    }

    Fields& fields_;
    std::string owner_;
    ShapeCommand command_;
};

struct Column {
    std::string_view key;
    AttributeSlot slot;
    std::uint32_t size;
};
constexpr auto kColumns = std::to_array<Column>({{"positions", AttributeSlot::Position, 3},
                                                 {"normals", AttributeSlot::Normal, 3},
                                                 {"colors", AttributeSlot::Color, 4},
                                                 {"texCoords", AttributeSlot::TexCoord0, 2}});

std::optional<VertexTable> readVertices(const Field& positions, Fields& fields) {
    VertexTable raw;
    std::vector<std::vector<float>> columns;
    std::size_t count = 0;
    bool sound = true;
    for (const Column& column : kColumns) {
        const Field* field = fields.find(column.key);
        if (field == nullptr) continue;
        auto values = field->numbers();
        if (values && field == &positions) count = values->size() / column.size;
        if (values && sound && values->size() != count * column.size) {
            field->fail(fmt::format("'{}' has {} numbers, and must have {} for each of {} vertices",
                                    column.key, values->size(), column.size, count));
        }
        sound = sound && values && values->size() == count * column.size;
        if (!sound) continue;
        if (column.slot == AttributeSlot::TexCoord0) {
            // A model's v runs up the picture.
            for (std::size_t i = 1; i < values->size(); i += 2) (*values)[i] = 1 - (*values)[i];
        }
        raw.attributes.push_back({column.slot, column.size});
        columns.push_back(std::move(*values));
    }
    if (!sound) return std::nullopt;
    for (std::size_t vertex = 0; vertex < count; ++vertex) {
        for (std::size_t i = 0; i < columns.size(); ++i) {
            const std::size_t size = raw.attributes[i].size;
            const auto part = std::span(columns[i]).subspan(vertex * size, size);
            raw.floats.insert(raw.floats.end(), part.begin(), part.end());
        }
    }
    return raw;
}

}  // namespace

ShapesContent readShapes(Fields& fields) {
    ShapesContent shapes;
    fields.read("smooth", shapes.smooth);
    const Field* commands = fields.find("commands");
    if (commands == nullptr) return shapes;
    for (const Field& item : commands->items()) {
        Fields command(item);
        const Field* op = command.require("op", "a command");
        if (const auto kind = op != nullptr ? op->choice(kShapeOps) : std::nullopt) {
            shapes.commands.push_back(CommandReader(command, static_cast<ShapeKind>(*kind)).read());
        }
    }
    return shapes;
}

std::optional<ModelDesc> readGeometry(const Field& positions, Fields& fields) {
    const Field* indices = fields.find("indices");
    auto vertices = readVertices(positions, fields);
    if (!vertices) return std::nullopt;
    PartGeometry part{std::make_shared<const VertexTable>(std::move(*vertices))};
    part.indices = everyVertex(*part.vertices);
    if (indices != nullptr) {
        const auto last = static_cast<std::int64_t>(part.indices.size()) - 1;
        part.indices.clear();
        for (const Field& item : indices->items()) {
            const auto index = item.whole(0, last);
            if (!index) return std::nullopt;
            part.indices.push_back(static_cast<std::uint32_t>(*index));
        }
    }
    if (const auto fault = faultOfGeometry(part)) {
        positions.fail(fmt::format("cannot make the mesh: {}", *fault));
        return std::nullopt;
    }
    return modelOf(std::move(part));
}

}  // namespace matc
