#include <cmath>
#include <limits>
#include <random>
#include <vector>

#include "fixtures.hpp"

namespace {

_variant_t money(LONGLONG ten_thousandths) {
    CY value{};
    value.int64 = ten_thousandths;
    return value;
}

_variant_t decimal(ULONG high, ULONGLONG low, BYTE scale, BYTE sign = 0) {
    DECIMAL value{};
    value.Hi32 = high;
    value.Lo64 = low;
    value.scale = scale;
    value.sign = sign;
    return value;
}

_variant_t on_date(DATE date) { return {date, VT_DATE}; }
_variant_t null_value() { return Variant::null(); }

struct Conversion {
    _variant_t from;
    _variant_t to;
};

void check_conversions(const std::vector<Conversion>& rows, USHORT flags = 0,
                       LCID locale = LOCALE_USER_DEFAULT) {
    for (int row = 0; const auto& [from, to] : rows) {
        CAPTURE(row, from.vt, to.vt);
        _variant_t result = "overwritten";
        CHECK_HR(VariantChangeTypeEx(&result, &from, locale, flags, to.vt), S_OK);
        const std::string text = result.vt == VT_BSTR ? static_cast<const char*>(_bstr_t{result}) : "";
        CAPTURE(text, result.llVal, result.dblVal);
        CHECK((result == to));
        ++row;
    }
}

struct Refused {
    _variant_t from;
    VARTYPE to;
};

void check_refusals(HRESULT expected, const std::vector<Refused>& rows) {
    for (int row = 0; const auto& [from, to] : rows) {
        CAPTURE(row, from.vt, to);
        _variant_t result = "kept";
        CHECK_HR(VariantChangeType(&result, &from, 0, to), expected);
        CHECK((result == "kept"));
        ++row;
    }
}

}  // namespace

TEST_CASE("Every numeric type converts to every other, and through text", "[change_type]") {
    const std::vector<_variant_t> hundreds{
        char{100}, BYTE{100}, short{100},     USHORT{100},        100,  100U, {100, VT_INT}, 100LL, 100ULL,
        100.0F,    100.0,     money(1000000), decimal(0, 100, 0), "100"};
    std::vector<Conversion> rows;
    for (const auto& from : hundreds) {
        for (const auto& to : hundreds) rows.push_back({from, to});
        rows.push_back({from, true});
    }
    check_conversions(rows);
}

TEST_CASE("Each integer type takes its limits and nothing beyond", "[change_type]") {
    const auto [type, below, least, most, above] =
        GENERATE(table<VARTYPE, const char*, const char*, const char*, const char*>(
            {{VT_I1, "-129", "-128", "127", "128"},
             {VT_UI1, "-1", "0", "255", "256"},
             {VT_I2, "-32769", "-32768", "32767", "32768"},
             {VT_UI2, "-1", "0", "65535", "65536"},
             {VT_I4, "-2147483649", "-2147483648", "2147483647", "2147483648"},
             {VT_INT, "-2147483649", "-2147483648", "2147483647", "2147483648"},
             {VT_UI4, "-1", "0", "4294967295", "4294967296"},
             {VT_UINT, "-1", "0", "4294967295", "4294967296"},
             {VT_I8, "-9223372036854775809", "-9223372036854775808", "9223372036854775807",
              "9223372036854775808"},
             {VT_UI8, "-1", "0", "18446744073709551615", "18446744073709551616"},
             {VT_CY, "-922337203685477.5809", "-922337203685477.5808", "922337203685477.5807",
              "922337203685477.5808"},
             {VT_DECIMAL, "-79228162514264337593543950336", "-79228162514264337593543950335",
              "79228162514264337593543950335", "79228162514264337593543950335.5"}}));
    check_refusals(DISP_E_OVERFLOW, {{below, type}, {above, type}});
    for (const char* limit : {least, most}) {
        _variant_t value = limit;
        value.ChangeType(type);
        CHECK(std::string{_bstr_t{value}} == limit);
    }
}

TEST_CASE("Halves round to the even neighbour", "[change_type]") {
    check_conversions({{0.5, 0},
                       {1.5, 2},
                       {2.5, 2},
                       {-0.5, 0},
                       {-1.5, -2},
                       {-2.5, -2},
                       {2.5000001, 3},
                       {0.49999999999999994, 0},
                       {2.5F, 2},
                       {-0.5, BYTE{0}},
                       {254.5, BYTE{254}},
                       {-2147483648.5, INT32_MIN},
                       {1e-300, 0},
                       {money(25000), 2},
                       {money(35000), 4},
                       {money(-25001), -3},
                       {"0.5", 0},
                       {"0.05", 0},
                       {"0.6", 1},
                       {"3.5", 4},
                       {"2.500", 2},
                       {"2.50000000000000000000000000000001", 3},
                       {"1.00005", money(10000)},
                       {"1.00015", money(10002)},
                       {0.03125, money(312)},
                       {0.09375, money(938)},
                       {decimal(0, 45, 1), 4},
                       {on_date(2.75), 3}});
}

