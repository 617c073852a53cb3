// Environment variables, and the wide forms of system, setlocale and perror.
#include <mqport/crt_console.h>
#include <mqport/crt_environment.h>
#include <unistd.h>

#include <clocale>

#include "win32_support.hpp"

namespace mqport::crt {
namespace {

const char* variable_named(int wide, const void* name) {
    require(name != nullptr, "the name is null");
    return std::getenv(win32::variable_spelling(utf8_of(wide, name)).c_str());
}

}  // namespace
}  // namespace mqport::crt

errno_t mqport_get_variable(size_t* needed, int wide, void* to, size_t size, const void* name) noexcept {
    using namespace mqport::crt;
    return errno_call("getenv_s", [&] {
        require(needed && (to || size == 0), "there is no buffer");
        const char* value = variable_named(wide, name);
        *needed = value ? size_for(wide, value) : 0;
        if (size == 0) return 0;
        give_text(wide, to, size, value && *needed <= size ? value : "");
        return *needed <= size ? 0 : ERANGE;
    });
}

errno_t mqport_copy_variable(int wide, void* to, size_t* size, const void* name) noexcept {
    using namespace mqport::crt;
    return errno_call("_dupenv_s", [&] {
        require(to != nullptr, "there is no buffer");
        const char* value = variable_named(wide, name);
        if (size) *size = value ? size_for(wide, value) : 0;
        void* const copy = value ? allocate_text(wide, value, 0) : nullptr;
        memcpy(to, &copy, sizeof copy);
        return 0;
    });
}

errno_t mqport_set_variable(int wide, const void* name, const void* value) noexcept {
    using namespace mqport::crt;
    return errno_call("_putenv", [&] {
        require(name != nullptr, "the name or the value is null");
        std::string key = utf8_of(wide, name);
        std::string text = utf8_of(wide, value);
        if (!value) {
            const std::size_t equals = key.find('=');
            if (equals == key.npos) return errno = EINVAL;
            text = key.substr(equals + 1);
            key.resize(equals);
        }
        return text.empty() ? unsetenv(key.c_str()) : setenv(key.c_str(), text.c_str(), 1);
    });
}

errno_t mqport_error_text(int wide, void* to, size_t size, int error) noexcept {
    using namespace mqport::crt;
    return errno_call("strerror_s", [&] {
        give_text(wide, to, size, strerror(error), true);
        return 0;
    });
}

wchar_t* mqport_wgetenv(const wchar_t* name) noexcept {
    wchar_t* value = nullptr;
    mqport::crt::crt_call("_wgetenv", [&] {
        value = mqport_keep_wide(mqport::crt::variable_named(1, name), 1);
        return 0;
    });
    return value;
}

wchar_t* mqport_wsetlocale(int category, const wchar_t* name) noexcept {
    using namespace mqport::crt;
    wchar_t* chosen = nullptr;
    crt_call("_wsetlocale", [&] {
        chosen = mqport_keep_wide(std::setlocale(category, name ? utf8_of(1, name).c_str() : nullptr), 1);
        return 0;
    });
    return chosen;
}

int mqport_wsystem(const wchar_t* command) noexcept {
    using namespace mqport::crt;
    return crt_call("_wsystem",
                    [&] { return mqport_system(command ? utf8_of(1, command).c_str() : nullptr); });
}

void mqport_wperror(const wchar_t* prefix) noexcept {
    mqport::crt::crt_call("_wperror", [&] {
        perror(mqport::crt::utf8_of(1, prefix).c_str());
        return 0;
    });
}
