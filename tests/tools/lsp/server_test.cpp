#include <gmock/gmock.h>

#include <deque>
#include <filesystem>
#include <sstream>

#include "base/paths.h"
#include "lamp_project.h"
#include "lsp/framing.h"
#include "lsp/inbox.h"
#include "support/places.h"

namespace matc::test {
namespace {

using tool::lsp::Json;
using tool::lsp::withHeader;

std::string request(const Json& id, const std::string& method,
                    const Json& params = Json::object()) {
    return withHeader(
        Json{{"jsonrpc", "2.0"}, {"id", id}, {"method", method}, {"params", params}}.dump());
}

std::string notification(const std::string& method, const Json& params = Json::object()) {
    return withHeader(Json{{"jsonrpc", "2.0"}, {"method", method}, {"params", params}}.dump());
}

class LspServer : public testing::Test {
protected:
    LspServer() { writeLampProject(scratch, "game"); }

    [[nodiscard]] std::string uri(const std::string& file = "lamp.material") const {
        return (onWindows() ? "file:///" : "file://") + scratch.path("game/" + file);
    }

    [[nodiscard]] std::string opening(const std::string& text,
                                      const std::string& file = "lamp.material") const {
        return notification(
            "textDocument/didOpen",
            {{"textDocument", {{"uri", uri(file)}, {"version", 1}, {"text", text}}}});
    }

    /// Runs the program on exactly this input.
    int serve(const std::string& input) {
        const RunResult result = scratch.matc({"lsp"}, input);
        std::istringstream out(result.out);
        received.clear();
        while (const auto frame = tool::lsp::readFrame(out))
            received.push_back(Json::parse(frame->body));
        return result.exitCode;
    }

    void converse(const std::string& messages) {
        EXPECT_EQ(serve(request("first", "initialize") + messages + request("last", "shutdown") +
                        notification("exit")),
                  0);
    }

    Json answerTo(const Json& id) {
        for (const Json& message : received) {
            if (message.contains("id") && message["id"] == id) return message;
        }
        return nullptr;
    }

    /// Each array of diagnostics that was published for a file.
    Json published(const std::string& file = "lamp.material") {
        Json lists = Json::array();
        for (Json& message : received) {
            if (message["method"] == "textDocument/publishDiagnostics" &&
                message["params"]["uri"] == uri(file)) {
                lists.push_back(message["params"]["diagnostics"]);
            }
        }
        return lists;
    }

    Scratch scratch;
    std::vector<Json> received;
};

TEST_F(LspServer, FollowsTheLifecycle) {
    EXPECT_EQ(serve(request(1, "textDocument/hover") + request(2, "initialize") +
                    request(3, "no/such") + notification("$/noSuch") + request(4, "shutdown") +
                    request(5, "textDocument/hover") + notification("exit")),
              0);
    EXPECT_EQ(answerTo(1)["error"]["code"], -32002);
    EXPECT_EQ(answerTo(2)["result"]["capabilities"]["positionEncoding"], "utf-16");
    EXPECT_EQ(answerTo(3)["error"]["code"], -32601);
    EXPECT_TRUE(answerTo(4).contains("result"));
    EXPECT_EQ(answerTo(5)["error"]["code"], -32600);
    EXPECT_EQ(received.size(), 5U);
    EXPECT_EQ(serve(request(1, "initialize") + notification("exit")), 1);
    EXPECT_EQ(serve("Content-Length: 99\r\n\r\n{"), 1);
}

TEST_F(LspServer, ChecksUnsavedShadersAndCodeAndOffersThemNothingOfMaterials) {
    scratch.write("game/glow.fsh", "void main() { gl_FragColor = vec4(1.0); }\n");
    scratch.write("game/fx.lua", "");
    const std::string broken = "void main() {\n gl_FragColor = oops; }";
    const auto at = [&](const std::string& file) {
        return Json{{"textDocument", {{"uri", uri(file)}}},
                    {"position", {{"line", 1}, {"character", 0}}}};
    };
    converse(opening(broken, "glow.fsh") + opening("\nlocal glow = [[" + broken + "]]", "fx.lua") +
             request(1, "textDocument/completion", at("glow.fsh")) +
             request(2, "textDocument/formatting", at("fx.lua")) +
             request(3, "matc/previewTarget", at("fx.lua")));
    EXPECT_EQ(published("glow.fsh").back()[0]["range"]["start"],
              (Json{{"line", 1}, {"character", 16}}));
    EXPECT_EQ(published("fx.lua").back()[0]["range"]["start"],
              (Json{{"line", 2}, {"character", 16}}));
    EXPECT_EQ(answerTo(1).at("result"), nullptr);
    EXPECT_EQ(answerTo(2).at("result"), nullptr);
    EXPECT_EQ(answerTo(3)["result"]["input"], scratch.path("game/fx.lua#glow"));
}

class LspRenaming : public LspServer {
protected:
    LspRenaming() { scratch.write("game/lamp.material", kLamp); }

