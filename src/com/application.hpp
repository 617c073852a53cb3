// MSMQApplication: [MC-MQAC] 3.2.
#pragma once

#include "guarded.hpp"
#include "interop/computer.hpp"

namespace mqport::com {

class Application final : public Implements<IMSMQApplication3>, Guarded {
public:
    explicit Application(interop::Computer computer) noexcept : computer_{std::move(computer)} {}

    STDMETHODIMP MachineIdOfMachineName(BSTR name, BSTR* out) noexcept override;
    STDMETHODIMP MachineNameOfMachineId(BSTR id, BSTR* out) noexcept override;
    STDMETHODIMP RegisterCertificate(VARIANT* flags, VARIANT* certificate) noexcept override;
    STDMETHODIMP get_MSMQVersionMajor(SHORT* out) noexcept override;
    STDMETHODIMP get_MSMQVersionMinor(SHORT* out) noexcept override;
    STDMETHODIMP get_MSMQVersionBuild(SHORT* out) noexcept override;
    STDMETHODIMP get_IsDsEnabled(VARIANT_BOOL* out) noexcept override;
    STDMETHODIMP get_ActiveQueues(VARIANT* out) noexcept override;
    STDMETHODIMP get_PrivateQueues(VARIANT* out) noexcept override;
    STDMETHODIMP get_DirectoryServiceServer(BSTR* out) noexcept override;
    STDMETHODIMP get_IsConnected(VARIANT_BOOL* out) noexcept override;
    STDMETHODIMP get_BytesInAllQueues(VARIANT* out) noexcept override;
    STDMETHODIMP get_Machine(BSTR* out) noexcept override;
    STDMETHODIMP put_Machine(BSTR value) noexcept override;
    STDMETHODIMP Connect() noexcept override;
    STDMETHODIMP Disconnect() noexcept override;
    STDMETHODIMP Tidy() noexcept override;
    STDMETHODIMP get_Properties(IDispatch** out) noexcept override { return no_properties(out); }

private:
    // The caller of these holds the lock.
    [[nodiscard]] std::shared_ptr<engine::Engine> queue_manager() const {
        return computer_.engine_named(machine_);
    }
    void require_no_machine(const char* property) const;

    const interop::Computer computer_;
    /// Empty for the object's own computer.
    engine::Text machine_;
};

}  // namespace mqport::com
