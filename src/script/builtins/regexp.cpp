// RegExp, and the objects that its Execute gives.
#include <fmt/core.h>
#include <unicode/regex.h>

#include <algorithm>
#include <functional>

#include "builtins/builtins.hpp"
#include "builtins/regexp_pattern.hpp"
#include "host/host.hpp"
#include "runtime/automation.hpp"
#include "runtime/host_object.hpp"

namespace mqport::script {
namespace {

/// The matches in one text. Group 0 is the whole of a match.
struct Found {
    /// In the script's characters. `start` is -1 for a group that took no part.
    struct Span {
        LONG start;
        LONG end;
    };

    Text text;
    std::size_t groups;
    std::vector<Span> spans{};

    [[nodiscard]] std::size_t count() const { return spans.size() / groups; }
    [[nodiscard]] Span span(std::size_t match, std::size_t group = 0) const {
        return spans[match * groups + group];
    }
    [[nodiscard]] std::wstring_view view(std::size_t match, std::size_t group = 0) const {
        const auto [start, end] = span(match, group);
        return start < 0 ? std::wstring_view{} : text.view().substr(start, end - start);
    }
    [[nodiscard]] Value value(std::size_t match, std::size_t group = 0) const {
        return span(match, group).start < 0 ? Value{} : Value{view(match, group)};
    }
};

/// Matches or SubMatches. Items are made when they are asked for.
class FoundList final : public TableObject<FoundList> {
public:
    FoundList(std::string_view name, std::size_t count, std::function<Value(std::size_t)> item)
        : TableObject{{name, true}}, count_{static_cast<LONG>(count)}, item_{std::move(item)} {}

    static Members members() {
        using Self = FoundList&;
        static constexpr Member<FoundList> table[] = {
            {"Item", "Index",
             [](Self list, Args a) {
                 if (list.count_ == 0)
                     fail(Fault::invalid_argument, "nothing was matched. Check Count first.");
                 return list.item_(a.within(0, 0, list.count_ - 1));
             }},
            {"Count", "", [](Self list, Args) { return list.count_; }},
            {"_NewEnum", "",
             [](Self list, Args) {
                 Array all{VT_VARIANT, {{static_cast<ULONG>(list.count_), 0}}};
                 for (std::size_t i = 0; i < all.size(); ++i) all.set(i, list.item_(i));
                 return all;
             }},
        };
        return table;
    }

private:
    LONG count_;
    std::function<Value(std::size_t)> item_;
};

class Match final : public TableObject<Match> {
public:
    Match(std::shared_ptr<const Found> found, std::size_t index)
        : TableObject{{"IMatch2", true}}, found_{std::move(found)}, index_{index} {}

    static Members members() {
        using Self = Match&;
        static constexpr Member<Match> table[] = {
            {"Value", "", [](Self m, Args) { return m.found_->value(m.index_); }},
            {"FirstIndex", "", [](Self m, Args) { return m.found_->span(m.index_).start; }},
            {"Length", "", [](Self m, Args) { return Value::count(m.found_->view(m.index_).size()); }},
            {"SubMatches", "Index?",
             [](Self m, Args a) {
                 const Value list =
                     make_object<FoundList>("ISubMatches", m.found_->groups - 1,
                                            [found = m.found_, match = m.index_](std::size_t i) {
                                                return found->value(match, i + 1);
                                            });
                 return a.has(0) ? invoke(list, {}, DISPATCH_PROPERTYGET, {a.all()}) : list;
             }},
        };
        return table;
    }

private:
    std::shared_ptr<const Found> found_;
    std::size_t index_;
};

/// Appends `form` with $1 to $99, $&, $`, $' and $$ filled in. Any other $ is itself.
void append_filled(std::wstring& result, std::wstring_view form, const Found& found, std::size_t match) {
    for (std::size_t i = 0; i < form.size(); ++i) {
        const wchar_t code = form[i] == L'$' && i + 1 < form.size() ? form[i + 1] : L'\0';
        std::size_t group = 0;
        std::size_t digits = 0;
        for (const wchar_t c : form.substr(i + 1, code ? 2 : 0)) {
            if (c < L'0' || c > L'9' || group * 10 + (c - L'0') >= found.groups) break;
            group = group * 10 + (c - L'0');
            ++digits;
        }
        if (group != 0 || code == L'&') {
            result += found.view(match, group);
            i += std::max<std::size_t>(digits, 1);
        } else if (code == L'`' || code == L'\'') {
            const auto [start, end] = found.span(match);
            result += code == L'`' ? found.text.view().substr(0, start) : found.text.view().substr(end);
            ++i;
        } else {
            result += form[i];
            if (code == L'$') ++i;
        }
        require_string_space(result.size());
    }
}

/// A procedure from GetRef takes the match, its groups, its index and the whole text.
Text replacement_from(const Value& procedure, const Found& found, std::size_t match) {
    Actuals given;
    for (std::size_t group = 0; group < found.groups; ++group)
        given.values.push_back(found.value(match, group));
    given.values.emplace_back(found.span(match).start);
    given.values.emplace_back(found.text);
    return to_text(invoke(procedure, {}, DISPATCH_METHOD, given));
}

/// An object refuses Null as a mismatch, where a function calls it an invalid use.
Text text_of(const Value& value) {
    if (value.is_null()) fail(Fault::type_mismatch, "RegExp needs a String, not Null.");
    return to_text(value);
}

class RegExp final : public TableObject<RegExp> {
public:
    explicit RegExp(const Host& host) : TableObject{{"IRegExp2"}}, host_{host} {}

