// Modules. The DLLs that libmqport stands in for are always loaded, and there are no others.
#include <dlfcn.h>

#include <filesystem>

#include "win32_support.hpp"

namespace mqport::win32 {
namespace {

/// A module's handle is the address of its entry.
constexpr std::wstring_view module_names[] = {L"",         L"MQUTIL", L"MQRT",    L"MQOA",
                                              L"KERNEL32", L"OLE32",  L"OLEAUT32"};
constexpr const std::wstring_view* program_module = &module_names[0];

bool is_program(HMODULE module) { return !module || static_cast<void*>(module) == program_module; }

Dl_info library_of(HMODULE module) {
    Dl_info library{};
    const bool is_known = std::ranges::any_of(
        module_names, [&](const auto& name) { return &name == static_cast<void*>(module); });
    check(is_known && dladdr(program_module, &library) != 0, ERROR_MOD_NOT_FOUND);
    return library;
}

}  // namespace

bool has_msmq_messages(const void* module) { return module == &module_names[1]; }

}  // namespace mqport::win32

HMODULE mqport_module(size_t width, LPCVOID name) noexcept {
    using namespace mqport::win32;
    return win32_call(HMODULE{}, [&] {
        std::wstring stem = folded(Text{width}.read(name));
        stem.erase(0, stem.find_last_of(L"\\/") + 1);
        if (stem.ends_with(L".DLL")) stem.resize(stem.size() - 4);
        const auto* const found = std::ranges::find(module_names, stem);
        check(found != std::end(module_names) && (!name || found != program_module), ERROR_MOD_NOT_FOUND);
        return reinterpret_cast<HMODULE>(const_cast<std::wstring_view*>(found));
    });
}

FARPROC mqport_module_function(HMODULE module, LPCSTR name) noexcept {
    using namespace mqport::win32;
    return win32_call(FARPROC{}, [&] {
        // A small number in place of the name is an ordinal.
        check(!is_program(module) && reinterpret_cast<ULONG_PTR>(name) > 0xFFFF, ERROR_PROC_NOT_FOUND);
        const Dl_info library = library_of(module);
        void* const handle = dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
        if (!handle) fail(ERROR_MOD_NOT_FOUND);
        void* const function = dlsym(handle, name);
        dlclose(handle);
        // dlsym also searches the libraries that this one uses.
        Dl_info owner{};
        check(function && dladdr(function, &owner) != 0 && owner.dli_fbase == library.dli_fbase,
              ERROR_PROC_NOT_FOUND);
        return reinterpret_cast<FARPROC>(function);
    });
}

DWORD mqport_module_file(size_t width, HMODULE module, LPVOID buffer, DWORD size) noexcept {
    using namespace mqport::win32;
    return win32_call(DWORD{0}, [&] {
        std::error_code error;
        std::string path = std::filesystem::canonical(
            is_program(module) ? "/proc/self/exe" : library_of(module).dli_fname, error);
        check(!error, ERROR_FILE_NOT_FOUND);
        // Callers find the folder by searching for the last backslash, and seldom check that there is one.
        std::ranges::replace(path, '/', '\\');
        const DWORD length = Text{width}.cut(path, buffer, size);
        const bool fits = Text{width}.length(path) < size;
        SetLastError(fits ? ERROR_SUCCESS : ERROR_INSUFFICIENT_BUFFER);
        return fits ? length : size;
    });
}
