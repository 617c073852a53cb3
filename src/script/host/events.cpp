#include "host/events.hpp"

#include <fmt/core.h>

#include <atomic>
#include <comkit/event_names.hpp>
#include <condition_variable>
#include <deque>
#include <mutex>

#include "admin/admin.hpp"
#include "runtime/automation.hpp"
#include "runtime/error.hpp"
#include "runtime/on_exit.hpp"

namespace mqport::script {

struct Events::Mailbox {
    struct Event {
        std::uint64_t connection = 0;
        DISPID id = 0;
        std::vector<Variant> last_to_first;
    };

    std::mutex mutex;
    std::condition_variable_any filled;
    std::deque<Event> events;
};

/// Written out, since the interface that it must answer for is known only at run time.
class Events::Sink final : public IDispatch {
public:
    Sink(const IID& source, std::shared_ptr<Mailbox> mailbox, std::uint64_t connection)
        : source_{source}, mailbox_{std::move(mailbox)}, connection_{connection} {}

    STDMETHODIMP QueryInterface(REFIID wanted, void** object) noexcept override {
        const bool is_offered = wanted == IID_IUnknown || wanted == IID_IDispatch || wanted == source_;
        *object = is_offered ? ComPtr<IDispatch>{this}.detach() : nullptr;
        return is_offered ? S_OK : E_NOINTERFACE;
    }
    STDMETHODIMP_(ULONG) AddRef() noexcept override { return ++references_; }
    STDMETHODIMP_(ULONG) Release() noexcept override {
        const ULONG left = --references_;
        if (left == 0) delete this;
        return left;
    }

    STDMETHODIMP GetTypeInfoCount(UINT*) noexcept override { return E_NOTIMPL; }
    STDMETHODIMP GetTypeInfo(UINT, LCID, ITypeInfo**) noexcept override { return E_NOTIMPL; }
    STDMETHODIMP GetIDsOfNames(REFIID, LPOLESTR*, UINT, LCID, DISPID*) noexcept override { return E_NOTIMPL; }

    STDMETHODIMP Invoke(DISPID id, REFIID, LCID, WORD, DISPPARAMS* given, VARIANT*, EXCEPINFO*,
                        UINT*) noexcept override try {
        Mailbox::Event event{connection_, id,
                             std::vector<Variant>(given->rgvarg, given->rgvarg + given->cArgs)};
        const std::lock_guard lock{mailbox_->mutex};
        mailbox_->events.push_back(std::move(event));
        mailbox_->filled.notify_all();
        return S_OK;
    } catch (...) {
        return E_OUTOFMEMORY;
    }

private:
    std::atomic<ULONG> references_ = 1;
    const IID source_;
    const std::shared_ptr<Mailbox> mailbox_;
    const std::uint64_t connection_;
};

Events::Events(std::stop_token stop) : stop_{std::move(stop)}, mailbox_{std::make_shared<Mailbox>()} {}

Events::~Events() {
    for (const auto& [number, connection] : connections_) connection.point->Unadvise(connection.cookie);
}

void Events::connect(const Value& object, const std::string& prefix, Frame* fields) {
    Connection connection{.point = nullptr,
                          .prefix = prefix,
                          .object = ComPtr<IUnknown>{object.object()}.as<IUnknown>(),
                          .fields = fields};
    if (const auto container = connection.object.as<IConnectionPointContainer>()) {
        ComPtr<IEnumConnectionPoints> points;
        check(container->EnumConnectionPoints(points.put()));
        check(points->Next(1, connection.point.put(), nullptr));
    }
    if (!connection.point.as<IEventNames>())
        fail(Fault::no_action, fmt::format("{} has no events. An MSMQEvent has.", describe(object)));
    IID source{};
    check(connection.point->GetConnectionInterface(&source));
    const auto sink = ComPtr<Sink>::adopt(new Sink{source, mailbox_, ++last_connection_});
    check(connection.point->Advise(sink.get(), &connection.cookie));
    connections_.emplace(last_connection_, std::move(connection));
}

void Events::disconnect(const Value& object, const std::optional<std::string>& prefix, const Frame* fields) {
    const auto identity = ComPtr<IUnknown>{object.object()}.as<IUnknown>();
    std::erase_if(connections_, [&](const auto& entry) {
        const Connection& each = entry.second;
        if (each.object != identity || (prefix && (*prefix != each.prefix || fields != each.fields)))
            return false;
        each.point->Unadvise(each.cookie);
        return true;
    });
}

bool Events::run_waiting() {
    std::unique_lock lock{mailbox_->mutex};
    const std::size_t count = mailbox_->events.size();
    for (std::size_t i = 0; i < count; ++i) {
        Mailbox::Event event = std::move(mailbox_->events.front());
        mailbox_->events.pop_front();
        lock.unlock();
        if (const auto found = connections_.find(event.connection); found != connections_.end()) {
            Bstr name;
            check(found->second.point.as<IEventNames>()->GetEventName(event.id, name.put()));
            Actuals given{std::vector<Value>(event.last_to_first.rbegin(), event.last_to_first.rend())};
            is_handling_ = true;
            const OnExit done{[this] { is_handling_ = false; }};
            handle(found->second.prefix + to_utf8(name.view()), std::move(given), found->second.fields);
        }
        // Releasing a queue closes it, which the library's thread may be waiting to report.
        event.last_to_first.clear();
        lock.lock();
    }
    return count != 0;
}

void Events::run_for(std::chrono::milliseconds duration) {
    const auto deadline = std::chrono::steady_clock::now() + duration;
    do {
        std::unique_lock lock{mailbox_->mutex};
        if (!mailbox_->filled.wait_until(lock, stop_, deadline,
                                         [&] { return !is_handling_ && !mailbox_->events.empty(); }))
            return;
        lock.unlock();
        run_waiting();
    } while (std::chrono::steady_clock::now() < deadline && !stop_.stop_requested());
}

void Events::catch_up(int most_rounds) {
    for (int round = 0; round < most_rounds && can_run(); ++round) {
        admin::await_due_events();
        if (!run_waiting()) return;
    }
}

}  // namespace mqport::script
