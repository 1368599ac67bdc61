#include <algorithm>
#include <iterator>

#include "base/report.h"
#include "code/evaluator.h"

namespace matc::code {
namespace {

using ValueKind = CodeValue::Kind;

/// A helper may fall back on the engine's shader where it is given no file.
void keepLikelyShaders(Values& values) {
    std::erase_if(values, [](const CodeValue& value) {
        return !value.is(ValueKind::Unknown) && (value.text.empty() || value.text.ends_with('/'));
    });
    if (std::ranges::count(values, ValueKind::Contents, &CodeValue::kind) != 0) {
        std::erase_if(values, [](const CodeValue& value) { return value.is(ValueKind::BuiltIn); });
    }
    if (values.empty()) values.emplace_back();
}

Range argumentOf(const Call& call, std::size_t index) {
    const std::vector<Range> arguments = call.arguments();
    return index < arguments.size() ? arguments[index] : Range{};
}

}  // namespace

Values Evaluator::receiverOf(const Call& call) {
    if (call.file->isForeignMember(call.at)) return evaluate(*call.file, call.receiver());
    return variable(*call.file, kSelf, call.at);
}

Values Evaluator::objectsOf(const Call& call) {
    seeksObjects_ = true;
    Values objects = receiverOf(call);
    seeksObjects_ = false;
    return objects;
}

Values Evaluator::object(const Call& call, Role role) {
    const Outline& file = *call.file;
    Values objects =
        role == Role::LoadsObject ? evaluate(file, argumentOf(call, 0)) : receiverOf(call);
    for (CodeValue& each : objects) {
        if (role == Role::LoadsObject && each.is(ValueKind::Text)) {
            each.kind = ValueKind::Object;
            each.parts = {CodeValue{}, only(file, argumentOf(call, 1))};
        } else if (role == Role::FindsNode && each.is(ValueKind::Object)) {
            each.parts[0] = only(file, argumentOf(call, 0));
            each.isGuess |= !each.parts[0].is(ValueKind::Text);
        }
    }
    return objects;
}

Values Evaluator::locate(const Call& call, Range name, const Values& programs) {
    Values names = evaluate(*call.file, name);
    for (CodeValue& each : names) {
        if (!each.is(ValueKind::Text)) continue;
        each.kind = ValueKind::Location;
        each.parts = programs;
    }
    return names;
}

Values Evaluator::evaluate(const Call& call) {
    const Outline& file = *call.file;
    const EngineCall* row = call.row();
    if (row == nullptr) return resultOfHelper(call);
    const Range first = argumentOf(call, 0);
    Values values;
    switch (row->role) {
        case Role::LoadsFiles:
        case Role::LoadsSources:
        case Role::LoadsMaterial: return load(call, *row);
        case Role::ReadsFile:
            values = evaluate(file, first);
            for (CodeValue& path : values) {
                path.kind = path.is(ValueKind::Text) ? ValueKind::Contents : ValueKind::Unknown;
            }
            return values;
        case Role::PassesArgument: return evaluate(file, first);
        case Role::PassesReceiver:
            // With a name, these look in a cache instead.
            if (!first.empty() && call.name().ends_with("Program")) return Values(1);
            values = receiverOf(call);
            return values.empty() ? resultOfHelper(call) : values;
        case Role::Formats: return format(call);
        case Role::Joins: return join(call);
        case Role::Rewrites:
            values = concatenate(Values(1), evaluate(file, call.receiver()));
            for (const Range argument : call.arguments()) {
                values = concatenate(std::move(values), {only(file, argument)});
            }
            return values;
        case Role::Locates:
            if (const Range second = argumentOf(call, 1); !second.empty()) {
                return locate(call, second, evaluate(file, first));
            }
            return locate(call, first, receiverOf(call));
        case Role::MakesValue:
            values = list(file, call.at + 1);
            for (CodeValue& value : values) value.type = row->type;
            return values;
        case Role::LoadsObject:
        case Role::FindsNode:
        case Role::PassesObject:
            return seeksObjects_ ? object(call, row->role) : resultOfHelper(call);
        default: return Values(1);
    }
}

Values Evaluator::resultOfHelper(const Call& call) {
    const Function* helper = code_.calleeOf(call);
    if (helper == nullptr || std::ranges::count(bindings_, helper, &Binding::function) > 1) {
        return Values(1);
    }
    const auto results = helper->file->assignments.find(kResult);
    if (results == helper->file->assignments.end()) return Values(1);
    Values values;
    bindings_.push_back({helper, call});
    const auto& all = results->second;
    for (auto each = std::ranges::lower_bound(all, helper->body.begin, {},
                                              [](const Assignment& a) { return a.value.begin; });
         each != all.end() && each->at < helper->body.end; ++each) {
        if (each->function != helper) continue;
        std::ranges::move(assigned(*helper->file, *each), std::back_inserter(values));
    }
    bindings_.pop_back();
    return values.empty() ? Values(1) : values;
}

Values Evaluator::load(const Call& call, const EngineCall& row) {
    const Outline& file = *call.file;
    const std::vector<Range> arguments = call.arguments();
    Values vertex = evaluate(file, argumentOf(call, 0));
    const auto isMaterial = [&](const CodeValue& url) {
        return row.role == Role::LoadsMaterial && url.is(ValueKind::Text) &&
               (arguments.size() == 1 || url.text.find(".material") != std::string::npos);
    };
    if (std::ranges::any_of(vertex, isMaterial)) {
        for (CodeValue& url : vertex) {
            url.kind = isMaterial(url) ? ValueKind::Material : ValueKind::Unknown;
            url.loader = &row;
        }
        return vertex;
    }
    if (arguments.size() < 2 ||
        std::ranges::count(vertex, ValueKind::Program, &CodeValue::kind) != 0 ||
        std::ranges::count(vertex, ValueKind::Material, &CodeValue::kind) != 0) {
        return vertex;
    }
    Values fragment = evaluate(file, arguments[1]);
    keepLikelyShaders(vertex);
    keepLikelyShaders(fragment);
    CodeValue defines{.kind = ValueKind::Text};
    // cocos2d-x may have a header before the defines, and GamePlay3D a mesh part after them.
    const bool hasHeader = row.dialect == Dialect::Cocos3 && arguments.size() > 3;
    if (row.takesDefines && arguments.size() > 2) {
        const Values given = evaluate(file, arguments[hasHeader ? 3 : 2]);
        if (!given.empty()) defines.append(given.size() == 1 ? given.front() : CodeValue{});
        if (hasHeader) defines.append({});
    }
    // Branches that set both shaders set them in the same order.
    if (vertex.size() != fragment.size() && vertex.size() > 1 && fragment.size() > 1) {
        vertex = Values(1);
    }
    Values programs;
    for (std::size_t n = 0; n < std::max(vertex.size(), fragment.size()); ++n) {
        CodeValue program{
            .kind = ValueKind::Program,
            .span = spanOf(file.source, call.name()),
            .parts = {vertex[n % vertex.size()], fragment[n % fragment.size()], defines},
            .loader = &row};
        programs.push_back(std::move(program));
    }
    return programs;
}

Values Evaluator::format(const Call& call) {
    std::vector<Range> arguments = call.arguments();
    if (!call.receiver().empty() && call.qualifier() != "string") {
        arguments.insert(arguments.begin(), call.receiver());
    }
    const CodeValue pattern = arguments.empty() ? CodeValue{} : only(*call.file, arguments.front());
    if (!pattern.is(ValueKind::Text)) return Values(1);
    const std::string& text = pattern.text;
    const bool hasBraces =
        call.file->language == Language::Cpp && call.qualifier() != "StringUtils";
    Values values{pattern.slice(0, 0)};
    for (std::size_t from = 0, next = 1; from < text.size(); ++next) {
        const std::size_t open = std::min(text.find(hasBraces ? '{' : '%', from), text.size());
        values = concatenate(std::move(values), {pattern.slice(from, open)});
        if (open == text.size()) break;
        const bool isPlain =
            text.compare(open, 2, hasBraces ? "{}" : "%s") == 0 || text.compare(open, 2, "%d") == 0;
        values = concatenate(std::move(values), isPlain && next < arguments.size()
                                                    ? evaluate(*call.file, arguments[next])
                                                    : Values(1));
        from = open + 2;
    }
    return values;
}

Values Evaluator::join(const Call& call) {
    const bool isMethod = call.name() == "join";
    const CodeValue lines = only(*call.file, isMethod ? call.receiver() : argumentOf(call, 0));
    const Range between = argumentOf(call, isMethod ? 0 : 1);
    if (!lines.is(ValueKind::List) || (isMethod && between.empty())) return Values(1);
    CodeValue separator =
        between.empty() ? CodeValue{.kind = ValueKind::Text} : only(*call.file, between);
    CodeValue whole{.kind = ValueKind::Text};
    for (const CodeValue& line : lines.parts) {
        if (!whole.origins.empty()) {
            std::ranges::fill(separator.origins, whole.origins.back() + 1);
            whole.append(separator);
        }
        whole.append(line);
    }
    return {std::move(whole)};
}

}  // namespace matc::code
