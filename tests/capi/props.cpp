#include "props.hpp"

#include <cstring>

namespace capi {
namespace {

std::string narrowed(const wchar_t* text) { return static_cast<const char*>(_bstr_t{text}); }

template <class Vector, class Show>
std::string listed(const Vector& vector, Show show) {
    std::string joined;
    for (ULONG i = 0; i < vector.cElems; ++i) joined += (i == 0 ? "" : ", ") + show(vector.pElems[i]);
    return "[" + joined + "]";
}

std::string guid_text(const GUID& guid) {
    wchar_t text[39];
    StringFromGUID2(guid, text, 39);
    return bare_guid(text);
}

std::string label_or_failure(HRESULT result, Props& read) {
    return result == MQ_OK ? read[PROPID_M_LABEL] : mqport::hresult_name(result);
}

}  // namespace

std::wstring wide(const std::string& ascii) { return {ascii.begin(), ascii.end()}; }

std::string shown(const PROPVARIANT& value) {
    using std::to_string;
    const auto decimal = [](auto number) { return to_string(number); };
    switch (value.vt) {
        case VT_EMPTY: return "EMPTY";
        case VT_NULL: return "NULL";
        case VT_BOOL: return "BOOL " + to_string(value.boolVal);
        case VT_UI1: return "UI1 " + to_string(value.bVal);
        case VT_I2: return "I2 " + to_string(value.iVal);
        case VT_UI2: return "UI2 " + to_string(value.uiVal);
        case VT_I4: return "I4 " + to_string(value.lVal);
        case VT_UI4: return "UI4 " + to_string(value.ulVal);
        case VT_I8: return "I8 " + to_string(value.hVal.QuadPart);
        case VT_UI8: return "UI8 " + to_string(value.uhVal.QuadPart);
        case VT_LPWSTR: return narrowed(value.pwszVal);
        case VT_CLSID: return guid_text(*value.puuid);
        case VT_VECTOR | VT_UI1: return listed(value.caub, decimal);
        case VT_VECTOR | VT_I4: return listed(value.cal, decimal);
        case VT_VECTOR | VT_UI4: return listed(value.caul, decimal);
        case VT_VECTOR | VT_UI8:
            return listed(value.cauh, [](auto each) { return to_string(each.QuadPart); });
        case VT_VECTOR | VT_CLSID: return listed(value.cauuid, guid_text);
        case VT_VECTOR | VT_LPWSTR: return listed(value.calpwstr, narrowed);
        case VT_VECTOR | VT_VARIANT: return listed(value.capropvar, shown);
        case VT_BLOB: {
            if (value.blob.cbSize != sizeof(SEQUENCE_INFO)) return "a blob of another size";
            const auto& info = *reinterpret_cast<const SEQUENCE_INFO*>(value.blob.pBlobData);
            return to_string(info.SeqID) + " " + to_string(info.SeqNo) + " " + to_string(info.PrevNo);
        }
        default: return "type " + to_string(value.vt);
    }
}

Props::~Props() {
    for (const std::size_t index : wanted_) PropVariantClear(&values_[index]);
}

PROPVARIANT& Props::add(PROPID id, VARTYPE type) {
    ids_.push_back(id);
    statuses_.push_back(E_UNEXPECTED);
    PROPVARIANT& value = values_.emplace_back();
    value.vt = type;
    return value;
}

// Each buffer is an allocation of its own, so that AddressSanitizer sees an overrun.
void* Props::keep(const void* data, std::size_t size) {
    const auto* first = static_cast<const BYTE*>(data);
    return memory_.emplace_back(first, first + size).data();
}

Props& Props::number(PROPID id, VARTYPE type, std::uint64_t value) {
    add(id, type).uhVal.QuadPart = value;
    return *this;
}

Props& Props::text(PROPID id, const std::wstring& value) {
    add(id, VT_LPWSTR).pwszVal = static_cast<LPWSTR>(keep(value.c_str(), (value.size() + 1) * sizeof(WCHAR)));
    return *this;
}

Props& Props::bytes(PROPID id, const Bytes& value) {
    add(id, VT_VECTOR | VT_UI1).caub = {static_cast<ULONG>(value.size()),
                                        static_cast<UCHAR*>(keep(value.data(), value.size()))};
    return *this;
}

Props& Props::guid(PROPID id, const GUID& value) {
    add(id, VT_CLSID).puuid = static_cast<GUID*>(keep(&value, sizeof value));
    return *this;
}

Props& Props::want(std::initializer_list<PROPID> ids) {
    for (const PROPID id : ids) {
        wanted_.push_back(ids_.size());
        add(id, VT_NULL);
    }
    return *this;
}

Props& Props::buffer(PROPID id, DWORD capacity) {
    return text(id, std::wstring(capacity - 1, L'?')).number(id + 1, VT_UI4, capacity);
}

PROPVARIANT& Props::at(PROPID id) { return values_.at(std::ranges::find(ids_, id) - ids_.begin()); }

Opened::Opened(const std::string& name, DWORD access) {
    must(MQOpenQueue(wide(name).c_str(), access, MQ_DENY_NONE, &handle_));
}

HRESULT put_in(const std::string& name, MQMSGPROPS* properties, ITransaction* transaction) {
    return MQSendMessage(Opened{name, MQ_SEND_ACCESS}, properties, transaction);
}

HRESULT take(QUEUEHANDLE queue, MQMSGPROPS* properties, ITransaction* transaction) {
    return MQReceiveMessage(queue, 0, MQ_ACTION_RECEIVE, properties, nullptr, nullptr, nullptr, transaction);
}

HRESULT take(const std::string& name, MQMSGPROPS* properties) {
    return take(Opened{name, MQ_RECEIVE_ACCESS}, properties);
}

std::string label_at(QUEUEHANDLE queue, DWORD action, HANDLE cursor) {
    Props read;
    read.buffer(PROPID_M_LABEL, MQ_MAX_MSG_LABEL_LEN);
    return label_or_failure(MQReceiveMessage(queue, 0, action, read, nullptr, nullptr, cursor, nullptr),
                            read);
}

std::string label_by_id(QUEUEHANDLE queue, ULONGLONG id, DWORD action, ITransaction* transaction) {
    Props read;
    read.buffer(PROPID_M_LABEL, MQ_MAX_MSG_LABEL_LEN);
    return label_or_failure(
        MQReceiveMessageByLookupId(queue, id, action, read, nullptr, nullptr, transaction), read);
}

ULONGLONG first_lookup_id(QUEUEHANDLE queue) {
    Props read;
    read.want({PROPID_M_LOOKUPID});
    must(MQReceiveMessageByLookupId(queue, 0, MQ_LOOKUP_PEEK_FIRST, read, nullptr, nullptr, nullptr));
    return read.at(PROPID_M_LOOKUPID).uhVal.QuadPart;
}

Ptr<ITransaction> begin_in_c() {
    Ptr<ITransaction> transaction;
    must(MQBeginTransaction(&transaction));
    return transaction;
}

std::string make_list(const std::string& members) {
    WCHAR name[MQPORT_DL_FORMAT_NAME_LEN];
    DWORD length = MQPORT_DL_FORMAT_NAME_LEN;
    must(MQPortCreateDistributionList(wide(members).c_str(), name, &length));
    return narrowed(name);
}

}  // namespace capi
