// The language and the host, from the files in cases/. Each script runs in a sandbox and an empty folder.
//
// A .table file has a row a line: `expression ==> TypeName value`, or `expression ==> error Number`.
// A .cases file has scripts: "### title", the code, "---", then all that it prints. There, "..." stands for
// the rest of a line. "#args " and "#input " lines give the arguments and standard input.
#include <fstream>

#include "builtins/builtins.hpp"
#include "running.hpp"
#include "support/catch.hpp"
#include "support/fresh_store.hpp"

namespace script_test {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> split(const std::string& text, const std::string& separator) {
    std::vector<std::string> pieces;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        pieces.push_back(text.substr(start, end - start));
        start = end + separator.size();
    }
    return pieces;
}

std::string case_file(const std::string& name) {
    std::ifstream file{fs::path{MQPORT_CASES} / name};
    std::string text{std::istreambuf_iterator<char>{file}, {}};
    REQUIRE_FALSE(text.empty());
    return text;
}

/// Cuts each line of `printed` where the same line of `expected` has "...".
std::string abridged_like(const std::string& expected, const std::string& printed) {
    const std::vector<std::string> wanted = split(expected, "\n");
    std::string result;
    std::size_t i = 0;
    for (const std::string& line : split(printed, "\n")) {
        const bool is_cut = i < wanted.size() && wanted[i].ends_with("...");
        result += (is_cut ? line.substr(0, wanted[i].size() - 3) + "..." : line) + '\n';
        ++i;
    }
    return result;
}

class InEmptyFolder {
public:
    InEmptyFolder() { fs::current_path(folder_.path()); }
    InEmptyFolder(const InEmptyFolder&) = delete;
    ~InEmptyFolder() {
        std::error_code ignored;
        fs::current_path(before_, ignored);
    }

private:
    fs::path before_ = fs::current_path();
    support::TemporaryDirectory folder_;
};

void check_cases(const std::string& file) {
    setenv("TZ", "UTC", 1);
    tzset();
    for (const std::string& each : split(case_file(file).substr(4), "\n### ")) {
        const std::size_t code_start = each.find('\n') + 1;
        const std::size_t code_end = each.find("\n---\n");
        INFO(file << ": " << each.substr(0, code_start));
        REQUIRE(code_end != std::string::npos);
        mqport::script::Script script{{}, {}, {}, {}, true};
        std::string input;
        for (const std::string& line : split(each.substr(code_start, code_end - code_start), "\n")) {
            if (line.starts_with("#args ")) {
                script.arguments = split(line.substr(6), " ");
            } else if (line.starts_with("#input ")) {
                input += line.substr(7) + '\n';
            } else {
                script.bytes += line + '\n';
            }
        }
        const std::string expected = each.substr(code_end + 5);
        const InEmptyFolder folder;
        CHECK(abridged_like(expected, transcript(script, input)) == expected);
    }
}

constexpr const char* shows_result = R"(
Sub Show(v)
    If IsArray(v) Then
        WScript.Echo TypeName(v) & " " & Join(v, "|")
    ElseIf IsObject(v) Or IsEmpty(v) Or IsNull(v) Then
        WScript.Echo TypeName(v)
    Else
        WScript.Echo TypeName(v) & " " & Shown(v)
    End If
End Sub
Function Shown(v)
    If VarType(v) = vbString Then Shown = "[" & v & "]" Else Shown = CStr(v)
End Function
)";

}  // namespace

TEST_CASE("Each expression has its type and value", "[script]") {
    setenv("TZ", "UTC", 1);
    tzset();
    const std::string file = GENERATE("operators.table", "functions.table");
    for (const std::string& row : split(case_file(file), "\n")) {
        if (row.empty() || row.starts_with('\'')) continue;
        const auto sides = split(row, " ==> ");
        INFO(row);
        REQUIRE(sides.size() == 2);
        CHECK(transcript_of("On Error Resume Next\nCall Show(" + sides[0] +
                            ")\nIf Err Then WScript.Echo \"error\", Err.Number" + shows_result) ==
              sides[1] + '\n');
    }
}

TEST_CASE("Each script prints what its case says", "[script]") {
    check_cases(GENERATE("statements.cases", "errors.cases", "builtins.cases", "classes.cases", "names.cases",
                         "host.cases", "msmq.cases"));
}

TEST_CASE("Event handlers run on the script's thread", "[script][threads]") { check_cases("events.cases"); }

TEST_CASE("Every built-in function has a row or a case", "[script]") {
    using namespace mqport::script;
    const std::string rows = case_file("functions.table");
    const std::string cases = case_file("host.cases");
    for (const auto table : {date_functions(), engine_functions(), host_functions(), number_functions(),
                             string_functions(), type_functions(), visual_basic_functions()}) {
        for (const Builtin& each : table) {
            const std::string name{each.signature.name};
            const auto has = [&](const std::string& text, const char* after) {
                return text.find('\n' + name + after) != std::string::npos;
            };
            INFO(name);
            CHECK((has(rows, "(") || has(rows, " ") || has(cases, " ")));
        }
    }
}

}  // namespace script_test
