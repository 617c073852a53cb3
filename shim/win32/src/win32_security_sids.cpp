// SIDs, their text and the well-known accounts: [MS-DTYP] 2.4.2.
#include <sddl.h>

#include <algorithm>
#include <boost/nowide/convert.hpp>
#include <charconv>
#include <cstdio>

#include "win32_security.hpp"

namespace mqport::security {
namespace {

struct Account {
    WELL_KNOWN_SID_TYPE type;
    std::string_view sid;
    std::string_view letters;
    std::string_view domain;
    std::string_view name;

    [[nodiscard]] SID_NAME_USE use() const {
        return domain == "BUILTIN" ? SidTypeAlias : SidTypeWellKnownGroup;
    }
};

constexpr Account accounts[] = {
    {WinNullSid, "S-1-0-0", "", "", "NULL SID"},
    {WinWorldSid, "S-1-1-0", "WD", "", "Everyone"},
    {WinLocalSid, "S-1-2-0", "", "", "LOCAL"},
    {WinCreatorOwnerSid, "S-1-3-0", "CO", "", "CREATOR OWNER"},
    {WinCreatorGroupSid, "S-1-3-1", "CG", "", "CREATOR GROUP"},
    {WinNetworkSid, "S-1-5-2", "NU", "NT AUTHORITY", "NETWORK"},
    {WinBatchSid, "S-1-5-3", "", "NT AUTHORITY", "BATCH"},
    {WinInteractiveSid, "S-1-5-4", "IU", "NT AUTHORITY", "INTERACTIVE"},
    {WinServiceSid, "S-1-5-6", "SU", "NT AUTHORITY", "SERVICE"},
    {WinAnonymousSid, "S-1-5-7", "AN", "NT AUTHORITY", "ANONYMOUS LOGON"},
    {WinAuthenticatedUserSid, "S-1-5-11", "AU", "NT AUTHORITY", "Authenticated Users"},
    {WinLocalSystemSid, "S-1-5-18", "SY", "NT AUTHORITY", "SYSTEM"},
    {WinLocalServiceSid, "S-1-5-19", "LS", "NT AUTHORITY", "LOCAL SERVICE"},
    {WinNetworkServiceSid, "S-1-5-20", "NS", "NT AUTHORITY", "NETWORK SERVICE"},
    {WinBuiltinAdministratorsSid, "S-1-5-32-544", "BA", "BUILTIN", "Administrators"},
    {WinBuiltinUsersSid, "S-1-5-32-545", "BU", "BUILTIN", "Users"},
    {WinBuiltinGuestsSid, "S-1-5-32-546", "BG", "BUILTIN", "Guests"},
    {WinBuiltinPowerUsersSid, "S-1-5-32-547", "PU", "BUILTIN", "Power Users"},
};

template <class Predicate>
const Account& find_account(Predicate matches, DWORD error) {
    const Account* found = std::ranges::find_if(accounts, matches);
    require(found != std::end(accounts), error);
    return *found;
}

std::string in_capitals(std::string_view text) {
    std::string result{text};
    for (char& each : result) each = each >= 'a' && each <= 'z' ? static_cast<char>(each - 'a' + 'A') : each;
    return result;
}

const Account& account_named(std::string_view name) {
    // Spaces are left out, since services' accounts are also written as NetworkService.
    const auto key = [](std::string_view text) {
        std::string result = in_capitals(text);
        std::erase(result, ' ');
        return result;
    };
    const std::string wanted = key(name);
    return find_account(
        [&](const Account& each) {
            return wanted == key(each.name) || wanted == key(each.domain) + '\\' + key(each.name);
        },
        ERROR_NONE_MAPPED);
}

/// Takes a dash and a number from the front of `text`.
std::uint64_t take_sid_number(std::string_view& text, std::uint64_t greatest) {
    require(text.starts_with('-'), ERROR_INVALID_SID);
    const bool is_hex = text.starts_with("-0X");
    text.remove_prefix(is_hex ? 3 : 1);
    std::uint64_t number = 0;
    const auto [end, error] =
        std::from_chars(text.data(), text.data() + text.size(), number, is_hex ? 16 : 10);
    require(error == std::errc{} && number <= greatest, ERROR_INVALID_SID);
    text.remove_prefix(end - text.data());
    return number;
}

/// A caller's buffer for one result of a lookup. Its size counts characters, or for a SID bytes.
struct LookupResult {
    Bytes contents;
    void* buffer;
    LPDWORD size;
    std::size_t unit = 1;
    bool is_text = false;

