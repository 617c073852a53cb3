// Limits and encodings, whose scripts are made here because no text file could hold them.
#include <cmath>

#include "builtins/formatting.hpp"
#include "running.hpp"
#include "runtime/error.hpp"
#include "support/catch.hpp"

namespace script_test {
namespace {

using namespace std::string_literals;

std::string times(int count, const std::string& text) {
    std::string result;
    for (int i = 0; i < count; ++i) result += text;
    return result;
}

void check_prints(const std::string& code, const std::string& part) {
    const std::string printed = transcript_of(code);
    INFO(code.substr(0, 60) << "\nprinted: " << printed << "wanted: " << part);
    CHECK(printed.find(part) != std::string::npos);
}

std::string utf16(std::u16string_view text, bool big_endian = false) {
    std::string bytes;
    for (const char16_t unit : text) {
        for (const int shift : {big_endian ? 8 : 0, big_endian ? 0 : 8})
            bytes += static_cast<char>(unit >> shift);
    }
    return bytes;
}

}  // namespace

TEST_CASE("Nesting past the limit is an error, and within it runs", "[script]") {
    const auto [before, opening, middle, closing] =
        GENERATE(table<std::string, std::string, std::string, std::string>({
            {"x = ", "(", "7", ")"},
            {"x = ", "--", "7", ""},
            {"x = ", "Not Not ", "7", ""},
            {"x = ", "Abs(", "7", ")"},
            {"", "If True Then ", "x = 7", ""},
            {"", "If True Then\n", "x = 7", "\nEnd If"},
            {"", "For i = 1 To 1\n", "x = 7", "\nNext"},
            {"", "With Err\n", "x = 7", "\nEnd With"},
            {"", "Select Case 1\nCase 1\n", "x = 7", "\nEnd Select"},
        }));
    check_prints(before + times(120, opening) + middle + times(120, closing) + "\nWScript.Echo x * 6",
                 "42\n");
    check_prints(before + times(5000, opening) + middle + times(5000, closing), "nest at most 256 deep");
}

TEST_CASE("Long runs that do not nest have no limit", "[script]") {
    check_prints("WScript.Echo 0" + times(20000, "+1"), "20000\n");
    check_prints("If False Then\n" + times(5000, "ElseIf False Then\n") + "Else\nMsgBox 42\nEnd If", "42\n");
    check_prints("For i = 1 To 20000: a = Array(a): Next: a = 42: MsgBox a", "42\n");
}

TEST_CASE("Running out of stack or space is an error that a script can trap", "[script]") {
    const auto [code, number] = GENERATE(table<std::string, std::string>({
        {"Sub S: S: End Sub: S", "28"},
        {"Function F(n): F = 1 + G(n): End Function: Function G(n): G = F(n): End Function: x = F(1)", "28"},
        {"For i = 1 To 101: a = Array(a): Next: WScript.Echo a", "28"},
        {"x = Space(134217729)", "14"},
        {"x = Replace(Space(20000), \" \", Space(20000))", "14"},
        {"ReDim a(16777216)", "7"},
        {"ReDim a(65535, 65535, 65535)", "7"},
    }));
    check_prints("On Error Resume Next\n" + code + "\nMsgBox \"Err \" & Err.Number", "Err " + number + '\n');
}

TEST_CASE("Recursion goes a few hundred calls deep in any build", "[script]") {
    check_prints("Function F(n)\nIf n > 0 Then F = n + F(n - 1)\nEnd Function\nMsgBox F(300)", "45150\n");
}

TEST_CASE("A script means the same in each encoding and with each line end", "[script]") {
    const auto [bytes, encoding] = GENERATE(table<std::string, std::string>({
        {"x = _\n\"é€\"\nMsgBox x\n", ""},
        {"x = _\r\n\"é€\"\r\nMsgBox x\r\n\x1A", ""},
        {"x = _\r\"é€\"\rMsgBox x", ""},
        {"#!/usr/bin/env -S mqport run\nMsgBox \"é€\"", ""},
        {"\xEF\xBB\xBFMsgBox \"é€\"", ""},
        {"\xEF\xBB\xBFMsgBox \"é€\"", "windows-1252"},
        {"MsgBox \"\xE9\x80\"", "windows-1252"},
        {"MsgBox \"\xE9\xA4\"", "ISO-8859-15"},
        {utf16(u"\uFEFFx = \"é€\"\r\nMsgBox x"), ""},
        {utf16(u"\uFEFFx = \"é€\"\r\nMsgBox x", true), ""},
        {utf16(u"MsgBox \"é€\""), "UTF-16LE"},
    }));
    CAPTURE(bytes, encoding);
    CHECK(transcript_of(bytes, encoding) == "é€\n");
}

TEST_CASE("Text that cannot be decoded is refused by line, and none of it runs", "[script]") {
    const auto [bytes, encoding, start] = GENERATE(table<std::string, std::string, std::string>({
        {"MsgBox 1\r\n' caf\xE9\r\n", "", "t.vbs:2:6: error: "},
        {"MsgBox 1\n\n'\xE2\x82", "", "t.vbs:3:2: error: "},
        {utf16(u"\uFEFFMsgBox 1\n'") + "\x00\xD8x\x00"s, "", "t.vbs:2:2: error: "},
        {utf16(u"MsgBox 1"), "", "t.vbs:1:2: error: "},
        {"MsgBox 1", "klingon", "t.vbs: error: "},
    }));
    const std::string printed = transcript_of(bytes, encoding);
    CAPTURE(printed);
    CHECK(printed.starts_with(start));
    CHECK(printed.find("--encoding") != std::string::npos);
    CHECK(printed.ends_with("exit 1\n"));
}

TEST_CASE("Formatting a number that is not finite is an error that a script can trap") {
    namespace script = mqport::script;
    const double number = GENERATE(HUGE_VAL, -HUGE_VAL, std::nan(""));
    CHECK_THROWS_AS(script::scaled_digits(script::Value{number}, 2), script::Error);
}

}  // namespace script_test
