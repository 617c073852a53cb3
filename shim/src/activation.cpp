#include <objbase.h>

#include <algorithm>
#include <comkit/activation.hpp>
#include <comkit/implements.hpp>
#include <map>
#include <mutex>
#include <string>

#include "guard.hpp"
#include "scanner.hpp"

namespace mqport::shim {
namespace {

constexpr std::wstring_view version_suffix = L".1";

class BuiltinFactory final : public Implements<IClassFactory> {
public:
    explicit BuiltinFactory(const BuiltinClass& entry) : entry_{entry} {}

    STDMETHODIMP CreateInstance(IUnknown* outer, REFIID wanted, void** object) noexcept override {
        if (!object) return E_POINTER;
        *object = nullptr;
        return outer ? CLASS_E_NOAGGREGATION : entry_.create(wanted, object);
    }

    // The library is never unloaded, so there is nothing to lock.
    STDMETHODIMP LockServer(BOOL) noexcept override { return S_OK; }

private:
    BuiltinClass entry_;
};

// The class objects that the program has registered.
class ClassTable {
public:
    // Never destroyed, since the destructors of globals may create objects or revoke classes.
    static ClassTable& instance() {
        union Immortal {
            ClassTable table{};
            ~Immortal() {}
        };
        static Immortal storage;
        return storage.table;
    }

    DWORD add(REFCLSID clsid, DWORD context, const ComPtr<IUnknown>& factory) {
        const std::lock_guard lock{mutex_};
        if (find_locked(clsid, context)) throw Refusal{CO_E_OBJISREG};
        while (next_cookie_ == 0 || entries_.contains(next_cookie_)) ++next_cookie_;
        entries_.emplace(next_cookie_, Entry{clsid, context, factory});
        return next_cookie_++;
    }

    // Returns the factory so that its destructor runs outside the lock.
    ComPtr<IUnknown> remove(DWORD cookie) {
        const std::lock_guard lock{mutex_};
        const auto node = entries_.extract(cookie);
        return node ? node.mapped().factory : nullptr;
    }

    ComPtr<IUnknown> find(REFCLSID clsid, DWORD context) {
        const std::lock_guard lock{mutex_};
        return find_locked(clsid, context);
    }

private:
    struct Entry {
        CLSID clsid;
        DWORD context;
        ComPtr<IUnknown> factory;
    };

    IUnknown* find_locked(REFCLSID clsid, DWORD context) const {
        for (const auto& [cookie, entry] : entries_) {
            if (entry.clsid == clsid && (entry.context & context)) return entry.factory.get();
        }
        return nullptr;
    }

    std::mutex mutex_;
    std::map<DWORD, Entry> entries_;
    DWORD next_cookie_ = 0;
};

const BuiltinClass& builtin_class(REFCLSID clsid) {
    const auto classes = builtin_classes();
    const auto found = std::ranges::find(classes, clsid, &BuiltinClass::clsid);
    if (found == classes.end()) throw Refusal{REGDB_E_CLASSNOTREG};
    return *found;
}

}  // namespace
}  // namespace mqport::shim

HRESULT CoGetClassObject(REFCLSID clsid, DWORD context, LPVOID server, REFIID iid, LPVOID* object) noexcept {
    using namespace mqport::shim;
    if (!object) return E_INVALIDARG;
    *object = nullptr;
    if (server) return E_INVALIDARG;
    return guarded([&] {
        if (const auto registered = ClassTable::instance().find(clsid, context))
            return registered->QueryInterface(iid, object);
        if (!(context & CLSCTX_INPROC_SERVER)) return REGDB_E_CLASSNOTREG;
        return mqport::make<BuiltinFactory>(builtin_class(clsid))->QueryInterface(iid, object);
    });
}

HRESULT CoCreateInstance(REFCLSID clsid, IUnknown* outer, DWORD context, REFIID iid,
                         LPVOID* object) noexcept {
    using namespace mqport::shim;
    if (!object) return E_POINTER;
    *object = nullptr;
    return guarded([&] {
        mqport::ComPtr<IClassFactory> factory;
        const HRESULT result =
            CoGetClassObject(clsid, context, nullptr, IID_IClassFactory, factory.put_void());
        return FAILED(result) ? result : factory->CreateInstance(outer, iid, object);
    });
}

HRESULT CoRegisterClassObject(REFCLSID clsid, IUnknown* factory, DWORD context, DWORD flags,
                              DWORD* cookie) noexcept {
    using namespace mqport::shim;
    if (!cookie) return E_INVALIDARG;
    *cookie = 0;
    if (!factory || !(context & CLSCTX_ALL) || flags > REGCLS_MULTI_SEPARATE) return E_INVALIDARG;
    // A multiple-use local server also serves its own process.
    if ((context & CLSCTX_LOCAL_SERVER) && flags == REGCLS_MULTIPLEUSE) context |= CLSCTX_INPROC_SERVER;
    return guarded([&] { *cookie = ClassTable::instance().add(clsid, context, factory); });
}

HRESULT CoRevokeClassObject(DWORD cookie) noexcept {
    using namespace mqport::shim;
    return guarded([&] { return ClassTable::instance().remove(cookie) ? S_OK : CO_E_OBJNOTREG; });
}

HRESULT CLSIDFromProgID(LPCOLESTR progid, CLSID* clsid) noexcept {
    using namespace mqport::shim;
    if (!progid || !clsid) return E_INVALIDARG;
    *clsid = GUID_NULL;
    std::wstring_view name{progid};
    if (name.ends_with(version_suffix)) name.remove_suffix(version_suffix.size());
    for (const mqport::BuiltinClass& entry : mqport::builtin_classes()) {
        if (entry.progid && equal_in_any_case(name, entry.progid)) {
            *clsid = entry.clsid;
            return S_OK;
        }
    }
    return CO_E_CLASSSTRING;
}

HRESULT ProgIDFromCLSID(REFCLSID clsid, LPOLESTR* progid) noexcept {
    using namespace mqport::shim;
    if (!progid) return E_INVALIDARG;
    *progid = nullptr;
    return guarded([&] {
        const wchar_t* name = builtin_class(clsid).progid;
        if (!name) return REGDB_E_CLASSNOTREG;
        const std::wstring versioned = std::wstring{name}.append(version_suffix);
        *progid = static_cast<LPOLESTR>(CoTaskMemAlloc((versioned.size() + 1) * sizeof(OLECHAR)));
        if (!*progid) return E_OUTOFMEMORY;
        wmemcpy(*progid, versioned.c_str(), versioned.size() + 1);
        return S_OK;
    });
}
