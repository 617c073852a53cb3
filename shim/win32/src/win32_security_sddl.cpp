// Security descriptors as text: [MS-DTYP] 2.5.1, without object entries, conditions or labels.
#include <sddl.h>

#include <algorithm>
#include <charconv>
#include <span>
#include <utility>

#include "win32_security.hpp"

namespace mqport::security {
namespace {

struct Token {
    std::string_view letters;
    DWORD bits;
};
using Tokens = std::span<const Token>;

constexpr Token entry_types[] = {{"A", 0}, {"D", 1}, {"AU", 2}};
constexpr Token entry_flags[] = {{"OI", 0x1},  {"CI", 0x2},  {"NP", 0x4}, {"IO", 0x8},
                                 {"ID", 0x10}, {"SA", 0x40}, {"FA", 0x80}};
/// Of a DACL. Each of a SACL's is the next bit up.
constexpr Token list_flags[] = {
    {"P", SE_DACL_PROTECTED}, {"AR", SE_DACL_AUTO_INHERIT_REQ}, {"AI", SE_DACL_AUTO_INHERITED}};
constexpr Token rights[] = {
    {"CC", 0x1},        {"DC", 0x2},        {"LC", 0x4},      {"SW", 0x8},        {"RP", 0x10},
    {"WP", 0x20},       {"DT", 0x40},       {"LO", 0x80},     {"CR", 0x100},      {"SD", 0x10000},
    {"RC", 0x20000},    {"WD", 0x40000},    {"WO", 0x80000},  {"GA", 0x10000000}, {"GX", 0x20000000},
    {"GW", 0x40000000}, {"GR", 0x80000000}, {"FA", 0x1F01FF}, {"FR", 0x120089},   {"FW", 0x120116},
    {"FX", 0x1200A0},   {"KA", 0xF003F},    {"KR", 0x20019},  {"KW", 0x20006},    {"KX", 0x20019}};
constexpr std::string_view null_list = "NO_ACCESS_CONTROL";
/// By part.
constexpr std::string_view part_letters = "OGSD";

WORD presence_of(int part) { return part == MQPORT_DACL ? SE_DACL_PRESENT : SE_SACL_PRESENT; }
int flag_shift(int part) { return part == MQPORT_DACL ? 0 : 1; }

bool skip_prefix(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

std::string_view take_until(std::string_view& text, char end) {
    const std::size_t length = text.find(end);
    require(length != std::string_view::npos, ERROR_INVALID_PARAMETER);
    return std::exchange(text, text.substr(length + 1)).substr(0, length);
}

DWORD take_tokens(std::string_view& text, Tokens tokens) {
    for (DWORD bits = 0;;) {
        const auto found =
            std::ranges::find_if(tokens, [&](const Token& each) { return text.starts_with(each.letters); });
        if (found == tokens.end()) return bits;
        text.remove_prefix(found->letters.size());
        bits |= found->bits;
    }
}

DWORD parse_tokens(std::string_view text, Tokens tokens) {
    const DWORD bits = take_tokens(text, tokens);
    require(text.empty(), ERROR_INVALID_PARAMETER);
    return bits;
}

DWORD parse_rights(std::string_view text) {
    if (text.empty() || text.front() > '9') return parse_tokens(text, rights);
    const int base = skip_prefix(text, "0X") ? 16 : text.front() == '0' ? 8 : 10;
    DWORD mask = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), mask, base);
    require(error == std::errc{} && end == text.data() + text.size(), ERROR_INVALID_PARAMETER);
    return mask;
}

Entry parse_entry(std::string_view text) {
    const Token* type = std::ranges::find(entry_types, take_until(text, ';'), &Token::letters);
    require(type != std::end(entry_types), ERROR_NOT_SUPPORTED);
    const DWORD flags = parse_tokens(take_until(text, ';'), entry_flags);
    const DWORD mask = parse_rights(take_until(text, ';'));
    require(skip_prefix(text, ";;"), ERROR_INVALID_PARAMETER);
    return {static_cast<BYTE>(type->bits), static_cast<BYTE>(flags), mask, parse_sid(text)};
}

void parse_list(std::string_view text, int part, Descriptor& descriptor) {
    descriptor.control |=
        static_cast<WORD>(presence_of(part) | take_tokens(text, list_flags) << flag_shift(part));
    if (text == null_list) return;
    std::vector<Entry> entries;
    while (skip_prefix(text, "(")) entries.push_back(parse_entry(take_until(text, ')')));
    require(text.empty(), ERROR_INVALID_PARAMETER);
    descriptor.parts[part] = acl_of(entries);
}

Descriptor parse_descriptor(std::string_view text) {
    Descriptor descriptor;
    std::array<bool, 4> seen{};
    while (!text.empty()) {
        const std::string_view letter = take_until(text, ':');
        const std::size_t part = letter.size() == 1 ? part_letters.find(letter) : std::string_view::npos;
        require(part < seen.size() && !std::exchange(seen[part], true), ERROR_INVALID_PARAMETER);
        // A part ends before the letter of the next.
        const std::size_t colon = text.find(':');
        const std::string_view value = text.substr(0, colon == std::string_view::npos ? colon : colon - 1);
        text.remove_prefix(value.size());
        if (part < MQPORT_SACL) {
            descriptor.parts[part] = parse_sid(value);
        } else {
            parse_list(value, static_cast<int>(part), descriptor);
        }
    }
    return descriptor;
}

/// Clears the bits that it names.
std::string spell(DWORD& bits, Tokens tokens) {
    std::string text;
    for (const Token& token : tokens) {
        if ((bits & token.bits) != token.bits) continue;
        text += token.letters;
        bits &= ~token.bits;
    }
    return text;
}

std::string rights_text(DWORD mask) {
    DWORD unnamed = mask;
    std::string text = spell(unnamed, rights);
    if (unnamed == 0) return text;
    char digits[8];
    return "0x" + std::string{digits, std::to_chars(std::begin(digits), std::end(digits), mask, 16).ptr};
}

std::string list_text(const Descriptor& descriptor, int part) {
    DWORD control = descriptor.control >> flag_shift(part);
    std::string text = spell(control, list_flags);
    if (descriptor.parts[part].empty()) return text.append(null_list);
    for (const Entry& entry : entries_of(descriptor.parts[part].data())) {
        DWORD flags = entry.flags;
        text += '(' + std::string{entry_types[entry.type].letters} + ';' + spell(flags, entry_flags) + ';' +
                rights_text(entry.mask) + ";;;" + short_sid_text(entry.sid) + ')';
    }
    return text;
}

std::string descriptor_text(const Descriptor& descriptor, DWORD wanted) {
    std::string text;
    if ((wanted & OWNER_SECURITY_INFORMATION) && !descriptor.parts[MQPORT_OWNER].empty())
        text.append("O:").append(short_sid_text(descriptor.parts[MQPORT_OWNER]));
    if ((wanted & GROUP_SECURITY_INFORMATION) && !descriptor.parts[MQPORT_GROUP].empty())
        text.append("G:").append(short_sid_text(descriptor.parts[MQPORT_GROUP]));
    if ((wanted & DACL_SECURITY_INFORMATION) && (descriptor.control & SE_DACL_PRESENT))
        text.append("D:").append(list_text(descriptor, MQPORT_DACL));
    if ((wanted & SACL_SECURITY_INFORMATION) && (descriptor.control & SE_SACL_PRESENT))
        text.append("S:").append(list_text(descriptor, MQPORT_SACL));
    return text;
}

}  // namespace
}  // namespace mqport::security