    static Members members() {
        using Self = RegExp&;
        static constexpr Member<RegExp> table[] = {
            {"Pattern", "", [](Self r, Args) { return r.pattern_; },
             [](Self r, Args, const Value& text) {
                 r.change(r.pattern_, std::wstring{text_of(text).view()});
             }},
            {"IgnoreCase", "", [](Self r, Args) { return r.options_.ignores_case; },
             [](Self r, Args, const Value& on) { r.change(r.options_.ignores_case, to_bool(on)); }},
            {"Multiline", "", [](Self r, Args) { return r.options_.is_multiline; },
             [](Self r, Args, const Value& on) { r.change(r.options_.is_multiline, to_bool(on)); }},
            {"Global", "", [](Self r, Args) { return r.is_global_; },
             [](Self r, Args, const Value& on) { r.is_global_ = to_bool(on); }},
            {"Test", "SourceString",
             [](Self r, Args a) { return r.find(text_of(a[0]), false).count() != 0; }},
            {"Execute", "SourceString",
             [](Self r, Args a) {
                 const auto found = std::make_shared<const Found>(r.find(text_of(a[0]), r.is_global_));
                 return make_object<FoundList>("IMatchCollection2", found->count(), [found](std::size_t i) {
                     return make_object<Match>(found, i);
                 });
             }},
            {"Replace", "SourceString ReplaceVar",
             [](Self r, Args a) { return r.replace(text_of(a[0]), a[1]); }},
        };
        return table;
    }

private:
    template <class Setting>
    void change(Setting& setting, const Setting& value) {
        if (std::exchange(setting, value) != value) compiled_.reset();
    }

    /// As on Windows, a bad pattern is an error when it is used, and not when it is assigned.
    const icu::RegexPattern& compiled() {
        if (compiled_) return *compiled_;
        UErrorCode status = U_ZERO_ERROR;
        compiled_.reset(icu::RegexPattern::compile(
            icu::UnicodeString::fromUTF8(icu_pattern(pattern_, options_)), 0, status));
        if (compiled_) return *compiled_;
        fail(Fault::pattern_syntax,
             fmt::format("{} cannot be used ({}).", quote(pattern_), u_errorName(status)));
    }

    Found find(const Text& text, bool finds_all) {
        icu::UnicodeString units;
        std::vector<LONG> pairs;  // Where a character takes two units.
        for (const wchar_t c : text.view()) {
            if (c > 0xFFFF) pairs.push_back(units.length());
            units.append(static_cast<UChar32>(c > UCHAR_MAX_VALUE ? 0x10FFFF : c));
        }
        const auto index_of = [&](LONG unit) {
            return unit - static_cast<LONG>(std::ranges::lower_bound(pairs, unit) - pairs.begin());
        };

        UErrorCode status = U_ZERO_ERROR;
        const std::unique_ptr<icu::RegexMatcher> matcher{compiled().matcher(units, status)};
        if (!matcher) throw std::bad_alloc{};
        // Both limits grow with the text, so that its length alone does not trip them.
        matcher->setTimeLimit(10'000 + units.length() / 50, status);
        matcher->setStackLimit((8 << 20) + 128 * std::min(units.length(), 4 << 20), status);
        constexpr auto goes_on = [](const void* host, auto) -> UBool {
            return static_cast<UBool>(!static_cast<const Host*>(host)->stop.stop_requested());
        };
        matcher->setMatchCallback(goes_on, &host_, status);
        matcher->setFindProgressCallback(goes_on, &host_, status);

        Found found{text, static_cast<std::size_t>(matcher->groupCount()) + 1};
        while ((finds_all || found.spans.empty()) && matcher->find(status) != 0) {
            for (int group = 0; group <= matcher->groupCount(); ++group) {
                found.spans.push_back(
                    {index_of(matcher->start(group, status)), index_of(matcher->end(group, status))});
            }
            require_array_space(found.count());
        }
        host_.throw_if_interrupted();
        if (U_SUCCESS(status)) return found;
        fail(Fault::cannot_perform,
             fmt::format("matching {} takes too much {}. Look for a repeat inside a repeat, or anchor it.",
                         quote(pattern_), status == U_REGEX_TIME_OUT ? "time" : "memory"));
    }

    std::wstring replace(const Text& text, const Value& replacement) {
        const Text form = replacement.object() ? Text{L""} : text_of(replacement);
        const Found found = find(text, is_global_);
        std::wstring result;
        LONG copied = 0;
        for (std::size_t i = 0; i < found.count(); copied = found.span(i++).end) {
            result += text.view().substr(copied, found.span(i).start - copied);
            if (replacement.object()) result += replacement_from(replacement, found, i).view();
            append_filled(result, form.view(), found, i);
            require_string_space(result.size());
        }
        return result.append(text.view().substr(copied));
    }

    const Host& host_;
    std::wstring pattern_;
    PatternOptions options_;
    bool is_global_ = false;
    std::unique_ptr<icu::RegexPattern> compiled_;
};

}  // namespace

Value make_regexp(const Host& host) { return make_object<RegExp>(host); }

}  // namespace mqport::script
