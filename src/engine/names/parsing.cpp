// The grammar of path names and format names: [MS-MQMQ] 2.1.
#include "engine/names.hpp"

#include <algorithm>
#include <charconv>

#include "storage/fail.hpp"

namespace mqport::engine {
namespace {

constexpr std::size_t npos = TextView::npos;

/// Why a name is malformed. The two entry points turn it into their own error codes.
struct Malformed {
    std::string reason;
};

/// Removes an upper-case `prefix`, written in any case, from the front of `text`.
bool consume(TextView& text, TextView prefix) {
    if (fold_case(text.substr(0, prefix.size())) != prefix) return false;
    text.remove_prefix(prefix.size());
    return true;
}

/// Removes and returns what stands before `separator`, and drops the separator.
TextView consume_until(TextView& text, char16_t separator) {
    const std::size_t end = text.find(separator);
    const TextView front = text.substr(0, end);
    text.remove_prefix(end == npos ? text.size() : end + 1);
    return front;
}

std::optional<std::uint32_t> parse_number(TextView text, int base, std::size_t most_digits) {
    if (text.empty() || text.size() > most_digits) return std::nullopt;
    const std::string digits = to_utf8(text);
    const char* end = digits.data() + digits.size();
    std::uint32_t value = 0;
    return std::from_chars(digits.data(), end, value, base).ptr == end ? std::optional{value} : std::nullopt;
}

/// The first octet of an IPv4 address.
std::optional<std::uint32_t> parse_ipv4(TextView text) {
    if (std::ranges::count(text, u'.') != 3) return std::nullopt;
    std::optional<std::uint32_t> first;
    for (int i = 0; i < 4; ++i) {
        const auto octet = parse_number(consume_until(text, u'.'), 10, 3);
        if (!octet || *octet > 255) return std::nullopt;
        if (i == 0) first = octet;
    }
    return first;
}

bool is_ip_address(TextView text) {
    const bool looks_like_ipv6 =
        std::ranges::count(text, u':') >= 2 && text.find_first_not_of(u"0123456789abcdefABCDEF:.") == npos;
    return looks_like_ipv6 || parse_ipv4(text);
}

bool is_name_character(char16_t unit) {
    return unit >= 0x20 && unit != 0x7F && TextView{u"\\;+,\""}.find(unit) == npos;
}

Text checked_name(TextView name, std::size_t longest, std::string_view what) {
    if (name.empty()) throw Malformed{fmt::format("the {} name is empty", what)};
    if (name.size() > longest) {
        throw Malformed{
            fmt::format("the {} name has {} characters, and the limit is {}", what, name.size(), longest)};
    }
    if (const auto* bad = std::ranges::find_if_not(name, is_name_character); bad != name.end()) {
        throw Malformed{fmt::format("a {} name cannot contain {}", what, quote(TextView{bad, 1}))};
    }
    return Text{name};
}

PathName read_path(TextView text) {
    if (text.find(u'\\') == npos) throw Malformed{"it has no backslash after a computer name"};
    PathName path;
    path.computer = consume_until(text, u'\\');
    if (!is_computer_name(path.computer)) {
        throw Malformed{fmt::format("{} is not a computer name", quote(path.computer))};
    }
    path.is_private = consume(text, u"PRIVATE$\\");
    const Text folded = path.is_private ? Text{} : fold_case(text);
    if (folded == u"PRIVATE$") throw Malformed{"the queue name is empty"};
    if (folded != u"SYSTEM$") path.queue = checked_name(text, max_queue_name_length, "queue");
    return path;
}

PathName read_queue_path(TextView text) {
    PathName path = read_path(text);
    if (path.queue.empty()) throw Malformed{"a system queue has only a format name"};
    return path;
}

[[noreturn]] void refuse_path(TextView text, const Malformed& malformed) {
    const bool looks_like_format_name = text.substr(0, text.find(u'\\')).find(u'=') != npos;
    fail(Errc::illegal_queue_pathname, "{} is not a queue path name: {}. {}", quote(text), malformed.reason,
         looks_like_format_name ? "Give it as a format name."
                                : R"(Write computer\private$\name or computer\name.)");
}

Guid read_guid(TextView text) {
    if (const auto guid = Guid::parse(text)) return *guid;
    throw Malformed{fmt::format("{} is not a GUID without braces", quote(text))};
}

DirectName read_direct(TextView text) {
    const bool by_address = consume(text, u"TCP:");
    if (!by_address && !consume(text, u"OS:")) throw Malformed{"DIRECT= must be followed by OS: or TCP:"};
    DirectName name{by_address, read_path(text)};
    if (by_address && !is_ip_address(name.path.computer)) {
        throw Malformed{fmt::format("TCP: takes an IP address, and {} needs OS:", quote(name.path.computer))};
    }
    return name;
}

UnsupportedName read_http(TextView text) {
    const bool has_host = !consume_until(text, u'/').empty();
    if (!has_host || !(consume(text, u"MSMQ/") || consume(text, u"MSMQ\\")) || text.empty()) {
        throw Malformed{"an HTTP name reads DIRECT=HTTP://host/msmq/queue"};
    }
    return {"HTTP"};
}

decltype(FormatName::target) read_target(TextView text) {
    if (consume(text, u"DIRECT=")) {
        if (consume(text, u"HTTP://") || consume(text, u"HTTPS://")) return read_http(text);
        return read_direct(text);
    }
    if (consume(text, u"PUBLIC=")) return PublicName{read_guid(text)};
    if (consume(text, u"MACHINE=")) return MachineName{read_guid(text)};
    if (consume(text, u"DL=")) return ListName{read_guid(consume_until(text, u'@'))};
    if (consume(text, u"PRIVATE=")) {
        const Guid computer = read_guid(consume_until(text, u'\\'));
        if (const auto number = parse_number(text, 16, 8)) return PrivateName{computer, *number};
        throw Malformed{"PRIVATE= takes a GUID, a backslash and 1 to 8 hexadecimal digits"};
    }
    if (consume(text, u"MULTICAST=")) {
        if (is_multicast_address(text)) return UnsupportedName{"multicast"};
        throw Malformed{"MULTICAST= takes address:port, with an address from 224.0.0.0 to 239.255.255.255"};
    }
    if (consume(text, u"CONNECTOR=")) {
        read_guid(text);
        return UnsupportedName{"connector"};
    }
    if (consume(text, u"FORMATNAME:"))
        throw Malformed{"the FormatName: prefix belongs to .NET; leave it out"};
    throw Malformed{"it must start with DIRECT=, PUBLIC=, PRIVATE=, MACHINE= or DL="};
}

bool names_system_queue(const FormatName& name) {
    const auto* direct = get_if<DirectName>(&name.target);
    return holds_alternative<MachineName>(name.target) || (direct != nullptr && direct->path.queue.empty());
}

void read_suffix(FormatName& name, TextView suffix) {
    const Text folded = fold_case(suffix);
    if (holds_alternative<ListName>(name.target)) throw Malformed{"a distribution list takes no suffix"};
    if (folded == u"JOURNAL") {
        name.suffix = Suffix::journal;
    } else if (folded == u"DEADLETTER" || folded == u"DEADXACT") {
        if (!names_system_queue(name)) throw Malformed{"dead-letter queues are under computer\\SYSTEM$"};
        name.suffix = folded == u"DEADXACT" ? Suffix::transactional_dead_letter : Suffix::dead_letter;
    } else if (!names_system_queue(name)) {
        name.suffix = Suffix::subqueue;
        name.subqueue = checked_name(suffix, max_subqueue_name_length, "subqueue");
    }
}

FormatName read_format_name(TextView text) {
    FormatName name;
    const std::size_t semicolon = text.find(u';');
    name.target = read_target(text.substr(0, semicolon));
    if (semicolon != npos) read_suffix(name, text.substr(semicolon + 1));
    if (names_system_queue(name) && name.suffix == Suffix::none) {
        throw Malformed{"a system queue's name ends in ;JOURNAL, ;DEADLETTER or ;DEADXACT"};
    }
    name.text = text;
    return name;
}

}  // namespace

Text PathName::relative() const { return is_private ? u"private$\\" + queue : queue; }
Text PathName::text() const { return computer + u'\\' + (queue.empty() ? u"SYSTEM$" : relative()); }
Text DirectName::text() const { return (by_address ? u"DIRECT=TCP:" : u"DIRECT=OS:") + path.text(); }
Text PrivateName::text() const {
    return u"PRIVATE=" + computer.text() + from_utf8(fmt::format("\\{:08x}", number));
}

TextView trim(TextView text) {
    constexpr TextView blanks = u" \t\r\n\uFEFF";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

PathName parse_path_name(TextView text) {
    try {
        return read_queue_path(trim(text));
    } catch (const Malformed& malformed) {
        refuse_path(text, malformed);
    }
}

SubqueuePath parse_subqueue_path(TextView text) {
    try {
        TextView rest = trim(text);
        FormatName name;
        name.target = DirectName{false, read_queue_path(consume_until(rest, u';'))};
        if (text.find(u';') != npos) read_suffix(name, rest);
        if (name.suffix == Suffix::journal) throw Malformed{"a journal has only a format name"};
        return {get<DirectName>(name.target).path, name.subqueue};
    } catch (const Malformed& malformed) {
        refuse_path(text, malformed);
    }
}

std::vector<FormatName> parse_format_names(TextView text) {
    try {
        const auto count = static_cast<std::size_t>(std::ranges::count(text, u',')) + 1;
        if (count > max_destinations) {
            throw Malformed{fmt::format("it has {} elements, and the limit is {}", count, max_destinations)};
        }
        std::vector<FormatName> names;
        for (TextView rest = text; names.size() < count;) {
            names.push_back(read_format_name(trim(consume_until(rest, u','))));
            if (count > 1 && names.back().suffix != Suffix::none) {
                throw Malformed{"a journal, system queue or subqueue cannot be one of several destinations"};
            }
        }
        return names;
    } catch (const Malformed& malformed) {
        fail(Errc::illegal_formatname,
             R"({} is not a format name: {}. An example: DIRECT=OS:.\private$\name.)", quote(text),
             malformed.reason);
    }
}

FormatName parse_format_name(TextView text) {
    auto names = parse_format_names(text);
    if (names.size() > 1) {
        fail(Errc::unsupported_formatname_operation, "{} names several queues. Name just one here.",
             quote(text));
    }
    return std::move(names.front());
}

std::optional<FormatName> parse_destination(TextView text) {
    try {
        FormatName name = read_format_name(trim(text));
        return name.suffix == Suffix::none ? std::optional{std::move(name)} : std::nullopt;
    } catch (const Malformed&) {
        return std::nullopt;
    }
}

bool is_computer_name(TextView text) {
    return !text.empty() && text.size() <= max_computer_name_length &&
           std::ranges::all_of(text, is_name_character) && text.find_first_of(u" =/") == npos;
}

bool is_multicast_address(TextView text) {
    const auto first_octet = parse_ipv4(consume_until(text, u':'));
    const auto port = parse_number(text, 10, 5);
    return first_octet && *first_octet >= 224 && *first_octet <= 239 && port && *port <= 0xFFFF;
}

}  // namespace mqport::engine