BOOL mqport_security_from_text(BOOL wide, LPCVOID text, DWORD revision, PVOID* descriptor,
                               PULONG size) noexcept {
    using namespace mqport::security;
    return mqport::shim::win32_call(FALSE, [&] {
        require(descriptor != nullptr, ERROR_INVALID_PARAMETER);
        require(revision == SDDL_REVISION_1, ERROR_UNKNOWN_REVISION);
        std::string compact = text_argument(wide, text);
        std::erase_if(compact, [](char each) { return each == ' ' || (each >= '\t' && each <= '\r'); });
        const Bytes bytes = self_relative(parse_descriptor(compact));
        *descriptor = local_copy(bytes);
        if (size) *size = static_cast<ULONG>(bytes.size());
        return TRUE;
    });
}

BOOL mqport_security_to_text(BOOL wide, PVOID descriptor, DWORD revision, DWORD wanted, PVOID pointer_to_set,
                             PULONG length) noexcept {
    using namespace mqport::security;
    return mqport::shim::win32_call(FALSE, [&] {
        require(pointer_to_set != nullptr, ERROR_INVALID_PARAMETER);
        require(revision == SDDL_REVISION_1, ERROR_UNKNOWN_REVISION);
        const std::string text = descriptor_text(read_descriptor(descriptor), wanted);
        const void* copy = local_copy(encoded_text(wide, text));
        memcpy(pointer_to_set, &copy, sizeof copy);
        if (length) *length = static_cast<ULONG>(text.size() + 1);
        return TRUE;
    });
}