    [[nodiscard]] std::string ask(int id, const std::string& method, const std::string& file,
                                  int line, int character, Json more = Json::object()) const {
        more["textDocument"]["uri"] = uri(file);
        more["position"] = {{"line", line}, {"character", character}};
        return request(id, "textDocument/" + method, more);
    }

    static Json range(int line, int from, int to) {
        return {{"start", {{"line", line}, {"character", from}}},
                {"end", {{"line", line}, {"character", to}}}};
    }

    void converseWithAbleClient(const std::string& messages) {
        serve(request("first", "initialize", Json::parse(R"({"capabilities": {
            "textDocument": {"rename": {"prepareSupport": true}},
            "workspace": {"workspaceEdit": {"documentChanges": true, "resourceOperations": ["rename"]}}}})")) +
              messages);
    }
};

TEST_F(LspRenaming, FindsAndRenamesAUniformInUnsavedTextByUtf16Positions) {
    const std::string shader =
        "/*水😀*/uniform float u_glow;\nvoid main() { gl_FragColor = vec4(u_glow); }\nvoid f(int "
        "u_glow) {}";
    converseWithAbleClient(opening(shader, "fx/lamp.frag") +
                           ask(1, "prepareRename", "fx/lamp.frag", 0, 23) +
                           ask(2, "prepareRename", "fx/lamp.frag", 2, 12) +
                           ask(3, "references", "fx/lamp.frag", 1, 34,
                               {{"context", {{"includeDeclaration", false}}}}) +
                           ask(4, "rename", "fx/lamp.frag", 0, 27, {{"newName", "u_lit"}}) +
                           ask(5, "rename", "fx/lamp.frag", 0, 21, {{"newName", "u_mvp"}}));
    EXPECT_EQ(answerTo("first")["result"]["capabilities"]["renameProvider"],
              (Json{{"prepareProvider", true}}));
    EXPECT_EQ(answerTo(1)["result"],
              (Json{{"range", range(0, 21, 27)}, {"placeholder", "u_glow"}}));
    EXPECT_EQ(answerTo(2).at("result"), nullptr);
    EXPECT_EQ(answerTo(3)["result"],
              Json::array({{{"uri", uri("fx/lamp.frag")}, {"range", range(1, 34, 40)}},
                           {{"uri", uriOfPath(scratch.path("game/lamp.material"))},
                            {"range", range(5, 4, 10)}}}));
    Json changes = answerTo(4)["result"]["documentChanges"];
    ASSERT_EQ(changes.size(), 2U);
    EXPECT_EQ(changes[0]["textDocument"]["version"], 1);
    EXPECT_EQ(changes[0]["edits"][0], (Json{{"range", range(0, 21, 27)}, {"newText", "u_lit"}}));
    EXPECT_EQ(changes[1]["textDocument"].at("version"), nullptr);
    EXPECT_EQ(answerTo(5)["error"]["code"], -32803);
    EXPECT_EQ(scratch.read("game/lamp.material"), kLamp);
}

TEST_F(LspRenaming, MovesAFileAfterItsEditsOnlyForAClientThatCan) {
    const std::string messages =
        opening(kLamp) + opening("local lamp = f('lamp.material#lamp')", "a.lua") +
        ask(1, "rename", "lamp.material", 11, 34, {{"newName", "bulb.frag"}}) +
        ask(2, "rename", "a.lua", 0, 32, {{"newName", "bulb"}}) +
        ask(3, "prepareRename", "a.lua", 0, 8);
    converseWithAbleClient(messages);
    Json changes = answerTo(1)["result"]["documentChanges"];
    EXPECT_EQ(changes[0]["edits"],
              Json::array({{{"range", range(11, 32, 41)}, {"newText", "bulb.frag"}}}));
    EXPECT_EQ(changes[1], (Json{{"kind", "rename"},
                                {"oldUri", uriOfPath(scratch.path("game/fx/lamp.frag"))},
                                {"newUri", uriOfPath(scratch.path("game/fx/bulb.frag"))}}));
    EXPECT_EQ(answerTo(3).at("result"), nullptr);

    converse(messages);
    EXPECT_EQ(answerTo("first")["result"]["capabilities"]["renameProvider"], true);
    EXPECT_EQ(answerTo(1)["error"]["code"], -32803);
    changes = answerTo(2)["result"]["changes"];
    EXPECT_EQ(changes[uri("a.lua")][0]["range"], range(0, 30, 34));
    EXPECT_EQ(changes[uri()][0]["range"], range(1, 9, 13));
}

TEST_F(LspServer, OutlivesMalformedMessages) {
    const std::vector<std::pair<std::string, int>> cases{
        {withHeader("{not json"), -32700},
        {withHeader(""), -32700},
        {withHeader(std::string(100000, '[')), -32700},
        {"Content-Length: -1\r\n\r\n{}", -32700},
        {"Content-Length: 99999999999\r\n\r\n", -32700},
        {"Content-Type: text\r\n\r\n\xFF\xFE", -32700},
        {"Content-Length: 3\r\n\r\n{\"too\": \"long\"}", -32700},
        {withHeader("[1]"), -32600},
        {withHeader(R"({"id": 1, "method": 5})"), -32600},
        {withHeader(R"({"id": {}, "method": "shutdown"})"), -32600},
        {request(1, "textDocument/hover", 7), -32602},
        {request(1, "textDocument/hover",
                 {{"textDocument", {{"uri", uri()}}}, {"position", "here"}}),
         -32602},
    };
    for (const auto& [message, code] : cases) {
        SCOPED_TRACE(message.substr(0, 80));
        converse(opening(kLamp) + notification("textDocument/didChange", nullptr) +
                 notification("$/cancelRequest", 3) + message);
        ASSERT_EQ(received.size(), 4U);
        EXPECT_EQ(received[2]["error"]["code"], code);
    }
}

TEST_F(LspServer, PlacesDiagnosticsInUtf16AndClearsThemOnClosing) {
    converse(opening(kLamp + "material 水😀 : lump\n{\n}\n") +
             notification("textDocument/didClose", {{"textDocument", {{"uri", uri()}}}}));
    ASSERT_EQ(published().size(), 2U);
    EXPECT_EQ(published()[0][0]["code"], "missing-parent");
    EXPECT_EQ(published()[0][0]["range"]["start"], (Json{{"line", 15}, {"character", 15}}));
    EXPECT_EQ(published()[1], Json::array());
}

TEST_F(LspServer, ChecksAFileWhoseNameNoDiskCouldHold) {
    const std::string file = "%FF%00" + std::string(5000, 'a') + "/a.material";
    converse(opening("material a {", file));
    EXPECT_FALSE(published(file)[0].empty());
}

TEST_F(LspServer, ReadsBytesThatAreNotUtf8) {
    converse(replaced(opening("// ????\n" + kLamp), "????", "\xD6\xD0\xCE\xC4"));
    EXPECT_EQ(published(), Json::parse("[[]]"));
}

TEST_F(LspServer, ShowsAnUnsavedShadersErrorThereAndAtItsPass) {
    converse(opening(kLamp) +
             opening("void main() {\n  gl_FragColor = nothing;\n}\n", "fx/lamp.frag"));
    EXPECT_EQ(published("fx/lamp.frag")[0][0]["range"]["start"]["line"], 1);
    EXPECT_EQ(published()[0], Json::array());
    EXPECT_THAT(published()[1][0]["message"].dump(), testing::HasSubstr("lamp.frag:2: "));
}

TEST_F(LspServer, FormatsOnlyTheLinesThatChange) {
    const auto editsOf = [&](const std::string& text) {
        converse(opening(text) +
                 request(1, "textDocument/formatting", {{"textDocument", {{"uri", uri()}}}}));
        return answerTo(1)["result"];
    };
    EXPECT_EQ(editsOf(replaced(kLamp, "    u_glow = ", "u_glow=")),
              Json::parse(R"([{"newText": "    u_glow = ${bright}\n",
        "range": {"start": {"line": 5, "character": 0}, "end": {"line": 6, "character": 0}}}])"));
    EXPECT_EQ(editsOf(kLamp), Json::array());
    EXPECT_EQ(editsOf("material a {"), Json());
}

