#include "event.hpp"

#include <fmt/core.h>

#include <comkit/event_names.hpp>

#include "enumerator.hpp"
#include "interop/guid.hpp"

namespace mqport::com {
namespace {

using Events = InterfaceTraits<_DMSMQEventEvents>;

/// [MC-MQAC] 3.16.4.5 gives E_POINTER where the other objects give E_INVALIDARG.
template <class Out, std::invocable Body>
HRESULT retval_or_e_pointer(Out* out, Body&& body) noexcept {
    return boundary([&] {
        if (!out) refuse_null_result(E_POINTER);
        *out = Out{};
        *out = body();
    });
}

struct Connection {
    ComPtr<IUnknown> sink;
    DWORD cookie = 0;

    CONNECTDATA detach() noexcept { return {sink.detach(), cookie}; }
};

/// The queue's IDispatch proper, so that a handler finds the members of the newest version.
Variant queue_argument(IMSMQQueue* queue) {
    const auto dispatch = ComPtr<IMSMQQueue>{queue}.as<IDispatch>();
    if (!dispatch) throw Failure{E_INVALIDARG, "The queue of an event is null. Pass an MSMQQueue."};
    return Variant{dispatch.get()};
}

}  // namespace

/// An object of its own, as COM requires, which keeps its event alive.
class Event::Point final : public Implements<IConnectionPoint, IEventNames> {
public:
    explicit Point(ComPtr<Event> event) noexcept : event_{std::move(event)} {}

    STDMETHODIMP GetConnectionInterface(IID* out) noexcept override {
        return retval_or_e_pointer(out, [] { return DIID__DMSMQEventEvents; });
    }

    STDMETHODIMP GetConnectionPointContainer(IConnectionPointContainer** out) noexcept override {
        return retval_or_e_pointer(out, [&] { return ComPtr<Event>{event_}.detach(); });
    }

    STDMETHODIMP Advise(IUnknown* sink, DWORD* cookie) noexcept override {
        return retval_or_e_pointer(cookie, [&] {
            if (!sink) throw Failure{E_POINTER, "The sink is null. Pass the object that handles the events."};
            auto events = ComPtr<IUnknown>{sink}.as<_DMSMQEventEvents>();
            if (!events) {
                throw Failure{CONNECT_E_CANNOTCONNECT,
                              "The sink does not offer _DMSMQEventEvents. Have its QueryInterface give its "
                              "IDispatch for DIID__DMSMQEventEvents."};
            }
            return event_->connect(std::make_shared<Sink::element_type>(std::move(events)));
        });
    }

    STDMETHODIMP Unadvise(DWORD cookie) noexcept override {
        return boundary([&] {
            if (event_->disconnect(cookie)) return;
            throw Failure{CONNECT_E_NOCONNECTION,
                          fmt::format("No sink has the cookie {}. Pass one that Advise gave, once.", cookie)};
        });
    }

    STDMETHODIMP EnumConnections(IEnumConnections** out) noexcept override {
        return retval_or_e_pointer(out, [&] {
            std::vector<Connection> connections;
            for (const auto& [cookie, sink] : event_->sinks()) connections.push_back({*sink, cookie});
            return enumerate<IEnumConnections>(std::move(connections)).detach();
        });
    }

    STDMETHODIMP GetEventName(DISPID id, BSTR* out) noexcept override {
        return retval(out, [&] {
            for (const auto& [known, name] : Events::names) {
                if (known == id) return engine::from_utf8(name);
            }
            throw Failure{DISP_E_MEMBERNOTFOUND, fmt::format("MSMQEvent has no event with DISPID {}.", id)};
        });
    }

private:
    const ComPtr<Event> event_;
};

DWORD Event::connect(const Sink& sink) {
    const std::lock_guard lock{mutex_};
    // Cookies ascend and are never reused, which fire() relies on.
    if (last_cookie_ == UINT32_MAX) {
        throw Failure{CONNECT_E_ADVISELIMIT, "This MSMQEvent has used up its cookies. Create another."};
    }
    sinks_.emplace(++last_cookie_, sink);
    return last_cookie_;
}

Event::Sink Event::disconnect(DWORD cookie) {
    const std::lock_guard lock{mutex_};
    const auto node = sinks_.extract(cookie);
    return node ? node.mapped() : nullptr;
}

Event::Sinks Event::sinks() {
    const std::lock_guard lock{mutex_};
    return sinks_;
}

void Event::fire(DISPID id, std::span<Variant> last_to_first) {
    const ComPtr<Event> kept_alive{this};
    std::unique_lock lock{mutex_};
    // A sink that a handler connects waits for the next event; one that it disconnects misses this one.
    const DWORD newest = last_cookie_;
    for (auto next = sinks_.begin(); next != sinks_.end() && next->first <= newest;) {
        auto [cookie, sink] = Sinks::value_type{*next};
        lock.unlock();
        DISPPARAMS arguments{last_to_first.data(), nullptr, static_cast<UINT>(last_to_first.size()), 0};
        Variant ignored;
        try {
            (*sink)->Invoke(id, IID_NULL, LOCALE_USER_DEFAULT, DISPATCH_METHOD, &arguments, &ignored, nullptr,
                            nullptr);
        } catch (...) {
            // Events have no result, and one sink's failure is no reason to pass over the others.
        }
        ignored.reset();
        sink.reset();
        lock.lock();
        next = sinks_.upper_bound(cookie);
    }
}

HRESULT Event::get_Hwnd(LONG* out) noexcept {
    // [MC-MQAC] 3.16.4.3.1: clients must ignore it.
    return retval(out, [] { return 0; });
}

HRESULT Event::FireArrivedEvent(IMSMQQueue* queue, LONG cursor) noexcept {
    return boundary([&] {
        Variant arguments[] = {Variant{cursor}, queue_argument(queue)};
        fire(Events::Arrived, arguments);
    });
}

HRESULT Event::FireArrivedErrorEvent(IMSMQQueue* queue, HRESULT status, LONG cursor) noexcept {
    return boundary([&] {
        Variant arguments[] = {Variant{cursor}, Variant{status}, queue_argument(queue)};
        fire(Events::ArrivedError, arguments);
    });
}

HRESULT Event::EnumConnectionPoints(IEnumConnectionPoints** out) noexcept {
    return retval_or_e_pointer(out, [&] {
        const ComPtr<IConnectionPoint> point = make<Point>(this);
        return enumerate<IEnumConnectionPoints>(std::vector{point}).detach();
    });
}

HRESULT Event::FindConnectionPoint(REFIID events, IConnectionPoint** out) noexcept {
    return retval_or_e_pointer(out, [&] {
        if (events != DIID__DMSMQEventEvents) {
            throw Failure{CONNECT_E_NOCONNECTION,
                          fmt::format("MSMQEvent has no connection point {}. Ask for DIID__DMSMQEventEvents.",
                                      interop::braced_utf8(events))};
        }
        return make<Point>(this).detach();
    });
}

}  // namespace mqport::com
