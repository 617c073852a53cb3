#pragma once

#include <stdexcept>
#include <string>

#include "engine/passwords.hpp"

namespace mqport::engine {

/// Each is the MQ_ERROR_ code of the same name.
enum class Errc {
    access_denied,
    encryption_provider_not_supported,
    illegal_cursor_action,
    illegal_formatname,
    illegal_property_value,
    illegal_queue_pathname,
    illegal_security_descriptor,
    insufficient_properties,
    insufficient_resources,
    invalid_handle,
    invalid_parameter,
    label_too_long,
    machine_not_found,
    message_already_received,
    message_locked_under_transaction,
    message_not_found,
    message_storage_failed,
    missing_connector_type,
    no_internal_user_cert,
    operation_cancelled,
    properties_conflict,
    queue_deleted,
    queue_exists,
    queue_not_active,
    queue_not_found,
    remote_machine_not_available,
    service_not_available,
    sharing_violation,
    stale_handle,
    transaction_sequence,
    transaction_usage,
    unsupported_access_mode,
    unsupported_formatname_operation,
    unsupported_operation,
};

/// what() is UTF-8, and names the queue or value, the cause and the remedy.
class Error : public std::runtime_error {
public:
    Error(Errc code, const std::string& sentence)
        : std::runtime_error{without_passwords(sentence)}, code_{code} {}
    [[nodiscard]] Errc code() const noexcept { return code_; }

private:
    Errc code_;
};

}  // namespace mqport::engine
