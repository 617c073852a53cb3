// Clocks, time zones, and dates as text.
#include <chrono>
#include <ctime>

#include "win32_support.hpp"

namespace mqport::win32 {
namespace {

namespace chrono = std::chrono;
using Ticks = chrono::duration<LONGLONG, std::ratio<1, MQPORT_TICKS_PER_SECOND>>;
constexpr chrono::sys_days first_day{chrono::year{1601} / 1 / 1};
constexpr Ticks unix_epoch = chrono::sys_days{} - first_day;

SYSTEMTIME split(Ticks ticks) {
    check(ticks.count() >= 0);
    const chrono::sys_days day = first_day + chrono::floor<chrono::days>(ticks);
    const chrono::year_month_day date{day};
    const chrono::hh_mm_ss time{chrono::floor<chrono::milliseconds>(ticks % chrono::days{1})};
    const auto word = [](auto number) { return static_cast<WORD>(number); };
    return {
        word(int{date.year()}),       word(unsigned{date.month()}),   word(chrono::weekday{day}.c_encoding()),
        word(unsigned{date.day()}),   word(time.hours().count()),     word(time.minutes().count()),
        word(time.seconds().count()), word(time.subseconds().count())};
}

Ticks time_of_day(const SYSTEMTIME& time) {
    check(time.wHour < 24 && time.wMinute < 60 && time.wSecond < 60 && time.wMilliseconds < 1000);
    return chrono::hours{time.wHour} + chrono::minutes{time.wMinute} + chrono::seconds{time.wSecond} +
           chrono::milliseconds{time.wMilliseconds};
}

Ticks start_of_day(const SYSTEMTIME& time) {
    const auto date = chrono::year{time.wYear} / time.wMonth / time.wDay;
    check(time.wYear >= 1601 && time.wYear <= 30827 && time.wMonth <= 12 && time.wDay <= 31 && date.ok());
    return chrono::sys_days{date} - first_day;
}

Ticks joined(const SYSTEMTIME& time) { return start_of_day(time) + time_of_day(time); }

std::tm local_at(Ticks utc) {
    const std::time_t seconds = chrono::floor<chrono::seconds>(utc - unix_epoch).count();
    std::tm local{};
    localtime_r(&seconds, &local);
    return local;
}

Ticks ahead_at(Ticks utc) { return chrono::seconds{local_at(utc).tm_gmtoff}; }

/// A rule names a weekday and its place in the month, where 5 is the last; or, with a year, a date.
Ticks change_in(WORD year, const SYSTEMTIME& rule) {
    if (rule.wYear != 0) return joined(rule);
    check(rule.wMonth <= 12 && rule.wDay >= 1 && rule.wDay <= 5 && rule.wDayOfWeek < 7 && year <= 30827);
    const auto month = chrono::year{year} / rule.wMonth;
    const chrono::weekday weekday{rule.wDayOfWeek};
    const auto day = rule.wDay == 5 ? chrono::sys_days{month / weekday[chrono::last]}
                                    : chrono::sys_days{month / weekday[rule.wDay]};
    return day - first_day + time_of_day(rule);
}

Ticks ahead_in(const TIME_ZONE_INFORMATION* zone, Ticks utc) {
    if (!zone) return ahead_at(utc);
    if (zone->StandardDate.wMonth == 0 || zone->DaylightDate.wMonth == 0) return -chrono::minutes{zone->Bias};
    const Ticks standard = -chrono::minutes{zone->Bias} - chrono::minutes{zone->StandardBias};
    const Ticks daylight = -chrono::minutes{zone->Bias} - chrono::minutes{zone->DaylightBias};
    const WORD year = split(utc + standard).wYear;
    const Ticks begins = change_in(year, zone->DaylightDate) - standard;
    const Ticks ends = change_in(year, zone->StandardDate) - daylight;
    const bool is_daylight = begins < ends ? utc >= begins && utc < ends : utc >= begins || utc < ends;
    return is_daylight ? daylight : standard;
}

/// The rule for the change of offset that comes within a day after `from`.
SYSTEMTIME rule_after(Ticks from) {
    const Ticks before = ahead_at(from);
    while (ahead_at(from) == before) from += chrono::minutes{1};
    SYSTEMTIME rule = split(from + before);
    const bool is_last = split(from + before + chrono::weeks{1}).wMonth != rule.wMonth;
    rule.wDay = static_cast<WORD>(is_last ? 5 : (rule.wDay + 6) / 7);
    rule.wYear = 0;
    return rule;
}

/// The C library does not give its rules, so this looks for the changes in the coming year.
DWORD describe_zone(TIME_ZONE_INFORMATION& zone) {
    const Ticks now{mqport_ticks_now()};
    const Ticks today = chrono::floor<chrono::days>(now);
    std::tm standard = local_at(now);
    std::tm daylight = standard;
    zone = {};
    for (Ticks day = today; day < today + chrono::days{371}; day += chrono::days{1}) {
        const std::tm next = local_at(day + chrono::days{1});
        const Ticks change = chrono::seconds{next.tm_gmtoff} - ahead_at(day);
        if (change == Ticks{}) continue;
        (change > Ticks{} ? daylight : standard) = next;
        (change > Ticks{} ? zone.DaylightDate : zone.StandardDate) = rule_after(day);
    }
    const bool changes = zone.DaylightDate.wMonth != 0 && zone.StandardDate.wMonth != 0;
    if (!changes) {
        zone = {};
        standard = daylight = local_at(now);
    }
    zone.Bias = static_cast<LONG>(-standard.tm_gmtoff / 60);
    zone.DaylightBias = static_cast<LONG>((standard.tm_gmtoff - daylight.tm_gmtoff) / 60);
    Text{sizeof(WCHAR)}.cut(standard.tm_zone, zone.StandardName, std::size(zone.StandardName));
    Text{sizeof(WCHAR)}.cut(daylight.tm_zone, zone.DaylightName, std::size(zone.DaylightName));
    if (!changes) return TIME_ZONE_ID_UNKNOWN;
    return local_at(now).tm_gmtoff == daylight.tm_gmtoff ? TIME_ZONE_ID_DAYLIGHT : TIME_ZONE_ID_STANDARD;
}

std::string padded(int number, std::size_t letters) {
    return (letters > 1 && number < 10 ? "0" : "") + std::to_string(number);
}

std::string date_field(char letter, std::size_t count, const SYSTEMTIME& date) {
    static constexpr const char* days[] = {"Sunday",   "Monday", "Tuesday", "Wednesday",
                                           "Thursday", "Friday", "Saturday"};
    static constexpr const char* months[] = {"January",   "February", "March",    "April",
                                             "May",       "June",     "July",     "August",
                                             "September", "October",  "November", "December"};
    const auto name = [&](const std::string& whole) { return count == 3 ? whole.substr(0, 3) : whole; };
    if (letter == 'd') return count < 3 ? padded(date.wDay, count) : name(days[date.wDayOfWeek]);
    if (letter == 'M') return count < 3 ? padded(date.wMonth, count) : name(months[date.wMonth - 1]);
    if (letter == 'y') return padded(count < 3 ? date.wYear % 100 : date.wYear, count);
    return "A.D.";
}

/// Empty if the flags leave it out.
std::string time_field(char letter, std::size_t count, const SYSTEMTIME& time, DWORD flags) {
    switch (letter) {
        case 'h':
            return padded(flags & TIME_FORCE24HOURFORMAT ? time.wHour : (time.wHour + 11) % 12 + 1, count);
        case 'H': return padded(time.wHour, count);
        case 'm': return flags & TIME_NOMINUTESORSECONDS ? "" : padded(time.wMinute, count);
        case 's':
            return flags & (TIME_NOMINUTESORSECONDS | TIME_NOSECONDS) ? "" : padded(time.wSecond, count);
        default:
            return flags & TIME_NOTIMEMARKER ? ""
                                             : std::string{time.wHour < 12 ? "AM" : "PM"}.substr(0, count);
    }
}

std::string pictured(std::string_view picture, bool is_date, const SYSTEMTIME& time, DWORD flags) {
    const std::string_view letters = is_date ? "dMyg" : "hHmst";
    std::string text;
    std::size_t after_field = 0;
    bool is_quoted = false;
    while (!picture.empty()) {
        const char letter = picture.front();
        std::size_t count = 1;
        if (is_quoted && picture.starts_with("''")) {
            text += letter;
            count = 2;
        } else if (letter == '\'') {
            is_quoted = !is_quoted;
        } else if (is_quoted || letters.find(letter) == letters.npos) {
            text += letter;
        } else {
            count = std::min(picture.find_first_not_of(letter), picture.size());
            const std::string field =
                is_date ? date_field(letter, count, time) : time_field(letter, count, time, flags);
            // A field that is left out takes its separator with it.
            if (field.empty()) text.resize(after_field);
            after_field = (text += field).size();
        }
        picture.remove_prefix(count);
    }
    return text;
}

const char* usual_picture(bool is_date, LCID locale, DWORD flags) {
    const bool invariant = locale == LOCALE_INVARIANT;
    if (!is_date) return invariant ? "HH:mm:ss" : "h:mm:ss tt";
    if (flags & DATE_LONGDATE) return invariant ? "dddd, dd MMMM yyyy" : "dddd, MMMM d, yyyy";
    return invariant ? "MM/dd/yyyy" : "M/d/yyyy";
}

}  // namespace
}  // namespace mqport::win32

