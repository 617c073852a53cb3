#include "interop/errors.hpp"

#include <mqoai.h>

#include <comkit/error_info.hpp>

#include "engine/error.hpp"

namespace mqport::interop {
namespace {

HRESULT hresult_of(engine::Errc code) noexcept {
    using enum engine::Errc;
    switch (code) {
        case access_denied: return MQ_ERROR_ACCESS_DENIED;
        case encryption_provider_not_supported: return MQ_ERROR_ENCRYPTION_PROVIDER_NOT_SUPPORTED;
        case illegal_cursor_action: return MQ_ERROR_ILLEGAL_CURSOR_ACTION;
        case illegal_formatname: return MQ_ERROR_ILLEGAL_FORMATNAME;
        case illegal_property_value: return MQ_ERROR_ILLEGAL_PROPERTY_VALUE;
        case illegal_queue_pathname: return MQ_ERROR_ILLEGAL_QUEUE_PATHNAME;
        case illegal_security_descriptor: return MQ_ERROR_ILLEGAL_SECURITY_DESCRIPTOR;
        case insufficient_properties: return MQ_ERROR_INSUFFICIENT_PROPERTIES;
        case insufficient_resources: return MQ_ERROR_INSUFFICIENT_RESOURCES;
        case invalid_handle: return MQ_ERROR_INVALID_HANDLE;
        case invalid_parameter: return MQ_ERROR_INVALID_PARAMETER;
        case label_too_long: return MQ_ERROR_LABEL_TOO_LONG;
        case machine_not_found: return MQ_ERROR_MACHINE_NOT_FOUND;
        case message_already_received: return MQ_ERROR_MESSAGE_ALREADY_RECEIVED;
        case message_locked_under_transaction: return MQ_ERROR_MESSAGE_LOCKED_UNDER_TRANSACTION;
        case message_not_found: return MQ_ERROR_MESSAGE_NOT_FOUND;
        case message_storage_failed: return MQ_ERROR_MESSAGE_STORAGE_FAILED;
        case missing_connector_type: return MQ_ERROR_MISSING_CONNECTOR_TYPE;
        case no_internal_user_cert: return MQ_ERROR_NO_INTERNAL_USER_CERT;
        case operation_cancelled: return MQ_ERROR_OPERATION_CANCELLED;
        case properties_conflict: return MQ_ERROR_PROPERTIES_CONFLICT;
        case queue_deleted: return MQ_ERROR_QUEUE_DELETED;
        case queue_exists: return MQ_ERROR_QUEUE_EXISTS;
        case queue_not_active: return MQ_ERROR_QUEUE_NOT_ACTIVE;
        case queue_not_found: return MQ_ERROR_QUEUE_NOT_FOUND;
        case remote_machine_not_available: return MQ_ERROR_REMOTE_MACHINE_NOT_AVAILABLE;
        case service_not_available: return MQ_ERROR_SERVICE_NOT_AVAILABLE;
        case sharing_violation: return MQ_ERROR_SHARING_VIOLATION;
        case stale_handle: return MQ_ERROR_STALE_HANDLE;
        case transaction_sequence: return MQ_ERROR_TRANSACTION_SEQUENCE;
        case transaction_usage: return MQ_ERROR_TRANSACTION_USAGE;
        case unsupported_access_mode: return MQ_ERROR_UNSUPPORTED_ACCESS_MODE;
        case unsupported_formatname_operation: return MQ_ERROR_UNSUPPORTED_FORMATNAME_OPERATION;
        case unsupported_operation: return MQ_ERROR_UNSUPPORTED_OPERATION;
    }
    return MQ_ERROR;
}

}  // namespace

HRESULT hresult_from_current_exception() noexcept {
    constexpr const wchar_t* source = L"MSMQ";
    try {
        throw;
    } catch (const engine::Error& error) {
        return report_error(hresult_of(error.code()), error.what(), source);
    } catch (const Failure& failure) {
        return report_error(failure.code(), failure.what(), source);
    } catch (const std::bad_alloc&) {
        return report_error(E_OUTOFMEMORY, "There is not enough memory for this call.", source);
    } catch (const std::exception& error) {
        return report_error(MQ_ERROR, error.what(), source);
    } catch (...) {
        return report_error(E_UNEXPECTED, "An object of the caller's threw an exception.", source);
    }
}

}  // namespace mqport::interop
