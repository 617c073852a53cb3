#include <oleauto.h>
#include <pthread.h>

#include <comkit/implements.hpp>
#include <mutex>
#include <optional>

#include "guard.hpp"

namespace mqport::shim {
namespace {

class ErrorInfo final : public Implements<IErrorInfo, ICreateErrorInfo> {
public:
    STDMETHODIMP GetGUID(GUID* guid) noexcept override { return read(guid_, guid); }
    STDMETHODIMP GetSource(BSTR* source) noexcept override { return read(source_, source); }
    STDMETHODIMP GetDescription(BSTR* description) noexcept override {
        return read(description_, description);
    }
    STDMETHODIMP GetHelpFile(BSTR* file) noexcept override { return read(help_file_, file); }
    STDMETHODIMP GetHelpContext(DWORD* context) noexcept override { return read(help_context_, context); }

    STDMETHODIMP SetGUID(REFGUID guid) noexcept override { return write(guid_, guid); }
    STDMETHODIMP SetSource(LPOLESTR source) noexcept override { return write(source_, source); }
    STDMETHODIMP SetDescription(LPOLESTR description) noexcept override {
        return write(description_, description);
    }
    STDMETHODIMP SetHelpFile(LPOLESTR file) noexcept override { return write(help_file_, file); }
    STDMETHODIMP SetHelpContext(DWORD context) noexcept override { return write(help_context_, context); }

private:
    template <class Field, class Out>
    HRESULT read(const Field& field, Out* out) noexcept {
        if (!out) return E_INVALIDARG;
        *out = {};
        return guarded([&] {
            const std::lock_guard lock{mutex_};
            if constexpr (std::is_same_v<Field, Bstr>) {
                *out = Bstr{field}.detach();
            } else {
                *out = field;
            }
        });
    }

    template <class Field, class Value>
    HRESULT write(Field& field, const Value& value) noexcept {
        return guarded([&] {
            const std::lock_guard lock{mutex_};
            field = Field{value};
        });
    }

    std::mutex mutex_;
    GUID guid_{};
    Bstr source_;
    Bstr description_;
    Bstr help_file_;
    DWORD help_context_ = 0;
};

// Not a thread_local: the destructors of globals and of other thread_locals make COM calls after it would be
// gone.
std::optional<pthread_key_t> error_slot() {
    static const auto slot = []() -> std::optional<pthread_key_t> {
        pthread_key_t key{};
        if (pthread_key_create(&key, [](void* info) { static_cast<IErrorInfo*>(info)->Release(); }) != 0)
            return std::nullopt;
        return key;
    }();
    return slot;
}

// Swaps `info` with the thread's.
HRESULT exchange_error_info(ComPtr<IErrorInfo>& info) {
    const auto slot = error_slot();
    if (!slot) return E_OUTOFMEMORY;
    auto* previous = static_cast<IErrorInfo*>(pthread_getspecific(*slot));
    if (pthread_setspecific(*slot, info.get()) != 0) return E_OUTOFMEMORY;
    static_cast<void>(info.detach());
    info.attach(previous);
    return S_OK;
}

}  // namespace
}  // namespace mqport::shim

HRESULT CreateErrorInfo(ICreateErrorInfo** info) noexcept {
    using namespace mqport::shim;
    if (!info) return E_INVALIDARG;
    *info = nullptr;
    return guarded([&] { *info = mqport::make<ErrorInfo>().detach(); });
}

HRESULT SetErrorInfo(ULONG reserved, IErrorInfo* info) noexcept {
    if (reserved != 0) return E_INVALIDARG;
    mqport::ComPtr<IErrorInfo> held{info};
    return mqport::shim::exchange_error_info(held);
}

HRESULT GetErrorInfo(ULONG reserved, IErrorInfo** info) noexcept {
    if (!info) return E_INVALIDARG;
    *info = nullptr;
    if (reserved != 0) return E_INVALIDARG;
    mqport::ComPtr<IErrorInfo> taken;
    mqport::shim::exchange_error_info(taken);
    *info = taken.detach();
    return *info ? S_OK : S_FALSE;
}