TEST(LspInbox, CancelsARequestThatIsStillWaiting) {
    std::istringstream in(request(1, "a") + request(2, "b") +
                          notification("$/cancelRequest", {{"id", 2}}));
    tool::lsp::Inbox inbox(in);
    inbox.waitForEnd();
    EXPECT_FALSE(inbox.take({}).value().error);
    EXPECT_EQ(inbox.take({}).value().error.value().code(), tool::lsp::ErrorCode::RequestCancelled);
    EXPECT_TRUE(inbox.take({}).value().isExit());
}

/// An inbox without a thread, to which each poll brings the next piece. An empty one is a pause.
tool::lsp::Inbox polling(std::deque<std::string>& pieces) {
    return tool::lsp::Inbox([&pieces](auto /*patience*/) -> std::optional<std::string> {
        if (pieces.empty()) return std::nullopt;
        std::string piece = std::move(pieces.front());
        pieces.pop_front();
        return piece;
    });
}

TEST(LspInbox, ReadsAheadWithoutAThreadHoweverTheBytesAreCut) {
    const std::string bytes = request(1, "a") + "\r\n" + request(2, "b") +
                              notification("$/cancelRequest", {{"id", 1}}) + notification("exit") +
                              request(3, "too late");
    for (const std::size_t size : {1, 7, 1000}) {
        std::deque<std::string> pieces;
        for (std::size_t at = 0; at < bytes.size(); at += size)
            pieces.push_back(bytes.substr(at, size));
        tool::lsp::Inbox inbox = polling(pieces);
        EXPECT_EQ(inbox.take({}).value().error.value().code(),
                  tool::lsp::ErrorCode::RequestCancelled);
        EXPECT_TRUE(inbox.nextIs("b"));
        EXPECT_FALSE(inbox.take({}).value().error);
        EXPECT_TRUE(inbox.take({}).value().isExit());
        EXPECT_FALSE(inbox.take({}));
    }
}