    [[nodiscard]] DWORD needed() const { return static_cast<DWORD>(contents.size() / unit); }
};

LookupResult text_result(BOOL wide, std::string_view text, void* buffer, LPDWORD size) {
    return {encoded_text(wide, text), buffer, size, wide ? sizeof(WCHAR) : 1, true};
}

/// Gives all the results, or else all the sizes that they need.
BOOL give_results(std::initializer_list<LookupResult> results) {
    bool fits = true;
    for (const LookupResult& each : results) {
        require(each.size != nullptr, ERROR_INVALID_PARAMETER);
        if (each.buffer == nullptr || *each.size < each.needed()) fits = false;
    }
    for (const LookupResult& each : results) {
        *each.size = each.needed() - (fits && each.is_text ? 1 : 0);
        if (fits) std::ranges::copy(each.contents, static_cast<BYTE*>(each.buffer));
    }
    require(fits, ERROR_INSUFFICIENT_BUFFER);
    return TRUE;
}

}  // namespace

std::string text_argument(BOOL wide, const void* text) {
    require(text != nullptr, ERROR_INVALID_PARAMETER);
    return in_capitals(wide ? boost::nowide::narrow(static_cast<LPCWSTR>(text)) : static_cast<LPCSTR>(text));
}

void* local_copy(const Bytes& bytes) {
    void* const copy = malloc(bytes.size());
    require(copy != nullptr, ERROR_NOT_ENOUGH_MEMORY);
    return memcpy(copy, bytes.data(), bytes.size());
}

Bytes encoded_text(BOOL wide, std::string_view ascii) {
    Bytes bytes;
    for (const char each : std::string{ascii} + '\0')
        append(bytes, wide ? bytes_of<WCHAR>(each) : bytes_of(each));
    return bytes;
}

Bytes copy_of_sid(const void* sid) {
    const DWORD length = GetLengthSid(const_cast<void*>(sid));
    require(length != 0, ERROR_INVALID_SID);
    return {static_cast<const BYTE*>(sid), static_cast<const BYTE*>(sid) + length};
}

Bytes parse_sid(std::string_view text) {
    if (text.size() == 2)
        text = find_account([&](const Account& each) { return each.letters == text; }, ERROR_INVALID_SID).sid;
    require(text.starts_with("S-1"), ERROR_INVALID_SID);
    text.remove_prefix(3);
    Bytes sid{SID_REVISION, 0};
    const std::uint64_t authority = take_sid_number(text, 0xFFFF'FFFF'FFFF);
    for (int shift = 40; shift >= 0; shift -= 8) sid.push_back(static_cast<BYTE>(authority >> shift));
    do {
        require(++sid[1] <= SID_MAX_SUB_AUTHORITIES, ERROR_INVALID_SID);
        append(sid, bytes_of(static_cast<DWORD>(take_sid_number(text, UINT32_MAX))));
    } while (!text.empty());
    return sid;
}

std::string sid_text(const Bytes& sid) {
    unsigned long long authority = 0;
    for (std::size_t index = 2; index < 8; ++index) authority = authority << 8 | sid[index];
    char start[32];
    (void)std::snprintf(start, sizeof start, authority > UINT32_MAX ? "S-1-0x%012llX" : "S-1-%llu",
                        authority);
    std::string text = start;
    for (std::size_t index = 8; index < sid.size(); index += sizeof(DWORD))
        text += '-' + std::to_string(read_as<DWORD>(&sid[index]));
    return text;
}

std::string short_sid_text(const Bytes& sid) {
    const std::string text = sid_text(sid);
    const Account* found = std::ranges::find(accounts, text, &Account::sid);
    return found != std::end(accounts) && !found->letters.empty() ? std::string{found->letters} : text;
}

Bytes sid_of_account(std::string_view name) { return parse_sid(account_named(name).sid); }

}  // namespace mqport::security

BOOL mqport_well_known_sid(int type, PSID sid, LPDWORD size) noexcept {
    using namespace mqport::security;
    return mqport::shim::win32_call(FALSE, [&] {
        const Account& account =
            find_account([&](const Account& each) { return each.type == type; }, ERROR_INVALID_PARAMETER);
        return give_results({{parse_sid(account.sid), sid, size}});
    });
}

BOOL mqport_sid_of_account(BOOL wide, LPCVOID account, PSID sid, LPDWORD sid_size, PVOID domain,
                           LPDWORD domain_size, PSID_NAME_USE use) noexcept {
    using namespace mqport::security;
    return mqport::shim::win32_call(FALSE, [&] {
        const Account& found = account_named(text_argument(wide, account));
        if (use) *use = found.use();
        return give_results(
            {{parse_sid(found.sid), sid, sid_size}, text_result(wide, found.domain, domain, domain_size)});
    });
}

BOOL mqport_account_of_sid(BOOL wide, PSID sid, PVOID name, LPDWORD name_size, PVOID domain,
                           LPDWORD domain_size, PSID_NAME_USE use) noexcept {
    using namespace mqport::security;
    return mqport::shim::win32_call(FALSE, [&] {
        const std::string text = sid_text(copy_of_sid(sid));
        const Account& account =
            find_account([&](const Account& each) { return each.sid == text; }, ERROR_NONE_MAPPED);
        if (use) *use = account.use();
        return give_results({text_result(wide, account.name, name, name_size),
                             text_result(wide, account.domain, domain, domain_size)});
    });
}

BOOL mqport_sid_from_text(BOOL wide, LPCVOID text, PSID* sid) noexcept {
    using namespace mqport::security;
    return mqport::shim::win32_call(FALSE, [&] {
        require(sid != nullptr, ERROR_INVALID_PARAMETER);
        *sid = local_copy(parse_sid(text_argument(wide, text)));
        return TRUE;
    });
}

BOOL mqport_sid_to_text(BOOL wide, PSID sid, PVOID pointer_to_set) noexcept {
    using namespace mqport::security;
    return mqport::shim::win32_call(FALSE, [&] {
        require(pointer_to_set != nullptr, ERROR_INVALID_PARAMETER);
        const void* text = local_copy(encoded_text(wide, sid_text(copy_of_sid(sid))));
        memcpy(pointer_to_set, &text, sizeof text);
        return TRUE;
    });
}
