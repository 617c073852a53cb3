#include "arguments.hpp"

#include <fmt/core.h>

#include <comkit/wide_text.hpp>
#include <ctime>
#include <limits>

#include "interop/body.hpp"
#include "interop/guid.hpp"
#include "interop/transaction.hpp"
#include "results.hpp"

namespace mqport::com {
namespace {

Variant coerced(const char* name, const VARIANT& value, VARTYPE type, const char* wanted) {
    Variant result;
    const HRESULT outcome = VariantChangeType(&result, &value, 0, type);
    if (outcome == E_OUTOFMEMORY) throw std::bad_alloc{};
    if (FAILED(outcome)) refuse_type(name, value, wanted);
    return result;
}

bool is_omitted(const VARIANT& value) { return value.vt == VT_NULL || value.vt == VT_ERROR; }

constexpr const char* transaction_forms =
    "an MSMQTransaction, MQ_NO_TRANSACTION, MQ_MTS_TRANSACTION, MQ_XA_TRANSACTION or MQ_SINGLE_MESSAGE";

ComPtr<ITransaction> transaction_in(const ComPtr<IUnknown>& object) {
    const auto wrapper = object.as<IMSMQTransaction3>();
    if (!wrapper) return object.as<ITransaction>();
    Variant inner;
    if (wrapper->get_ITransaction(inner.put()) == E_OUTOFMEMORY) throw std::bad_alloc{};
    if (!object_in(inner)) {
        throw Failure{E_INVALIDARG,
                      "The MSMQTransaction holds no transaction. Get one from "
                      "MSMQTransactionDispenser.BeginTransaction."};
    }
    return ComPtr<IUnknown>{object_in(inner)}.as<ITransaction>();
}

}  // namespace

Variant argument_value(const char* name, const VARIANT* argument) {
    if (const BSTR* string = argument ? detail::string_in(*argument) : nullptr) return Variant{Bstr{*string}};
    return whole_argument_value(name, argument);
}

Variant whole_argument_value(const char* name, const VARIANT* argument) {
    Variant value;
    if (!argument || is_omitted(*argument)) return value;
    const HRESULT outcome = VariantCopyInd(&value, argument);
    if (outcome == E_OUTOFMEMORY) throw std::bad_alloc{};
    if (FAILED(outcome)) refuse_type(name, *argument, "an initialised VARIANT");
    if (is_omitted(value)) value.reset();
    return value;
}

void refuse_type(const char* name, const VARIANT& value, const char* wanted) {
    throw Failure{E_INVALIDARG, fmt::format("{} cannot take this VARIANT of type {:#06x}. Pass {}.", name,
                                            value.vt, wanted)};
}

bool flag_argument(const char* name, const VARIANT* argument, bool omitted) {
    if (!argument || is_omitted(*argument)) return omitted;
    const Variant value = argument_value(name, argument);
    if (value.vt == VT_EMPTY) return omitted;
    return coerced(name, value, VT_BOOL, "True or False").boolVal != VARIANT_FALSE;
}

std::int64_t integer_of(const char* name, const VARIANT& value) {
    return value.vt == VT_I4 ? value.lVal : coerced(name, value, VT_I8, "a whole number").llVal;
}

std::int64_t seconds_of_local_date(const char* name, const VARIANT& value) {
    constexpr const char* wanted = "a date from the years 100 to 9999";
    SYSTEMTIME fields{};
    if (!VariantTimeToSystemTime(coerced(name, value, VT_DATE, wanted).date, &fields))
        refuse_type(name, value, wanted);
    std::tm local{};
    local.tm_year = fields.wYear - 1900;
    local.tm_mon = fields.wMonth - 1;
    local.tm_mday = fields.wDay;
    local.tm_hour = fields.wHour;
    local.tm_min = fields.wMinute;
    local.tm_sec = fields.wSecond;
    local.tm_isdst = -1;
    return std::mktime(&local);
}

std::uint32_t dword_argument(const char* name, const VARIANT* argument, std::uint32_t omitted) {
    if (!argument || is_omitted(*argument)) return omitted;
    const Variant value = argument_value(name, argument);
    if (value.vt == VT_EMPTY) return omitted;
    const std::int64_t number = integer_of(name, value);
    if (!std::in_range<std::int32_t>(number) && !std::in_range<std::uint32_t>(number)) {
        throw Failure{E_INVALIDARG,
                      fmt::format("{} cannot be {}. Pass a number that fits 32 bits.", name, number)};
    }
    return static_cast<std::uint32_t>(number);
}

engine::Text text_argument(const char* name, const VARIANT* argument) {
    const Variant value = argument_value(name, argument);
    if (value.vt == VT_BSTR) return interop::text_of(value.bstrVal);
    if (coerced(name, value, VT_BOOL, "a string").boolVal != VARIANT_FALSE)
        refuse_type(name, value, "a string");
    return {};
}

engine::Bytes bytes_argument(const char* name, const VARIANT& argument) {
    auto bytes = interop::array_bytes(argument_value(name, &argument));
    if (!bytes) refuse_type(name, argument, "an array of bytes");
    return std::move(*bytes);
}

IUnknown* object_in(const VARIANT& value) noexcept {
    if (value.vt == VT_DISPATCH) return value.pdispVal;
    return value.vt == VT_UNKNOWN ? value.punkVal : nullptr;
}

std::uint64_t lookup_id_argument(const VARIANT& argument) {
    constexpr const char* wanted = "the LookupId of a message, as a string or a 64-bit integer";
    const Variant value = argument_value("LookupId", &argument);
    const std::uint64_t id = coerced("LookupId", value, VT_UI8, wanted).ullVal;
    if (id == 0) {
        throw Failure{MQ_ERROR_INVALID_PARAMETER,
                      "No message has the lookup id 0. To start a scan, use the First or Last method."};
    }
    // A real number this large has been rounded, and could name some other message.
    if ((value.vt == VT_R4 && id >> std::numeric_limits<float>::digits != 0) ||
        (value.vt == VT_R8 && id >> std::numeric_limits<double>::digits != 0)) {
        refuse_type("LookupId", value, wanted);
    }
    return id;
}

engine::Enlistment transaction_argument(const VARIANT* argument, const engine::Handle* source) {
    if (!argument || is_omitted(*argument)) return {};
    const Variant value = argument_value("Transaction", argument);
    if (value.vt == VT_EMPTY) return {};
    if (value.vt == VT_DISPATCH || value.vt == VT_UNKNOWN) {
        if (!object_in(value)) return {};
        const ComPtr<ITransaction> transaction = transaction_in(object_in(value));
        if (!transaction) refuse_type("Transaction", value, transaction_forms);
        return interop::enlistment_of(transaction.get(), source);
    }
    const std::int64_t constant = coerced("Transaction", value, VT_I8, transaction_forms).llVal;
    if (auto enlistment = interop::enlistment_of_constant(constant)) return *enlistment;
    throw Failure{E_INVALIDARG,
                  fmt::format("Transaction cannot be {}. Pass {}.", constant, transaction_forms)};
}

engine::Guid guid_property(const char* name, BSTR text) {
    const engine::Text given = interop::text_of(text);
    if (const auto guid = interop::parse_braced(given)) return *guid;
    throw Failure{
        MQ_ERROR_ILLEGAL_PROPERTY_VALUE,
        fmt::format("{} cannot be {}. Write a GUID in braces: {{12345678-1234-1234-1234-123456789ABC}}.",
                    name, engine::quote(given))};
}

}  // namespace mqport::com
