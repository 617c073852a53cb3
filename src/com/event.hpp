// MSMQEvent: [MC-MQAC] 3.16.
#pragma once

#include <ocidl.h>

#include <map>
#include <memory>

#include "guarded.hpp"

namespace mqport::com {

/// No sink is called or released under its lock, so a sink may do anything.
class Event final : public Implements<IMSMQEvent3, IMSMQPrivateEvent, IConnectionPointContainer>, Guarded {
public:
    STDMETHODIMP get_Properties(IDispatch** out) noexcept override { return no_properties(out); }

    STDMETHODIMP get_Hwnd(LONG* out) noexcept override;
    STDMETHODIMP FireArrivedEvent(IMSMQQueue* queue, LONG cursor) noexcept override;
    STDMETHODIMP FireArrivedErrorEvent(IMSMQQueue* queue, HRESULT status, LONG cursor) noexcept override;

    STDMETHODIMP EnumConnectionPoints(IEnumConnectionPoints** out) noexcept override;
    STDMETHODIMP FindConnectionPoint(REFIID events, IConnectionPoint** out) noexcept override;

private:
    class Point;
    /// Shared, so that copying one does not run the sink's AddRef.
    using Sink = std::shared_ptr<const ComPtr<_DMSMQEventEvents>>;
    using Sinks = std::map<DWORD, Sink>;

    DWORD connect(const Sink& sink);
    /// Null if the cookie is unknown.
    Sink disconnect(DWORD cookie);
    Sinks sinks();
    /// Allocates nothing, so that a shortage of memory loses no event.
    void fire(DISPID id, std::span<Variant> last_to_first);

    Sinks sinks_;
    DWORD last_cookie_ = 0;
};

}  // namespace mqport::com