TEST(LspInbox, DoesNotWaitForTheRestOfAMessageWithoutAThread) {
    const std::string second = request(2, "b");
    std::deque<std::string> pieces{request(1, "a") + second.substr(0, 30), "", "",
                                   second.substr(30)};
    tool::lsp::Inbox inbox = polling(pieces);
    EXPECT_EQ(inbox.take({}).value().method, "a");
    EXPECT_FALSE(inbox.take({}));
    EXPECT_TRUE(inbox.nextIs("b"));
}

TEST_F(LspServer, GivesMarkdownOnlyToAClientThatPrefersIt) {
    const Json place{{"textDocument", {{"uri", uri()}}},
                     {"position", {{"line", 5}, {"character", 4}}}};
    for (const char* formats : {"null", R"(["plaintext", "markdown"])", R"(["markdown"])"}) {
        Json params;
        Json& takes = params["capabilities"]["textDocument"];
        takes["hover"]["contentFormat"] = Json::parse(formats);
        takes["completion"]["completionItem"]["documentationFormat"] = Json::parse(formats);
        serve(request(1, "initialize", params) + opening(kLamp) +
              request(2, "textDocument/hover", place) +
              request(3, "textDocument/completion", place));
        const bool isMarkdown = Json::parse(formats) == Json::array({"markdown"});
        const Json hover = answerTo(2)["result"]["contents"];
        EXPECT_EQ(hover["kind"], isMarkdown ? "markdown" : "plaintext");
        EXPECT_THAT(hover["value"].get<std::string>(),
                    testing::StartsWith(isMarkdown ? "`uniform float u_glow` in"
                                                   : "uniform float u_glow in"));
        EXPECT_EQ(answerTo(3)["result"][0]["documentation"].is_object(), isMarkdown);
    }
}