TEST_CASE("A change of signedness alone keeps the bits", "[change_type]") {
    check_conversions({{0xFFFFFFFFU, -1}, {-1, 0xFFFFFFFFU}, {short{-1}, USHORT{65535}}, {-1LL, ~0ULL}});
}

TEST_CASE("A value out of range overflows", "[change_type]") {
    const double nan = std::numeric_limits<double>::quiet_NaN();
    check_refusals(DISP_E_OVERFLOW, {{256, VT_UI1},
                                     {-1, VT_UI2},
                                     {short{-1}, VT_UI4},
                                     {0xFFFFFFFFLL, VT_I4},
                                     {255.5, VT_UI1},
                                     {-0.6, VT_UI1},
                                     {2147483647.5, VT_I4},
                                     {9223372036854775808.0, VT_I8},
                                     {1e300, VT_UI8},
                                     {1e300, VT_DECIMAL},
                                     {1e39, VT_R4},
                                     {1e15, VT_CY},
                                     {nan, VT_I4},
                                     {HUGE_VAL, VT_CY},
                                     {nan, VT_DATE},
                                     {2958466, VT_DATE},
                                     {-657435, VT_DATE},
                                     {"1e309", VT_R8},
                                     {"1e99999999999999999999", VT_I4},
                                     {"&H10000", VT_I2},
                                     {"&H10000000000000000", VT_UI8},
                                     {"&HFFFFFFFFFFFFFFFF", VT_CY}});
}

TEST_CASE("Text is read as a United States number", "[change_type]") {
    check_conversions({{" 12 ", 12},
                       {"+12", 12},
                       {"-12", -12},
                       {"12-", -12},
                       {"(12)", -12},
                       {"-$1,234.5", -1234.5},
                       {"$-3", -3},
                       {".5", 0.5},
                       {"5.", 5},
                       {"007", 7},
                       {"1e3", 1000},
                       {"1E+3", 1000},
                       {"25d-1", 2.5},
                       {"0.1", 0.1},
                       {"0.1", 0.1F},
                       {"1e-400", 0.0},
                       {"0e99999999999", 0},
                       {"-0", 0U},
                       {"&HFF", 255},
                       {"&hffff", short{-1}},
                       {"&HFFFF", 65535},
                       {"&HC00E0003", static_cast<LONG>(0xC00E0003)},
                       {"&O17", 15},
                       {"&H10", 16.0},
                       {"1.50", decimal(0, 15, 1)},
                       {"0.00000000000000000000000000016", decimal(0, 2, 28)},
                       {0.1, decimal(0, 1, 1)}});
}

TEST_CASE("Text that is no number is a mismatch", "[change_type]") {
    const char* text = GENERATE("", " ", "abc", "12abc", "1 2", "1.2.3", "--1", "-1-", "(1", "1)", ".", ",1",
                                "1e", "e5", "0x10", "&H", "&HG", "&O8", "inf", "nan", "\xD9\xA1");
    CAPTURE(text);
    check_refusals(DISP_E_TYPEMISMATCH, {{text, VT_I4}, {text, VT_R8}, {text, VT_CY}, {text, VT_BOOL}});
}

TEST_CASE("Numbers are written without needless digits", "[change_type]") {
    check_conversions({{-5, "-5"},
                       {0.1, "0.1"},
                       {-0.0, "0"},
                       {1.0 / 3, "0.333333333333333"},
                       {1.0F / 3, "0.3333333"},
                       {1e14, "100000000000000"},
                       {1e15, "1E+15"},
                       {1.5e-20, "1.5E-20"},
                       {money(15000), "1.5"},
                       {money(-1), "-0.0001"},
                       {money(0), "0"},
                       {money(100000), "10"},
                       {decimal(1, 0, 2, DECIMAL_NEG), "-184467440737095516.16"}});
}

TEST_CASE("True is minus one", "[change_type]") {
    check_conversions({{true, -1},
                       {true, -1.0},
                       {true, BYTE{255}},
                       {true, ~0ULL},
                       {true, money(-10000)},
                       {true, "-1"},
                       {false, "0"},
                       {0.001, true},
                       {0, false},
                       {"tRUE", true},
                       {"false", false},
                       {"#TRUE#", true},
                       {"0.0", false},
                       {"0.2", true}});
    check_conversions({{true, "True"}, {false, "False"}}, VARIANT_ALPHABOOL);
}

