// CTime and CTimeSpan.
#pragma once

#include <atlstr.h>

#include <compare>
#include <ctime>

namespace ATL {
namespace detail {

/// What both kinds of time can tell, given their mqport_parts().
template <class Time>
class Calendar {
public:
    int GetYear() const { return parts().tm_year + 1900; }
    int GetMonth() const { return parts().tm_mon + 1; }
    int GetDay() const { return parts().tm_mday; }
    int GetHour() const { return parts().tm_hour; }
    int GetMinute() const { return parts().tm_min; }
    int GetSecond() const { return parts().tm_sec; }
    // Sunday is 1.
    int GetDayOfWeek() const { return parts().tm_wday + 1; }

    bool GetAsSystemTime(SYSTEMTIME& out) const {
        const auto word = [](int value) { return static_cast<WORD>(value); };
        out = {word(GetYear()), word(GetMonth()),  word(GetDayOfWeek() - 1), word(GetDay()),
               word(GetHour()), word(GetMinute()), word(GetSecond()),        0};
        return true;
    }
    // A template, so that files compiled with and without UNICODE can share a program.
    template <class Result = CString>
    Result Format(const CStringA& format) const {
        return written(format, parts());
    }

protected:
    static tm parts_of(int year, int month, int day, int hour, int minute, int second) noexcept {
        tm result{};
        result.tm_year = year - 1900;
        result.tm_mon = month - 1;
        result.tm_mday = day;
        result.tm_hour = hour;
        result.tm_min = minute;
        result.tm_sec = second;
        return result;
    }

    static CStringA written(CStringA format, const tm& when) {
        // Windows drops leading zeros after `#`, and glibc after `-`.
        for (int at = 0; (at = format.Find('%', at)) >= 0; at += 2) {
            if (format[at + 1] == '#') format.SetAt(at + 1, '-');
        }
        CStringA text;
        const int room = 64 * format.GetLength() + 1;
        text.ReleaseBuffer(
            static_cast<int>(strftime(text.GetBuffer(room), static_cast<size_t>(room), format, &when)));
        return text;
    }

private:
    tm parts() const { return static_cast<const Time*>(this)->mqport_parts(); }
};

}  // namespace detail

class CTimeSpan {
public:
    CTimeSpan(time_t seconds = 0) noexcept : seconds_{seconds} {}
    CTimeSpan(LONG days, int hours, int minutes, int seconds) noexcept
        : seconds_{((days * time_t{24} + hours) * 60 + minutes) * 60 + seconds} {}

    time_t GetTimeSpan() const noexcept { return seconds_; }
    LONGLONG GetTotalSeconds() const noexcept { return seconds_; }
    LONGLONG GetTotalMinutes() const noexcept { return seconds_ / 60; }
    LONGLONG GetTotalHours() const noexcept { return seconds_ / 3600; }
    LONGLONG GetDays() const noexcept { return seconds_ / 86400; }
    LONG GetHours() const noexcept { return static_cast<LONG>(GetTotalHours() % 24); }
    LONG GetMinutes() const noexcept { return static_cast<LONG>(GetTotalMinutes() % 60); }
    LONG GetSeconds() const noexcept { return static_cast<LONG>(seconds_ % 60); }

    CTimeSpan operator+(CTimeSpan other) const noexcept { return seconds_ + other.seconds_; }
    CTimeSpan operator-(CTimeSpan other) const noexcept { return seconds_ - other.seconds_; }
    CTimeSpan& operator+=(CTimeSpan other) noexcept { return *this = *this + other; }
    CTimeSpan& operator-=(CTimeSpan other) noexcept { return *this = *this - other; }
    std::strong_ordering operator<=>(const CTimeSpan&) const = default;

private:
    time_t seconds_;
};

class CTime : public detail::Calendar<CTime> {
public:
    CTime(time_t time = 0) noexcept : time_{time} {}
    CTime(int year, int month, int day, int hour, int minute, int second, int daylight_saving = -1) {
        tm parts = parts_of(year, month, day, hour, minute, second);
        parts.tm_isdst = daylight_saving;
        time_ = mktime(&parts);
        ATLENSURE_THROW(time_ >= 0, E_INVALIDARG);
    }
    CTime(const SYSTEMTIME& local, int daylight_saving = -1)
        : CTime{local.wYear,   local.wMonth,  local.wDay,     local.wHour,
                local.wMinute, local.wSecond, daylight_saving} {}
    static CTime GetCurrentTime() noexcept { return ::time(nullptr); }

    time_t GetTime() const noexcept { return time_; }
    tm* GetLocalTm(tm* out) const noexcept { return out ? localtime_r(&time_, out) : nullptr; }
    tm* GetGmtTm(tm* out) const noexcept { return out ? gmtime_r(&time_, out) : nullptr; }
    template <class Result = CString>
    Result FormatGmt(const CStringA& format) const {
        tm parts{};
        ATLENSURE_THROW(GetGmtTm(&parts), E_INVALIDARG);
        return written(format, parts);
    }
    tm mqport_parts() const {
        tm parts{};
        ATLENSURE_THROW(GetLocalTm(&parts), E_INVALIDARG);
        return parts;
    }

    CTimeSpan operator-(CTime other) const noexcept { return time_ - other.time_; }
    CTime operator+(CTimeSpan span) const noexcept { return time_ + span.GetTimeSpan(); }
    CTime operator-(CTimeSpan span) const noexcept { return time_ - span.GetTimeSpan(); }
    CTime& operator+=(CTimeSpan span) noexcept { return *this = *this + span; }
    CTime& operator-=(CTimeSpan span) noexcept { return *this = *this - span; }
    bool operator==(const CTime& other) const noexcept { return time_ == other.time_; }
    std::strong_ordering operator<=>(const CTime& other) const noexcept { return time_ <=> other.time_; }

private:
    time_t time_;
};

}  // namespace ATL
