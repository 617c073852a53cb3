#include "postgres/address.hpp"

#include <fmt/format.h>
#include <libpq-fe.h>

#include <map>
#include <memory>

#include "engine/error.hpp"
#include "engine/text.hpp"
#include "postgres/postgres_store.hpp"

namespace mqport::store::postgres {
namespace {

[[noreturn]] void refuse_url(std::string_view problem) {
    throw engine::Error{
        engine::Errc::service_not_available,
        fmt::format("The store's PostgreSQL URL {}. Write postgresql://user:password@host:port/database, "
                    "with any of @ / ? % in the password percent-encoded.",
                    problem)};
}

/// Removes the parameter from `url`.
std::optional<std::string> take_schema(std::string& url) {
    constexpr std::string_view key = "schema=";
    // As in libpq, a password ends at an @ that comes before any slash, and may have a ? in it.
    const std::size_t mark = url.find_first_of("@/", url.find("://") + 3);
    for (std::size_t at = url.find('?', mark != std::string::npos && url[mark] == '@' ? mark : 0);
         at != std::string::npos; at = url.find('&', at + 1)) {
        if (url.compare(at + 1, key.size(), key) != 0) continue;
        const std::size_t end = url.find('&', at + 1);
        std::string value = url.substr(0, end).substr(at + 1 + key.size());
        if (end == std::string::npos) {
            url.erase(at);
        } else {
            url.erase(at + 1, end - at);
        }
        return value;
    }
    return std::nullopt;
}

std::string percent_encoded(std::string_view value) {
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._/,";
    std::string encoded;
    for (const char each : value) {
        encoded += plain.find(each) != std::string_view::npos
                       ? std::string(1, each)
                       : fmt::format("%{:02X}", static_cast<unsigned char>(each));
    }
    return encoded;
}

}  // namespace

Address::Address(std::string_view whole) : url{"postgresql" + std::string{whole.substr(whole.find("://"))}} {
    schema = take_schema(url).value_or(schema);
    // A channel's name is this and a queue's number, in 63 bytes.
    constexpr std::size_t longest_schema = 48;
    if (schema.empty() || schema.size() > longest_schema ||
        schema.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos) {
        throw engine::Error{
            engine::Errc::service_not_available,
            fmt::format("The schema in the store's PostgreSQL URL must be 1 to {} of a-z, 0-9 and _.",
                        longest_schema)};
    }

    // libpq's own complaint can quote the password.
    const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> options{
        PQconninfoParse(url.c_str(), nullptr), &PQconninfoFree};
    if (!options) refuse_url("is malformed, or has a parameter that libpq does not know");
    std::map<std::string, std::string> given;
    for (const PQconninfoOption* each = options.get(); each->keyword != nullptr; ++each) {
        if (each->val == nullptr) continue;
        given[each->keyword] = each->val;
        // libpq marks what is secret with a *, and what is not to be shown by default with a D.
        if (*each->dispchar != '\0') continue;
        public_url += fmt::format("{}{}={}", public_url.find('?') == std::string::npos ? '?' : '&',
                                  each->keyword, percent_encoded(each->val));
    }
    // So can its later errors, if part of the password was taken for one of these.
    for (const char* part : {"host", "port", "dbname"}) {
        if (given[part].find('@', part == std::string_view{"host"} ? 1 : 0) != std::string::npos)
            refuse_url("has a stray @");
    }
    description = engine::quote(engine::from_utf8(fmt::format("postgresql://{}{}{}/{}?schema={}",
                                                              given["host"], given["port"].empty() ? "" : ":",
                                                              given["port"], given["dbname"], schema)));
}

}  // namespace mqport::store::postgres

mqport::store::PostgresNames mqport::store::names_for_postgres_tools(std::string_view url) {
    const postgres::Address address{url};
    return {address.public_url, address.schema};
}
