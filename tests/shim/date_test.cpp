#include <cmath>

#include "fixtures.hpp"

namespace {
std::string fields_of(const SYSTEMTIME& t) {
    return fmt::format("{}-{}-{} {}:{}:{} weekday {}", t.wYear, t.wMonth, t.wDay, t.wHour, t.wMinute,
                       t.wSecond, t.wDayOfWeek);
}
}  // namespace

TEST_CASE("SYSTEMTIME and DATE convert both ways", "[date]") {
    const auto [time, date] =
        GENERATE(table<SYSTEMTIME, DATE>({{SYSTEMTIME{1899, 12, 6, 30, 0, 0, 0, 0}, 0.0},
                                          {SYSTEMTIME{1900, 1, 4, 4, 6, 0, 0, 0}, 5.25},
                                          {SYSTEMTIME{1899, 12, 5, 29, 18, 0, 0, 0}, -1.75},
                                          {SYSTEMTIME{1970, 1, 4, 1, 0, 0, 0, 0}, 25569.0},
                                          {SYSTEMTIME{2000, 2, 2, 29, 12, 0, 0, 0}, 36585.5},
                                          {SYSTEMTIME{100, 1, 5, 1, 0, 0, 0, 0}, -657434.0},
                                          {SYSTEMTIME{9999, 12, 5, 31, 0, 0, 0, 0}, 2958465.0}}));
    DATE found_date = -99;
    SYSTEMTIME found_time{};
    CHECK(SystemTimeToVariantTime(&time, &found_date));
    CHECK(found_date == date);
    CHECK(VariantTimeToSystemTime(date, &found_time));
    CHECK(fields_of(found_time) == fields_of(time));
}

TEST_CASE("A DATE rounds to the nearest second, even into the next day", "[date]") {
    SYSTEMTIME time{};
    CHECK(VariantTimeToSystemTime(36525.999999, &time));
    CHECK(fields_of(time) == "2000-1-1 0:0:0 weekday 6");
    CHECK(VariantTimeToSystemTime(-2.999999, &time));
    CHECK(fields_of(time) == "1899-12-29 0:0:0 weekday 5");
}

TEST_CASE("Impossible times are refused", "[date]") {
    DATE date = 0;
    for (const SYSTEMTIME& time :
         {SYSTEMTIME{2000, 13, 0, 1, 0, 0, 0, 0}, SYSTEMTIME{2000, 1, 0, 32, 0, 0, 0, 0},
          SYSTEMTIME{10000, 1, 0, 1, 0, 0, 0, 0}, SYSTEMTIME{2000, 1, 0, 1, 24, 0, 0, 0}}) {
        CHECK_FALSE(SystemTimeToVariantTime(&time, &date));
    }
    SYSTEMTIME time{};
    for (const DATE bad : {-657435.0, 2958466.0, 2958465.9999999, std::nan("")})
        CHECK_FALSE(VariantTimeToSystemTime(bad, &time));
    CHECK_FALSE(SystemTimeToVariantTime(nullptr, &date));
    CHECK_FALSE(VariantTimeToSystemTime(0, nullptr));
}
