// COleDateTime, which reads a DATE such as a message's SentTime.
#pragma once

#include <atltime.h>

namespace ATL {

// Reading the parts of one that is not valid throws.
class COleDateTime : public detail::Calendar<COleDateTime> {
public:
    enum DateTimeStatus { error = -1, valid, invalid, null };

    COleDateTime(DATE date = 0) noexcept : m_dt{date} {}
    // A time_t, which would otherwise be taken for a DATE.
    template <std::integral Seconds>
    COleDateTime(Seconds time) {
        SYSTEMTIME local{};
        CTime(static_cast<time_t>(time)).GetAsSystemTime(local);
        *this = local;
    }
    COleDateTime(const SYSTEMTIME& time) noexcept
        : m_status{SystemTimeToVariantTime(&time, &m_dt) ? valid : invalid} {}
    template <detail::VariantLike Source>
    COleDateTime(const Source& value) {
        CComVariant date;
        const bool converts =
            SUCCEEDED(date.ChangeType(VT_DATE, std::addressof(static_cast<const VARIANT&>(value))));
        m_dt = converts ? date.date : 0;
        m_status = converts ? valid : invalid;
    }
    static COleDateTime GetCurrentTime() { return ::time(nullptr); }

    operator DATE() const noexcept { return m_dt; }
    DateTimeStatus GetStatus() const noexcept { return m_status; }

    tm mqport_parts() const {
        SYSTEMTIME time{};
        ATLENSURE_THROW(m_status == valid && VariantTimeToSystemTime(m_dt, &time), E_INVALIDARG);
        tm parts = parts_of(time.wYear, time.wMonth, time.wDay, time.wHour, time.wMinute, time.wSecond);
        // This fills in the days of the week and the year.
        timegm(&parts);
        return parts;
    }

    DATE m_dt = 0;
    DateTimeStatus m_status = valid;
};

}  // namespace ATL
