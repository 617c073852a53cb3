// Property sets that own their buffers, and the steps that the C API's cases share.
#pragma once

#include <deque>
#include <map>

#include "conformance/lab.hpp"
// Last, because it makes MQ_SINGLE_MESSAGE a pointer.
#include <mq.h>
#include <mqport/distribution_list.h>

namespace capi {

using namespace conformance;

std::wstring wide(const std::string& ascii);
/// A value as "UI4 7", "text", "bytes 1 2", "[a, b]" and so on.
std::string shown(const PROPVARIANT& value);

/// Converts to a pointer to any of mq.h's property structures. Values that the library allocated are freed.
class Props {
public:
    Props() = default;
    Props(const Props&) = delete;
    Props& operator=(const Props&) = delete;
    ~Props();

    Props& number(PROPID id, VARTYPE type, std::uint64_t value);
    Props& text(PROPID id, const std::wstring& value);
    Props& text(PROPID id, const std::string& ascii) { return text(id, wide(ascii)); }
    Props& bytes(PROPID id, const Bytes& value);
    Props& guid(PROPID id, const GUID& value);
    /// VT_NULL, for the library to fill.
    Props& want(std::initializer_list<PROPID> ids);
    /// A text buffer of exactly `capacity`, and its _LEN, whose id is the next.
    Props& buffer(PROPID id, DWORD capacity);

    PROPVARIANT& at(PROPID id);
    std::string operator[](PROPID id) { return shown(at(id)); }
    [[nodiscard]] const std::vector<HRESULT>& statuses() const { return statuses_; }

    template <class Structure>
    operator Structure*() {
        auto& set = std::get<Structure>(sets_);
        set = {static_cast<DWORD>(ids_.size()), ids_.data(), values_.data(), statuses_.data()};
        return &set;
    }

private:
    PROPVARIANT& add(PROPID id, VARTYPE type);
    void* keep(const void* data, std::size_t size);

    std::vector<PROPID> ids_;
    std::vector<PROPVARIANT> values_;
    std::vector<HRESULT> statuses_;
    std::vector<std::size_t> wanted_;
    std::deque<Bytes> memory_;
    std::tuple<MQMSGPROPS, MQQUEUEPROPS, MQQMPROPS, MQPRIVATEPROPS, MQMGMTPROPS> sets_;
};

/// Closes its handle.
class Opened {
public:
    Opened(const std::string& name, DWORD access);
    Opened(const Opened&) = delete;
    Opened& operator=(const Opened&) = delete;
    ~Opened() { MQCloseQueue(handle_); }
    operator QUEUEHANDLE() const { return handle_; }

private:
    QUEUEHANDLE handle_ = nullptr;
};

HRESULT put_in(const std::string& name, MQMSGPROPS* properties, ITransaction* transaction = nullptr);
HRESULT take(QUEUEHANDLE queue, MQMSGPROPS* properties, ITransaction* transaction = nullptr);
HRESULT take(const std::string& name, MQMSGPROPS* properties);
/// The label that a read finds, or the name of its failure.
std::string label_at(QUEUEHANDLE queue, DWORD action, HANDLE cursor = nullptr);
std::string label_by_id(QUEUEHANDLE queue, ULONGLONG id, DWORD action, ITransaction* transaction = nullptr);
ULONGLONG first_lookup_id(QUEUEHANDLE queue);
Ptr<ITransaction> begin_in_c();
std::string make_list(const std::string& members);

}  // namespace capi
