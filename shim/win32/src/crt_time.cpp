// The checked forms of localtime and asctime, and _ftime.
#include <mqport/crt_time.h>
#include <sys/timeb.h>

#include "text.hpp"

namespace mqport::crt {
namespace {

/// False outside the years that Windows takes, 1970 to 3000.
bool split_seconds(tm& to, time_t seconds, bool local) {
    if (seconds < 0 || seconds > 32'535'215'999) return false;
    if (!local) return gmtime_r(&seconds, &to) != nullptr;
    // localtime_r need not notice that TZ has changed.
    tzset();
    return localtime_r(&seconds, &to) != nullptr;
}

}  // namespace
}  // namespace mqport::crt

errno_t mqport_split_time(tm* to, const time_t* seconds, int local) noexcept {
    using namespace mqport::crt;
    return errno_call(local ? "localtime_s" : "gmtime_s", [&] {
        require(to && seconds, "the time or the result is null");
        if (split_seconds(*to, *seconds, local != 0)) return 0;
        *to = {-1, -1, -1, -1, -1, -1, -1, -1, -1, 0, nullptr};
        return errno = EINVAL;
    });
}

errno_t mqport_time_text(mqport_time_form form, int wide, void* to, size_t size, const tm* parts,
                         const time_t* seconds) noexcept {
    using namespace mqport::crt;
    const char* const callers[] = {parts ? "asctime_s" : "ctime_s", "_strdate_s", "_strtime_s"};
    return errno_call(callers[form], [&] {
        give_text(wide, to, size, "");
        require(parts || seconds, "the time is null");
        tm shown = parts ? *parts : tm{};
        if (!parts && !split_seconds(shown, *seconds, true)) return errno = EINVAL;
        char text[32];
        if (form == MQPORT_ASCTIME) {
            require(shown.tm_mon >= 0 && shown.tm_mon < 12 && shown.tm_wday >= 0 && shown.tm_wday < 7 &&
                        asctime_r(&shown, text),
                    "the time is not valid");
            // Windows pads the day with a zero.
            if (text[8] == ' ') text[8] = '0';
        } else {
            strftime(text, sizeof text, form == MQPORT_STRDATE ? "%D" : "%T", &shown);
        }
        return give_text(wide, to, size, text);
    });
}

errno_t mqport_ftime(timeb* to) noexcept {
    using namespace mqport::crt;
    return errno_call("_ftime", [&] {
        require(to != nullptr, "the result is null");
        timespec now{};
        tm local{};
        clock_gettime(CLOCK_REALTIME, &now);
        split_seconds(local, now.tv_sec, true);
        *to = {now.tv_sec, static_cast<unsigned short>(now.tv_nsec / 1'000'000),
               static_cast<short>(timezone / 60), static_cast<short>(local.tm_isdst > 0)};
        return 0;
    });
}
