// For the Python package: events wait in a mailbox, so that no thread of the library enters the interpreter.
#include <ocidl.h>
#include <unistd.h>

#include <condition_variable>
#include <list>
#include <mutex>
#include <set>
#include <utility>

#include "engine/pending_read.hpp"
#include "results.hpp"

namespace mqport::com {

/// Clients hold these objects only to pass them back and release them.
struct IOpaque : IUnknown {};

}  // namespace mqport::com

MQPORT_DECLARE_UUID(mqport::com::IOpaque, 0x8c5e1f04, 0x27b9, 0x4a63, 0x95, 0xd2, 0x0e, 0x6b, 0x41, 0xa7,
                    0xc3, 0x58);

namespace mqport::com {
namespace {

class EventMailbox final : public Implements<IOpaque> {
public:
    void post(LONG tag, Variant event) {
        const std::lock_guard lock{mutex_};
        if (!open_tags_.contains(tag)) return;
        letters_.push_back({tag, std::move(event)});
        filled_.notify_all();
    }

    void open(LONG tag) {
        const std::lock_guard lock{mutex_};
        open_tags_.insert(tag);
    }

    /// Also drops the tag's events, since each keeps a queue open.
    void close(LONG tag) noexcept {
        std::list<Letter> dropped;  // Released after the lock.
        const std::lock_guard lock{mutex_};
        open_tags_.erase(tag);
        for (auto next = letters_.begin(); next != letters_.end();) {
            if (const auto letter = next++; letter->tag == tag)
                dropped.splice(dropped.end(), letters_, letter);
        }
    }

    Variant take_all(std::chrono::milliseconds patience) {
        engine::await_ready_reads();
        std::vector<Variant> events;
        std::unique_lock lock{mutex_};
        filled_.wait_for(lock, patience, [this] { return !letters_.empty(); });
        events.reserve(letters_.size());
        for (Letter& letter : letters_) events.push_back(std::move(letter.event));
        letters_.clear();
        lock.unlock();
        return variant_array(std::move(events));
    }

private:
    struct Letter {
        LONG tag = 0;
        Variant event;
    };

    std::mutex mutex_;
    std::condition_variable filled_;
    std::set<LONG> open_tags_;
    std::list<Letter> letters_;
};

class MailboxSink final : public Implements<_DMSMQEventEvents> {
public:
    MailboxSink(ComPtr<EventMailbox> mailbox, LONG tag) noexcept : mailbox_{std::move(mailbox)}, tag_{tag} {}

    STDMETHODIMP GetTypeInfoCount(UINT* count) noexcept override {
        return dispatch::get_type_info_count(count);
    }
    STDMETHODIMP GetTypeInfo(UINT, LCID, ITypeInfo** info) noexcept override {
        return dispatch::get_type_info(info);
    }
    STDMETHODIMP GetIDsOfNames(REFIID, LPOLESTR*, UINT, LCID, DISPID*) noexcept override { return E_NOTIMPL; }

    STDMETHODIMP Invoke(DISPID id, REFIID, LCID, WORD, DISPPARAMS* given, VARIANT*, EXCEPINFO*,
                        UINT*) noexcept override {
        return boundary([&] {
            std::vector<Variant> event{Variant{tag_}, Variant{id}};
            for (UINT i = given->cArgs; i > 0; --i) event.emplace_back(given->rgvarg[i - 1]);
            mailbox_->post(tag_, variant_array(std::move(event)));
        });
    }

private:
    const ComPtr<EventMailbox> mailbox_;
    const LONG tag_;
};

/// Keeps a sink connected until it is released.
class MailboxConnection final : public Implements<IOpaque> {
public:
    MailboxConnection(ComPtr<EventMailbox> mailbox, LONG tag) : mailbox_{std::move(mailbox)}, tag_{tag} {
        mailbox_->open(tag_);
    }

    ~MailboxConnection() override {
        // In a forked child, the locks may belong to threads that are gone.
        if (getpid() != process_) return;
        if (cookie_ != 0) point_->Unadvise(cookie_);
        mailbox_->close(tag_);
    }

    HRESULT connect(IConnectionPointContainer& source) {
        const HRESULT found = source.FindConnectionPoint(DIID__DMSMQEventEvents, point_.put());
        return FAILED(found) ? found
                             : point_->Advise(make<MailboxSink>(mailbox_, tag_)->identity(), &cookie_);
    }

private:
    const ComPtr<EventMailbox> mailbox_;
    const LONG tag_;
    const pid_t process_ = getpid();
    ComPtr<IConnectionPoint> point_;
    DWORD cookie_ = 0;
};

/// The reference also keeps a forked child from destroying a mailbox that a lost thread was waiting at.
ComPtr<EventMailbox> mailbox_argument(IUnknown* object) {
    auto mailbox = implementation_of<EventMailbox>(object);
    if (!mailbox) throw Failure{E_INVALIDARG, "That is no mailbox. Get one from mqport_mailbox_create."};
    return mailbox;
}

}  // namespace
}  // namespace mqport::com

extern "C" {

MQPORT_API HRESULT mqport_mailbox_create(IUnknown** mailbox) noexcept {
    using namespace mqport;
    return com::retval(mailbox, [] { return ComPtr<IUnknown>{make<com::EventMailbox>()->identity()}; });
}

/// Has the events of an MSMQEvent posted to a mailbox, until `connection` is released. Each needs its own
/// tag.
MQPORT_API HRESULT mqport_mailbox_connect(IUnknown* mailbox, IUnknown* source, LONG tag,
                                          IUnknown** connection) noexcept {
    using namespace mqport;
    return com::retval(connection, [&] {
        const auto made = make<com::MailboxConnection>(com::mailbox_argument(mailbox), tag);
        const auto container = ComPtr<IUnknown>{source}.as<IConnectionPointContainer>();
        if (const HRESULT result = container ? made->connect(*container) : E_NOINTERFACE; FAILED(result))
            throw com::Failure{result, "The object's events cannot be connected. Pass an MSMQEvent."};
        return ComPtr<IUnknown>{made->identity()};
    });
}

/// Waits for the notifications that are due, and then up to `milliseconds` for any event. Gives an array of
/// events, each an array of its tag, its DISPID and its arguments.
MQPORT_API HRESULT mqport_mailbox_take(IUnknown* mailbox, DWORD milliseconds, VARIANT* events) noexcept {
    using namespace mqport;
    return com::retval(events, [&] {
        return com::mailbox_argument(mailbox)->take_all(std::chrono::milliseconds{milliseconds});
    });
}

}  // extern "C"
