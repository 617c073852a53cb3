// Server and Response, as far as code that was taken out of an ASP page needs them.
#include <fmt/core.h>

#include <cctype>

#include "host/host.hpp"
#include "runtime/host_object.hpp"

namespace mqport::script {
namespace {

/// Null, as from an empty field of a database, is no text.
std::string page_text(const Value& given) {
    const Value value = plain(given);
    return value.is_null() ? "" : to_utf8(to_text(value).view());
}

std::string html_encoded(const std::string& text) {
    constexpr std::string_view special = "<>&\"'";
    constexpr const char* entities[] = {"&lt;", "&gt;", "&amp;", "&quot;", "&#39;"};
    std::string result;
    for (const char c : text) {
        const std::size_t found = special.find(c);
        result += found == std::string_view::npos ? std::string_view{&c, 1} : entities[found];
    }
    require_string_space(result.size());
    return result;
}

std::string url_encoded(const std::string& text) {
    std::string result;
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        result += c == ' '                            ? "+"
                  : byte < 0x80 && std::isalnum(byte) ? std::string{c}
                                                      : fmt::format("%{:02X}", byte);
    }
    require_string_space(result.size());
    return result;
}

class PageServer final : public TableObject<PageServer> {
public:
    explicit PageServer(Host& host)
        : TableObject{{.name = "Server", .left_out = "Execute GetLastError MapPath ScriptTimeout Transfer"}},
          host_{host} {}

    static Members members() {
        using Self = PageServer&;
        static constexpr Member<PageServer> table[] = {
            {"CreateObject", "ProgID", [](Self s, Args a) { return s.host_.create_object(a.utf8(0)); }},
            {"HTMLEncode", "Text", [](Self, Args a) { return html_encoded(page_text(a[0])); }},
            {"URLEncode", "Text", [](Self, Args a) { return url_encoded(page_text(a[0])); }},
        };
        return table;
    }

private:
    Host& host_;
};

class PageResponse final : public TableObject<PageResponse> {
public:
    explicit PageResponse(const Host& host)
        : TableObject{{.name = "Response",
                       .left_out =
                           "AddHeader AppendToLog BinaryWrite Buffer CacheControl Charset Clear CodePage "
                           "ContentType Cookies Expires ExpiresAbsolute IsClientConnected LCID Redirect "
                           "Status"}},
          host_{host} {}

    static Members members() {
        using Self = PageResponse&;
        static constexpr Member<PageResponse> table[] = {
            {"Write", "Text", [](Self r, Args a) { r.host_.console.output(page_text(a[0])); }},
            // Write holds nothing back.
            {"Flush", "", [](Self, Args) {}},
            {"End", "", [](Self, Args) { throw Quit{}; }},
        };
        return table;
    }

private:
    const Host& host_;
};

}  // namespace

Value make_response(const Host& host) { return make_object<PageResponse>(host); }
Value make_server(Host& host) { return make_object<PageServer>(host); }

}  // namespace mqport::script