TEST_CASE("Empty is zero, and Null and errors are nothing else", "[change_type]") {
    check_conversions({{{}, 0},
                       {{}, 0.0},
                       {{}, false},
                       {{}, ""},
                       {{}, on_date(0)},
                       {{}, null_value()},
                       {5, {}},
                       {"x", null_value()},
                       {null_value(), null_value()},
                       {vtMissing, vtMissing}});
    check_refusals(DISP_E_TYPEMISMATCH, {{null_value(), VT_I4},
                                         {null_value(), VT_BSTR},
                                         {null_value(), VT_EMPTY},
                                         {vtMissing, VT_I4},
                                         {vtMissing, VT_BSTR},
                                         {5, VT_ERROR},
                                         {5, VT_VARIANT},
                                         {5, VT_DISPATCH},
                                         {{}, VT_UNKNOWN},
                                         {5, VT_BYREF | VT_I4},
                                         {5, VT_ARRAY | VT_I4}});
    check_refusals(E_INVALIDARG, {{decimal(0, 1, 29), VT_I4}, {on_date(1e9), VT_BSTR}});
}

TEST_CASE("Dates are written and read in the United States form", "[change_type]") {
    const std::vector<Conversion> written{{on_date(0), "12:00:00 AM"},
                                          {on_date(0.5), "12:00:00 PM"},
                                          {on_date(2), "1/1/1900"},
                                          {on_date(36526.75), "1/1/2000 6:00:00 PM"},
                                          {on_date(-1.25), "12/29/1899 6:00:00 AM"},
                                          {on_date(-657434), "1/1/100"}};
    check_conversions(written);
    for (const auto& [date, text] : written) check_conversions({{text, date}});
    check_conversions({{on_date(36526.75), "01/01/2000 18:00:00"}}, 0, LOCALE_INVARIANT);

    const _variant_t day = on_date(36570);
    check_conversions({{"2000-02-14", day},
                       {"2/14/00", day},
                       {"14/2/2000", day},
                       {"February 14, 2000", day},
                       {"14-feb-2000", day},
                       {"3 Feb 2000", on_date(36559)},
                       {"6 pm", on_date(0.75)},
                       {"18:00 1/1/2000", on_date(36526.75)},
                       {"1/1/30", on_date(10959)}});
}

TEST_CASE("Text that is no date is a mismatch", "[change_type]") {
    const char* text = GENERATE("", "5", "1/2", "2/30/2000", "2/29/1900", "13/13/2000", "1/1/10000", "24:00",
                                "1:60", "1:00 2:00", "Jan Feb 2000", "1/1/2000/1", "soon");
    CAPTURE(text);
    check_refusals(DISP_E_TYPEMISMATCH, {{text, VT_DATE}});
}

TEST_CASE("Text in another locale is refused rather than misread", "[change_type]") {
    constexpr LCID german = 0x0407;
    _variant_t value = "1,5";
    CHECK_HR(VariantChangeTypeEx(&value, &value, german, 0, VT_R8), DISP_E_UNKNOWNLCID);
    check_conversions({{1.5, 2}}, 0, german);
}

TEST_CASE("An object converts through its default value", "[change_type]") {
    const auto inner = mqport::make<Widget>();
    const auto outer = mqport::make<Widget>();
    const _variant_t object = outer->identity();
    const _variant_t unknown = static_cast<IUnknown*>(outer->identity());
    check_refusals(DISP_E_TYPEMISMATCH, {{object, VT_I4}, {static_cast<IDispatch*>(nullptr), VT_I4}});

    inner->value = Variant{L"42"};
    outer->value = Variant{inner->identity()};
    check_conversions({{object, 42}, {object, "42"}, {object, unknown}, {unknown, object}});
    check_refusals(DISP_E_TYPEMISMATCH, {{unknown, VT_I4}});
    _variant_t result;
    CHECK_HR(VariantChangeType(&result, &object, VARIANT_NOVALUEPROP, VT_I4), DISP_E_TYPEMISMATCH);

    inner->value = Variant{outer->identity()};
    check_refusals(DISP_E_TYPEMISMATCH, {{object, VT_I4}});
    inner->value.reset();
}

TEST_CASE("Bytes pass through a BSTR unchanged", "[change_type]") {
    Variant value{SafeArray::from_bytes("a\0b\0c", 5)};
    CHECK_HR(VariantChangeType(&value, &value, 0, VT_I4), DISP_E_TYPEMISMATCH);
    REQUIRE_OK(VariantChangeType(&value, &value, 0, VT_BSTR));
    REQUIRE_OK(VariantChangeType(&value, &value, 0, VT_ARRAY | VT_UI1));
    REQUIRE(value.parray->rgsabound[0].cElements == 5);
    CHECK(memcmp(value.parray->pvData, "a\0b\0c", 5) == 0);
}

TEST_CASE("Rounding agrees with the processor's", "[change_type]") {
    std::mt19937_64 random{2};
    for (int i = 0; i < 2000; ++i) {
        const double value = std::ldexp(static_cast<std::int32_t>(random()), -static_cast<int>(random() % 8));
        CAPTURE(value);
        REQUIRE(static_cast<long long>(_variant_t{value}) == std::llrint(value));
    }
}
