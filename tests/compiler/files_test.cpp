#include "adapter.hpp"
#include "arguments.hpp"
#include "encoding.hpp"
#include "process.hpp"
#include "support/catch.hpp"

namespace mqport::compiler {
namespace {

using namespace std::string_view_literals;

/// Files on disk, and what the adapter makes of them.
struct Project {
    fs::path folder = unused_temporary_path();
    Adapter adapter{{}, IncludePath{{}}, "/copies"};

    Project() { fs::create_directories(folder / "sub"); }
    ~Project() {
        std::error_code ignored;
        fs::remove_all(folder, ignored);
    }
    void add(const std::string& name, std::string_view text) const { write_file(folder / name, text); }
    bool adapts(std::string_view text, std::string_view to) {
        add("sub/main.cpp", text);
        adapter.add_source(folder / "sub/main.cpp");
        UNSCOPED_INFO(adapter.copies()[0].text);
        return adapter.copies()[0].text.find(to) != nowhere;
    }
};

TEST_CASE("A source is read however it was saved") {
    CHECK(decode("\xFF\xFE\xE9\0\r\0\n\0"sv, "CP1251").text == "é\n");
    CHECK(decode("\xFE\xFF\0\xE9"sv, "UTF-8").text == "é");
    CHECK(decode("\xEF\xBB\xBFé\r", "CP1252").text == "é\n");
    CHECK(decode("\x80\n\x1A\r\n", "CP1252").text == "€\n");
    CHECK(decode("é\r\n", "UTF-8").adapted.empty());
    for (const auto bytes : {"\xE9 "sv, "a\0b\0"sv, "\xFF\xFEz"sv}) {
        CHECK(decode(bytes, "UTF-8").fault.find("-finput-charset") != nowhere);
    }
}

TEST_CASE_METHOD(Project, "Clean files are not copied") {
    add("sub/a.h", "#include \"a.h\"\n#include <stdio.h>\n");
    CHECK(adapts("#include \"a.h\"\nint main() {}\n", "int main"));
    CHECK(!adapter.needs_copies());
}

TEST_CASE_METHOD(Project, "A header has one copy by whatever names it is reached") {
    add("StdAfx.h", "long a;");
    CHECK(adapts("#include \"stdafx.h\"\n#define H \"../StdAfx.h\"\n#include H\n#include \"..\\STDAFX.H\"\n",
                 "#include \"/copies/1/StdAfx.h\"\n#include \"/copies/1/StdAfx.h\"\n"));
    REQUIRE(adapter.copies().size() == 2);
    CHECK(adapter.copies()[1].text.ends_with("StdAfx.h\"\nint  a;"));
}

TEST_CASE_METHOD(Project, "A name that fits two files is refused") {
    add("sub/Names.h", "");
    add("sub/NAMES.h", "");
    CHECK(adapts("#include \"names.h\"\n", "#error \"names.h could be"));
}

TEST_CASE("An #import is honoured or refused") {
    const std::pair<const char*, const char*> forms[] = {
        {"<mqoa.tlb> no_namespace", "wrapper.hpp>\n#include <mqport/import.hpp>\n#line 2"},
        {"\"progid:MSMQ.MSMQQueue\"", "#define MQPORT_IMPORT_KEEP_NAMESPACE"},
        {"\"mqoa.dll\" \\\n named_guids", "#line 3"},
        {"\"msxml3.dll\"", "only MSMQ's mqoa.dll"},
        {"\"", "only MSMQ's mqoa.dll"},
        {"\"mqoa.dll\" raw_native_types", "attribute raw_native_types is not supported"},
        {"\"mqoa.dll\" rename(\"A\")", "attribute rename is not supported"},
    };
    for (const auto& [rest, expected] : forms)
        CHECK(Project{}.adapts(std::string{"#import "} + rest + '\n', expected));
}

TEST_CASE("Arguments are told apart, and misuse is refused") {
    const auto arguments = read_arguments(split_words("-o a.cpp -MT b.c c.o -xc d.txt --keep-long"), true);
    CHECK(arguments.value_of("-o") == "a.cpp");
    CHECK(arguments.all.back().kind == Argument::Kind::source);
    CHECK((!arguments.dialect.is_cpp && arguments.dialect.keeps_long));
    for (const char* line : {"", "a.c -I", "a.c b.cpp", "a.c -finput-charset=none", "--launch -c"}) {
        CHECK_THROWS(read_arguments(split_words(line), false));
    }
}

}  // namespace
}  // namespace mqport::compiler
