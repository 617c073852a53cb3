// A Date is a reading of a wall clock, so these count on a calendar with no time zone.
#include <fmt/core.h>
#include <array>

#include <boost/date_time/c_time.hpp>
#include <chrono>
#include <cmath>

#include "builtins/builtins.hpp"
#include "builtins/formatting.hpp"
#include "host/host.hpp"
#include "runtime/operators.hpp"

namespace mqport::script {
namespace {

namespace chrono = std::chrono;
using Day = chrono::sys_days;
using Moment = chrono::sys_seconds;

constexpr Day day_zero = chrono::year{1899} / 12 / 30;
constexpr double seconds_per_day = 86400;
constexpr std::array month_names = {"January", "February", "March",     "April",   "May",      "June",
                                    "July",    "August",   "September", "October", "November", "December"};
constexpr const char* weekday_names[] = {"Sunday",   "Monday", "Tuesday", "Wednesday",
                                         "Thursday", "Friday", "Saturday"};

// Before day zero the whole part of a DATE counts backward, and its fraction still counts forward.
Moment moment_of(const Value& value) {
    double whole = 0;
    const double fraction = std::abs(std::modf(to_date(value), &whole));
    return day_zero + chrono::days{std::lround(whole)} +
           chrono::seconds{std::lround(fraction * seconds_per_day)};
}

Day day_of(Moment moment) { return chrono::floor<chrono::days>(moment); }
chrono::seconds time_of(Moment moment) { return moment - day_of(moment); }
chrono::year_month_day calendar_of(Moment moment) { return day_of(moment); }
int year_of(Moment moment) { return static_cast<int>(calendar_of(moment).year()); }
int month_of(Moment moment) { return static_cast<int>(unsigned{calendar_of(moment).month()}); }
int day_of_month(Moment moment) { return static_cast<int>(unsigned{calendar_of(moment).day()}); }
int months_of(Moment moment) { return year_of(moment) * 12 + month_of(moment) - 1; }

[[noreturn]] void refuse_year() { fail(Fault::invalid_argument, "a date must be in the years 100 to 9999."); }

Value date_value(Moment moment) {
    if (moment < Day{chrono::year{100} / 1 / 1} || moment >= Day{chrono::year{10000} / 1 / 1}) refuse_year();
    const auto whole = static_cast<double>((day_of(moment) - day_zero).count());
    return Value::date(whole +
                       std::copysign(static_cast<double>(time_of(moment).count()) / seconds_per_day, whole));
}

/// `months` counts from January of the year 0.
Day first_of_month(std::int64_t months) {
    if (months < 0 || months > std::int64_t{12} * 30000) refuse_year();
    return chrono::year{static_cast<int>(months / 12)} / static_cast<int>(months % 12 + 1) / 1;
}

Moment add_months(Moment moment, std::int64_t count) {
    const std::int64_t months = months_of(moment) + count;
    const Day same_day = first_of_month(months) + chrono::days{day_of_month(moment) - 1};
    return std::min<Day>(same_day, first_of_month(months + 1) - chrono::days{1}) + time_of(moment);
}

/// vbUseSystemDayOfWeek is Sunday.
chrono::weekday first_weekday(Args a, std::size_t i) {
    return chrono::weekday{static_cast<unsigned>(std::max(a.within(i, 0, 7), 1) - 1)};
}
Day start_of_week(Day day, chrono::weekday first) { return day - (chrono::weekday{day} - first); }

std::int64_t week_of_year(Moment moment, chrono::weekday first, LONG first_week_rule) {
    // The first week is the one that has January 1, 4 or 7 in it.
    const int anchor = first_week_rule == 2 ? 4 : first_week_rule == 3 ? 7 : 1;
    const auto first_week = [&](int year) { return start_of_week(chrono::year{year} / 1 / anchor, first); };
    const int year = year_of(moment) - (moment < first_week(year_of(moment)) ? 1 : 0);
    return (day_of(moment) - first_week(year)).count() / 7 + 1;
}

enum class Interval { year, quarter, month, day_of_year, day, weekday, week, hour, minute, second };

constexpr std::string_view interval_names = "yyyy q m y d w ww h n s";

Interval interval_of(Args a) {
    const auto position = position_in(interval_names, a.utf8(0));
    if (!position) a.refuse(0, fmt::format("one of: {}", interval_names));
    return static_cast<Interval>(*position);
}

SHORT part_of(Interval interval, Moment moment, chrono::weekday first = chrono::Sunday,
              LONG first_week_rule = 1) {
    const Day day = day_of(moment);
    const std::int64_t seconds = time_of(moment).count();
    const std::int64_t parts[] = {year_of(moment),
                                  (month_of(moment) + 2) / 3,
                                  month_of(moment),
                                  (day - Day{calendar_of(moment).year() / 1 / 1}).count() + 1,
                                  day_of_month(moment),
                                  (day - start_of_week(day, first)).count() + 1,
                                  week_of_year(moment, first, first_week_rule),
                                  seconds / 3600,
                                  seconds / 60 % 60,
                                  seconds % 60};
    return static_cast<SHORT>(parts[static_cast<int>(interval)]);
}

template <Interval interval>
constexpr auto gives_part = [](Args a) { return part_of(interval, moment_of(a[0]), first_weekday(a, 1)); };

Value date_add(Args a) {
    const Interval interval = interval_of(a);
    const auto count = static_cast<std::int64_t>(std::clamp(to_double(a[1]), -1e12, 1e12));
    const Moment moment = moment_of(a[2]);
    switch (interval) {
        case Interval::year: return date_value(add_months(moment, 12 * count));
        case Interval::quarter: return date_value(add_months(moment, 3 * count));
        case Interval::month: return date_value(add_months(moment, count));
        case Interval::week: return date_value(moment + chrono::weeks{count});
        case Interval::hour: return date_value(moment + chrono::hours{count});
        case Interval::minute: return date_value(moment + chrono::minutes{count});
        case Interval::second: return date_value(moment + chrono::seconds{count});
        default: return date_value(moment + chrono::days{count});
    }
}

/// Counts the boundaries that lie between two dates.
Value date_diff(Args a) {
    const Moment from = moment_of(a[1]);
    const Moment to = moment_of(a[2]);
    const auto between = [&](auto count_at) {
        return make_number(static_cast<long double>(count_at(to) - count_at(from)), VT_I4);
    };
    const auto whole = [&]<class Unit>(Unit) {
        return between([](Moment m) { return chrono::floor<Unit>(m).time_since_epoch().count(); });
    };
    switch (interval_of(a)) {
        case Interval::year: return between(year_of);
        case Interval::quarter: return between([](Moment m) { return months_of(m) / 3; });
        case Interval::month: return between(months_of);
        case Interval::weekday:
            return between([&](Moment m) { return (day_of(m) - day_of(from)).count() / 7; });
        case Interval::week:
            return between([&](Moment m) {
                return (start_of_week(day_of(m), first_weekday(a, 3)) - Day{chrono::year{0} / 1 / 1})
                           .count() /
                       7;
            });
        case Interval::hour: return whole(chrono::hours{});
        case Interval::minute: return whole(chrono::minutes{});
        case Interval::second: return whole(chrono::seconds{});
        default: return whole(chrono::days{});
    }
}

SHORT date_part(Args a) {
    return part_of(interval_of(a), moment_of(a[1]), first_weekday(a, 2), a.within(3, 0, 3));
}

/// The parts of a serial date or time overflow past an Integer.
std::int64_t integer(Args a, std::size_t i) { return to_long(convert(a[i], VT_I2)); }

Value date_serial(Args a) {
    std::int64_t year = integer(a, 0);
    if (year >= 0 && year < 100) year += year < 30 ? 2000 : 1900;
    return date_value(first_of_month(year * 12 + integer(a, 1) - 1) + chrono::days{integer(a, 2) - 1});
}

std::string abbreviated(std::string_view name, Args a) {
    return std::string{a.flag(1, false) ? name.substr(0, 3) : name};
}

/// `form` is vbGeneralDate or another of its kind.
Value written(Moment moment, LONG form) {
    const SHORT hour = part_of(Interval::hour, moment);
    const SHORT minute = part_of(Interval::minute, moment);
    switch (form) {
        case 1:
            return Value{fmt::format("{}, {} {}, {}", weekday_names[part_of(Interval::weekday, moment) - 1],
                                     month_names[month_of(moment) - 1], day_of_month(moment),
                                     year_of(moment))};
        case 2:
            return Value{fmt::format("{}/{}/{}", month_of(moment), day_of_month(moment), year_of(moment))};
        case 3: return convert(date_value(day_zero + time_of(moment)), VT_BSTR);
        case 4: return Value{fmt::format("{:02}:{:02}", hour, minute)};
        default: return convert(date_value(moment), VT_BSTR);
    }
}

Moment local_moment(chrono::system_clock::time_point time) {
    const std::time_t seconds = chrono::system_clock::to_time_t(time);
    std::tm local{};
    boost::date_time::c_time::localtime(&seconds, &local);
    return Day{chrono::year{local.tm_year + 1900} / (local.tm_mon + 1) / local.tm_mday} +
           chrono::hours{local.tm_hour} + chrono::minutes{local.tm_min} + chrono::seconds{local.tm_sec};
}

Value seconds_since_midnight(Host& host, Args) {
    const auto now = chrono::floor<chrono::milliseconds>(host.now());
    const chrono::duration<double> since =
        time_of(local_moment(now)) + (now - chrono::floor<chrono::seconds>(now));
    return make_number(since.count(), VT_R4);
}

}  // namespace

Value local_date(chrono::system_clock::time_point time) { return date_value(local_moment(time)); }

std::string date_field(std::string_view code, Args format) {
    const Moment moment = moment_of(format[0]);
    if (const auto form = position_in("c dddddd ddddd ttttt", code))
        return to_utf8(to_text(written(moment, static_cast<LONG>(*form))).view());
    if (code == "yy") return fmt::format("{:02}", year_of(moment) % 100);
    if (const auto position = position_in(interval_names, code)) {
        return std::to_string(part_of(static_cast<Interval>(*position), moment, first_weekday(format, 2),
                                      format.within(3, 0, 3)));
    }
    if (code.size() == 2) return fmt::format("{:0>2}", date_field(code.substr(1), format));
    const std::string name = code[0] == 'm' ? month_names.at(month_of(moment) - 1)
                                            : weekday_names[part_of(Interval::weekday, moment) - 1];
    return code.size() == 3 ? name.substr(0, 3) : name;
}

std::span<const Builtin> date_functions() {
    using enum Builtin::Takes;
    static constexpr Builtin table[] = {
        {"Now", "", values, [](Host& host, Args) { return local_date(host.now()); }},
        {"Date", "", values, [](Host& host, Args) { return date_value(day_of(local_moment(host.now()))); }},
        {"Time", "", values,
         [](Host& host, Args) { return date_value(day_zero + time_of(local_moment(host.now()))); }},
        {"Timer", "", values, calls<seconds_since_midnight>},
        {"Year", "Date", nullable, gives_part<Interval::year>},
        {"Month", "Date", nullable, gives_part<Interval::month>},
        {"Day", "Date", nullable, gives_part<Interval::day>},
        {"Weekday", "Date FirstDayOfWeek?", nullable, gives_part<Interval::weekday>},
        {"Hour", "Time", nullable, gives_part<Interval::hour>},
        {"Minute", "Time", nullable, gives_part<Interval::minute>},
        {"Second", "Time", nullable, gives_part<Interval::second>},
        {"DatePart", "Interval Date FirstDayOfWeek? FirstWeekOfYear?", values, unless_null<date_part, 1>},
        {"DateAdd", "Interval Number Date", values, unless_null<date_add, 2>},
        {"DateDiff", "Interval Date1 Date2 FirstDayOfWeek? FirstWeekOfYear?", values,
         unless_null<date_diff, 1, 2>},
        {"DateSerial", "Year Month Day", values, calls<date_serial>},
        {"TimeSerial", "Hour Minute Second", values,
         [](Args a) {
             return date_value(day_zero + chrono::hours{integer(a, 0)} + chrono::minutes{integer(a, 1)} +
                               chrono::seconds{integer(a, 2)});
         }},
        {"DateValue", "Date", values, [](Args a) { return date_value(day_of(moment_of(a[0]))); }},
        {"TimeValue", "Time", nullable,
         [](Args a) { return date_value(day_zero + time_of(moment_of(a[0]))); }},
        {"MonthName", "Month Abbreviate?", values,
         [](Args a) { return abbreviated(month_names.at(a.within(0, 1, 12) - 1), a); }},
        {"WeekdayName", "Weekday Abbreviate? FirstDayOfWeek?", values,
         [](Args a) {
             return abbreviated(weekday_names[(first_weekday(a, 2).c_encoding() + a.within(0, 1, 7) - 1) % 7],
                                a);
         }},
        {"FormatDateTime", "Date NamedFormat?", values,
         [](Args a) {
             if (a[0].is_null()) fail(Fault::type_mismatch, "Null cannot be formatted as a date.");
             return written(moment_of(a[0]), a.within(1, 0, 4));
         }},
    };
    return table;
}

}  // namespace mqport::script