LONGLONG mqport_ticks_now() noexcept {
    using namespace mqport::win32;
    return (chrono::floor<Ticks>(chrono::system_clock::now().time_since_epoch()) + unix_epoch).count();
}

LONGLONG mqport_ticks_since_boot() noexcept {
    using namespace mqport::win32;
    return chrono::floor<Ticks>(chrono::steady_clock::now().time_since_epoch()).count();
}

LONGLONG mqport_ticks_ahead() noexcept {
    using namespace mqport::win32;
    return ahead_at(Ticks{mqport_ticks_now()}).count();
}

BOOL mqport_split_ticks(LONGLONG ticks, LPSYSTEMTIME time) noexcept {
    using namespace mqport::win32;
    return succeeds([&] { *time = split(Ticks{ticks}); });
}

BOOL mqport_join_ticks(const SYSTEMTIME* time, LPFILETIME ticks) noexcept {
    using namespace mqport::win32;
    return succeeds([&] { mqport_set_ticks(ticks, joined(*time).count()); });
}

DWORD mqport_time_zone(LPTIME_ZONE_INFORMATION zone) noexcept {
    using namespace mqport::win32;
    return win32_call(TIME_ZONE_ID_INVALID, [&] { return describe_zone(*zone); });
}

BOOL mqport_convert_zone(const TIME_ZONE_INFORMATION* zone, BOOL to_local, const SYSTEMTIME* from,
                         LPSYSTEMTIME to) noexcept {
    using namespace mqport::win32;
    return succeeds([&] {
        const Ticks time = joined(*from);
        const Ticks ahead = ahead_in(zone, time);
        // The offset at a first guess of UTC is the true one, even beside a change.
        *to = split(to_local ? time + ahead : time - ahead_in(zone, time - ahead));
    });
}

int mqport_format_time(size_t width, BOOL is_date, LCID locale, DWORD flags, const SYSTEMTIME* time,
                       LPCVOID picture, LPVOID buffer, int size) noexcept {
    using namespace mqport::win32;
    return win32_call(0, [&] {
        check(size >= 0 && (PRIMARYLANGID(locale) == LANG_NEUTRAL || locale == LOCALE_INVARIANT ||
                            locale == GetUserDefaultLCID()));
        flags &= ~LOCALE_NOUSEROVERRIDE;
        check(flags <= (is_date ? (picture ? 0 : DATE_LONGDATE) : 0xFU), ERROR_INVALID_FLAGS);
        SYSTEMTIME given;
        if (time) {
            given = split(is_date ? start_of_day(*time) : time_of_day(*time));
        } else {
            GetLocalTime(&given);
        }
        const Text text{width};
        const std::string result = pictured(
            picture ? text.read(picture) : usual_picture(is_date, locale, flags), is_date, given, flags);
        const int needed = static_cast<int>(text.length(result)) + 1;
        check(size == 0 || size >= needed, ERROR_INSUFFICIENT_BUFFER);
        text.cut(result, buffer, size);
        return needed;
    });
}
