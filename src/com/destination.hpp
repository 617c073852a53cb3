// MSMQDestination: [MC-MQAC] 3.12.
#pragma once

#include "guarded.hpp"
#include "interop/computer.hpp"
#include "open_queue.hpp"

namespace mqport::com {

class Destination final : public Implements<IMSMQDestination, IMSMQPrivateDestination>, Guarded {
public:
    explicit Destination(interop::Computer computer, engine::Text format_name = {}) noexcept
        : computer_{std::move(computer)}, format_name_{std::move(format_name)} {}

    /// Throws if the destination has no name.
    engine::Text required_format_name();
    /// Opens the destination if need be. If `send` throws, one that was closed stays closed.
    void send_through(engine::FunctionRef<void(engine::Handle&)> send);

    STDMETHODIMP Open() noexcept override;
    STDMETHODIMP Close() noexcept override;
    STDMETHODIMP get_IsOpen(VARIANT_BOOL* out) noexcept override;
    STDMETHODIMP get_PathName(BSTR* out) noexcept override;
    STDMETHODIMP put_PathName(BSTR value) noexcept override;
    STDMETHODIMP get_FormatName(BSTR* out) noexcept override;
    STDMETHODIMP put_FormatName(BSTR value) noexcept override;
    STDMETHODIMP get_Handle(VARIANT* out) noexcept override;
    STDMETHODIMP put_Handle(VARIANT value) noexcept override;

    STDMETHODIMP get_ADsPath(BSTR* out) noexcept override;
    STDMETHODIMP put_ADsPath(BSTR) noexcept override { return boundary(refuse_ads_path); }
    STDMETHODIMP get_IADs(IDispatch** out) noexcept override;
    STDMETHODIMP putref_IADs(IDispatch*) noexcept override { return not_implemented("IADs"); }
    STDMETHODIMP get_Destinations(IDispatch** out) noexcept override;
    STDMETHODIMP putref_Destinations(IDispatch*) noexcept override { return not_implemented("Destinations"); }
    STDMETHODIMP get_Properties(IDispatch** out) noexcept override { return no_properties(out); }

private:
    [[nodiscard]] bool is_open() const noexcept { return open_ && open_->is_open(); }
    [[nodiscard]] std::shared_ptr<OpenQueue> open(const engine::Text& format_name) const;
    void rename(engine::Text path_name, engine::Text format_name);

    const interop::Computer computer_;
    engine::Text path_name_;
    engine::Text format_name_;
    std::shared_ptr<OpenQueue> open_;
};

}  // namespace mqport::com
