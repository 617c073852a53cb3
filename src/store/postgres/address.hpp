#pragma once

#include <string>

namespace mqport::store::postgres {

/// A libpq URL, with one more parameter: schema.
struct Address {
    /// Throws engine::Error, which never quotes the URL.
    explicit Address(std::string_view whole);

    /// What libpq gets. It may hold a password.
    std::string url;
    /// The same without secrets, and with every value percent-encoded.
    std::string public_url = "postgresql:///";
    /// Safe in SQL between double quotes.
    std::string schema = "mqport";
    /// For messages. It holds no password.
    std::string description;
};

}  // namespace mqport::store::postgres