TEST_F(LspServer, EndsWithTheClientsProcessThoughItsInputStaysOpen) {
    if (onWindows()) GTEST_SKIP() << "needs a POSIX shell";
    const RunResult ended = scratch.run(
        {"sh", "-c",
         "true & gone=$!; wait; mkfifo in; timeout 60 \"$0\" lsp --clientProcessId=$gone <>in",
         buildPath("matc")});
    EXPECT_EQ(ended.exitCode, 1);
    const RunResult served =
        scratch.run({"sh", "-c", "\"$0\" lsp --clientProcessId $$", buildPath("matc")},
                    request(1, "initialize") + request(2, "shutdown"));
    EXPECT_EQ(served.exitCode, 0);
}

TEST_F(LspServer, WarnsOnceOfAnAbsentEngine) {
    converse(opening(replaced(replaced(kLamp, "fx/lamp.vert", "res/shaders/colored.vert"),
                              "fx/lamp.frag", "res/shaders/colored.frag")));
    ASSERT_EQ(published()[0].size(), 1U);
    EXPECT_EQ(published()[0][0]["code"], "engine-not-found");
    EXPECT_EQ(published()[0][0]["severity"], 2);
}

TEST(LspNeovim, DrivesTheServerInAFolderWithSpacesAndChinese) {
    if (lacksProgram("nvim")) GTEST_SKIP() << "needs Neovim";
    const Scratch scratch;
    const std::string folder = "我的 游戏 res";
    const std::string lamp = replaced(kLamp, "= ${bright}", "= 2");
    writeLampProject(scratch, folder);
    scratch.write(folder + "/台灯 lamp.material", lamp);
    setVariable("MATC", buildPath("matc"));
    setVariable("XDG_CACHE_HOME", scratch.path("cache"));
    setVariable("XDG_STATE_HOME", scratch.path("cache"));
    setVariable("SCRIPT", sourcePath("tests/tools/lsp/neovim_session.lua"));
    const RunResult result =
        scratch.run({"nvim", "--headless", "--clean", "-n", folder + "/台灯 lamp.material", "-c",
                     "lua dofile(vim.env.SCRIPT)", "-c", "cquit"});
    EXPECT_EQ(result.exitCode, 0) << result.err;
    EXPECT_EQ(scratch.read(folder + "/台灯 lamp.material"),
              lamp + "material 水😀 : lamp\n{\n    u_glow = 3\n}\n");
}

}  // namespace
}  // namespace matc::test
