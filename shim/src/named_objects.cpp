// The names of events, mutexes and semaphores, which hold within one process.
#include <map>
#include <string>

#include "kernel.hpp"
#include "platform/fork.hpp"

namespace mqport::shim {
namespace {

struct Names {
    /// Recursive, because an object that fails to be registered is destroyed under it.
    std::recursive_mutex mutex;
    std::map<std::wstring, std::weak_ptr<Waitable>> objects;
};

constinit platform::PerProcess<Names> process_names;

/// Owns an object, and frees its name along with it.
struct Named {
    ~Named() {
        const std::lock_guard lock{names.mutex};
        const auto found = names.objects.find(name);
        if (found != names.objects.end() && found->second.expired()) names.objects.erase(found);
    }

    Names& names;
    std::wstring name;
    std::shared_ptr<Waitable> object;
};

}  // namespace

HANDLE open_named(const std::wstring& name, const std::type_info& type,
                  const std::function<std::shared_ptr<Waitable>()>& make) {
    Names& names = process_names.get();
    const std::lock_guard lock{names.mutex};
    const auto found = names.objects.find(name);
    std::shared_ptr<Waitable> object = found == names.objects.end() ? nullptr : found->second.lock();
    const DWORD outcome = object && make ? ERROR_ALREADY_EXISTS : ERROR_SUCCESS;
    if (const Waitable* existing = object.get()) {
        if (typeid(*existing) != type) throw Win32Error{ERROR_INVALID_HANDLE};
    } else if (!make) {
        return nullptr;
    } else if (name.empty()) {
        object = make();
    } else {
        const std::shared_ptr<Named> named{new Named{names, name, make()}};
        object = {named, named->object.get()};
        names.objects[name] = object;
    }
    HANDLE handle = handle_of(HandleTable::instance().add(std::move(object)));
    SetLastError(outcome);
    return handle;
}

}  // namespace mqport::shim
