#include "date.hpp"

#include <fmt/core.h>
#include <oleauto.h>

#include <array>
#include <chrono>
#include <cmath>
#include <optional>
#include <vector>

#include "guard.hpp"
#include "scanner.hpp"

namespace mqport::shim {
namespace {

constexpr std::chrono::sys_days date_epoch{std::chrono::year{1899} / 12 / 30};
constexpr int seconds_per_day = 86400;

constexpr std::array<std::wstring_view, 12> month_names{L"January",   L"February", L"March",    L"April",
                                                        L"May",       L"June",     L"July",     L"August",
                                                        L"September", L"October",  L"November", L"December"};

std::chrono::year_month_day calendar_day(const SYSTEMTIME& time) {
    return std::chrono::year{time.wYear} / time.wMonth / time.wDay;
}

WORD with_century(WORD year) {
    if (year >= 100) return year;
    return static_cast<WORD>(year + (year < 30 ? 2000 : 1900));
}

[[noreturn]] void not_a_date() { throw Refusal{DISP_E_TYPEMISMATCH}; }

// Collects a date's three fields and a time, in either order.
class DateParser {
public:
    explicit DateParser(std::wstring_view text) : text_{text} {}

    SYSTEMTIME parse() {
        for (text_.skip_spaces(); !text_.done(); text_.take_run(L" \t\r\n,/-")) {
            if (!take_month_name()) take_number_or_time();
        }
        if (fields_.empty() && has_time_) {
            set_day(1899, 12, 30);
        } else {
            assign_fields();
        }
        return time_;
    }

private:
    bool take_month_name() {
        for (WORD month = 1; const std::wstring_view name : month_names) {
            if (text_.take(name) || text_.take(name.substr(0, 3))) {
                if (named_field_) not_a_date();
                named_field_ = fields_.size();
                fields_.push_back(month);
                return true;
            }
            ++month;
        }
        return false;
    }

    WORD take_number() {
        const std::string digits = text_.take_digits();
        if (digits.empty() || digits.size() > 4) not_a_date();
        return static_cast<WORD>(std::stoi(digits));
    }

    void take_number_or_time() {
        WORD number = take_number();
        const bool has_minutes = text_.take(L":");
        if (has_minutes) {
            time_.wMinute = take_number();
            if (text_.take(L":")) time_.wSecond = take_number();
        }
        text_.skip_spaces();
        const bool morning = text_.take(L"am");
        const bool afternoon = !morning && text_.take(L"pm");
        if (!has_minutes && !morning && !afternoon) {
            fields_.push_back(number);
            return;
        }
        if (has_time_) not_a_date();
        has_time_ = true;
        if (morning && number == 12) number = 0;
        time_.wHour = afternoon && number < 12 ? static_cast<WORD>(number + 12) : number;
    }

    void assign_fields() {
        if (fields_.size() != 3 || named_field_ == 2U) not_a_date();
        if (fields_[0] > 31) {
            set_day(fields_[0], fields_[1], fields_[2]);
        } else if (named_field_ == 1U || fields_[0] > 12) {
            set_day(fields_[2], fields_[1], fields_[0]);
        } else {
            set_day(fields_[2], fields_[0], fields_[1]);
        }
    }

    void set_day(WORD year, WORD month, WORD day) {
        time_.wYear = with_century(year);
        time_.wMonth = month;
        time_.wDay = day;
    }

    Scanner text_;
    SYSTEMTIME time_{};
    bool has_time_ = false;
    std::vector<WORD> fields_;
    std::optional<std::size_t> named_field_;
};

}  // namespace

std::string format_date(DATE date, DateStyle style) {
    SYSTEMTIME t{};
    if (!VariantTimeToSystemTime(date, &t)) throw Refusal{E_INVALIDARG};
    const bool invariant = style == DateStyle::invariant;
    std::string day = invariant ? fmt::format("{:02}/{:02}/{:04}", t.wMonth, t.wDay, t.wYear)
                                : fmt::format("{}/{}/{}", t.wMonth, t.wDay, t.wYear);
    std::string time = invariant ? fmt::format("{:02}:{:02}:{:02}", t.wHour, t.wMinute, t.wSecond)
                                 : fmt::format("{}:{:02}:{:02} {}", (t.wHour + 11) % 12 + 1, t.wMinute,
                                               t.wSecond, t.wHour < 12 ? "AM" : "PM");
    // Day zero stands for a time alone, and midnight for a date alone.
    if (calendar_day(t) == date_epoch) return time;
    if (t.wHour == 0 && t.wMinute == 0 && t.wSecond == 0) return day;
    return day + ' ' + time;
}

DATE parse_date(std::wstring_view text) {
    const SYSTEMTIME time = DateParser{text}.parse();
    DATE date = 0;
    if (!SystemTimeToVariantTime(&time, &date) || !calendar_day(time).ok()) not_a_date();
    return date;
}

}  // namespace mqport::shim

INT SystemTimeToVariantTime(const SYSTEMTIME* time, DOUBLE* date) noexcept {
    using namespace mqport::shim;
    if (!time || !date) return FALSE;
    SYSTEMTIME t = *time;
    t.wYear = with_century(t.wYear);
    if (t.wYear > 9999 || t.wMonth < 1 || t.wMonth > 12 || t.wDay < 1 || t.wDay > 31) return FALSE;
    if (t.wHour > 23 || t.wMinute > 59 || t.wSecond > 59) return FALSE;
    // A day past the end of its month runs on into the next.
    const auto days = static_cast<double>((std::chrono::sys_days{calendar_day(t)} - date_epoch).count());
    const double fraction = (t.wHour * 3600.0 + t.wMinute * 60.0 + t.wSecond) / seconds_per_day;
    // Before the epoch the time of day still counts away from zero.
    *date = days < 0 ? days - fraction : days + fraction;
    return TRUE;
}

INT VariantTimeToSystemTime(DOUBLE date, SYSTEMTIME* time) noexcept {
    using namespace mqport::shim;
    if (!time || !is_valid_date(date)) return FALSE;
    const double days = std::trunc(date);
    const auto moment = date_epoch + std::chrono::days{static_cast<int>(days)} +
                        std::chrono::seconds{std::lround(std::abs(date - days) * seconds_per_day)};
    const auto midnight = std::chrono::floor<std::chrono::days>(moment);
    const std::chrono::year_month_day day{midnight};
    const std::chrono::hh_mm_ss clock{moment - midnight};
    if (day.year() > std::chrono::year{9999}) return FALSE;
    *time = {.wYear = static_cast<WORD>(int{day.year()}),
             .wMonth = static_cast<WORD>(unsigned{day.month()}),
             .wDayOfWeek = static_cast<WORD>(std::chrono::weekday{midnight}.c_encoding()),
             .wDay = static_cast<WORD>(unsigned{day.day()}),
             .wHour = static_cast<WORD>(clock.hours().count()),
             .wMinute = static_cast<WORD>(clock.minutes().count()),
             .wSecond = static_cast<WORD>(clock.seconds().count()),
             .wMilliseconds = 0};
    return TRUE;
}
