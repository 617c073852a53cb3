#include "rewrites.hpp"

#include <random>

#include "support/catch.hpp"

namespace mqport::compiler {
namespace {

std::string rewritten(const std::string& text) {
    Source source{text};
    narrow_long(source);
    rewrite_sized_suffixes(source);
    rewrite_entry_points(source);
    refuse_structured_exceptions(source);
    drop_throw_specifications(source);
    drop_annotations(source);
    split_jumped_initialisations(
        source, {{"CHECK", {"if", "LEAVE"}}, {"LEAVE", {"goto", "end"}}, {"JUMP", {"goto", "to"}}});
    give_streams_wide_paths(source);
    return source.edited();
}

std::string without_blanks(const std::string& text) { return replace_all(text, " ", ""); }

TEST_CASE("Visual C++'s habits are rewritten") {
    const std::pair<std::string, std::string> forms[] = {
        {"unsigned long a; long int b; long unsigned* c;", "unsigned int a; int b; int unsigned* c;"},
        {"x = 1L + 0xFFul + 2LU + LONG_MAX + ULONG_MAX;", "x = 1 + 0xFF U + 2U + INT_MAX + UINT_MAX;"},
        {"#define N ((long)5L)", "#define N ((int)5)"},
        {"x = 1i64 + 0xFui64 + 2i32;", "x = 1LL + 0xFULL + 2;"},
        {"void f(int a); void f(long b); void g(long);", "void f(int a); void f(long b); void g(int);"},
        {"struct A { void f(int); }; struct B { void f(long); };",
         "struct A { void f(int); }; struct B { void f(int); };"},
        {"void main() { if (a) return; return f(); }", "int main() { if (a) return 0; return f(), 0; }"},
        {"void main() { g([&](int) { return; }); }", "int main() { g([&](int) { return; }); }"},
        {"void __cdecl _tmain(int) { f(); }", "int __cdecl _tmain(int) { f(); return 0; }"},
        {"void f(__in int a, __out ::T* b, int __in);", "void f(int a, ::T* b, int __in);"},
        {"main() {}", "int main() {}"},
        {"void main() {\n#if A\nif (a) {\n#else\nif (b) {\n#endif\n} return; }",
         "int main() {\n#if A\nif (a) {\n#else\nif (b) {\n#endif\n} return 0; }"},
        {"struct S { void f() const throw(A, B); ~S() throw(...); };",
         "struct S { void f() const; ~S() noexcept(false); };"},
        {"void f() { goto end; int a = 1, *b = &a, c; end:; }",
         "void f() { goto end; int a; a = 1; int *b; b = &a; int c; end:; }"},
        {"void f() { int a = 1; CHECK(a); const T b = a; end:; }",
         "void f() { int a = 1; CHECK(a); T b; b = a; end:; }"},
        {"void f() { JUMP(out); const char* const p = q; out:; }",
         "void f() { JUMP(out); const char* p; p = q; out:; }"},
        {"void f() { goto end; const int n = 2; void* p(0); end:; }",
         "void f() { goto end; static const int n = 2; void* p; p = (0); end:; }"},
        {"void f() { { long a = 1; in:; } goto in; }", "void f() { { int a; a = 1; in:; } goto in; }"},
        {"std::ofstream log;", "mqport::crt::WithWidePaths<std::ofstream> log;"},
    };
    for (const auto& [before, after] : forms)
        CHECK(without_blanks(rewritten(before)) == without_blanks(after));
}

TEST_CASE("What only looks like a habit is left alone") {
    for (const std::string text : {
             "long long a; unsigned long long b; long double c = 1.5L + 1e-3L; long int long d = 1LL;",
             "f(\"long \\\" void main() {\", L'\"', R\"x(\" long )\" )x\"); // long \\\n long\n/* 1L */",
             "#if __cplusplus > 199711L\n#error don't use long\n#endif",
             "struct S { void main() { return; } void f() throw(); };",
             "int wmain() { return 1; }",
             "#pragma GCC system_header\nlong a;",
             "void f() { if (a) throw(b); FAIL_IF(a) throw(c); throw (d); }",
             "void f() { goto end; { int a = 1; } static int b = 2; end: int c = 3; }",
             "void f() { goto end; c = 3; *d = 4; g(e); return h; end:; }",
             "void f() { again: int a = 1; goto again; }",
             "void f() { CHECK(a); int b = 1; other:; }",
             "void f() { __try { } __catch(...) { } }",
             "struct L : std::ofstream { L() : std::ofstream(p) {} };",
             "void f(std::ifstream& in, ofstream const& out);",
         }) {
        CHECK(rewritten(text) == text);
    }
}

TEST_CASE("Any tokens in any order keep their lines") {
    const Words pieces = split_words(
        "long int void main _tmain ( ) { } [ ] ; , = * : goto end throw ... return const "
        "__try __except ofstream operator 1L \\\" /* */ // \\\\ #if #else #endif #define 0 R\\\"");
    std::mt19937 random{16};
    int changed = 0;
    for (int round = 0; round < 2000; ++round) {
        std::string text;
        for (int i = 0; i < 30; ++i)
            text.append(pieces[random() % pieces.size()]).append(random() % 4 ? " " : "\n");
        const auto result = rewritten(text);
        changed += result != text;
        INFO(text);
        REQUIRE(std::count(result.begin(), result.end(), '\n') == std::count(text.begin(), text.end(), '\n'));
    }
    CHECK(changed > 500);
}

}  // namespace
}  // namespace mqport::compiler
