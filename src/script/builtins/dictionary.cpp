// Scripting.Dictionary.
#include <fmt/core.h>

#include <list>
#include <map>
#include <tuple>

#include "host/host.hpp"
#include "runtime/host_object.hpp"
#include "runtime/operators.hpp"

namespace mqport::script {
namespace {

class Dictionary final : public TableObject<Dictionary> {
public:
    Dictionary() : TableObject{{"Dictionary", true}} {}
    ~Dictionary() override {
        std::vector<Value> held;
        for (Entry& entry : entries_) {
            for (Value* value : {&entry.key, &entry.item}) {
                if (value->object() || value->array()) held.push_back(std::move(*value));
            }
        }
        dispose(std::move(held));
    }

    static Members members() {
        using Self = Dictionary&;
        static constexpr Member<Dictionary> table[] = {
            // As on Windows, reading a key that is absent adds it.
            {"Item", "Key", [](Self d, Args a) { return d.item(a[0]); },
             [](Self d, Args a, const Value& item) { d.item(a[0]) = item; }},
            {"Add", "Key Item",
             [](Self d, Args a) {
                 d.require_absent(a[0]);
                 d.item(a[0]) = a[1];
             }},
            {"Exists", "Key", [](Self d, Args a) { return d.index_.contains(d.key_of(a[0])); }},
            {"Count", "", [](Self d, Args) { return Value::count(d.index_.size()); }},
            {"Keys", "", [](Self d, Args) { return d.column(&Entry::key); }},
            {"Items", "", [](Self d, Args) { return d.column(&Entry::item); }},
            {"_NewEnum", "", [](Self d, Args) { return d.column(&Entry::key); }},
            {"Remove", "Key", [](Self d, Args a) { d.entries_.erase(d.extract(a[0])); }},
            {"RemoveAll", "",
             [](Self d, Args) {
                 d.index_.clear();
                 d.entries_.clear();
             }},
            {"Key", "Key",
             [](Self, Args) { fail(Fault::argument_count, "Dictionary.Key can only be assigned."); },
             [](Self d, Args a, const Value& key) { d.rename(a[0], key); }},
            {"CompareMode", "", [](Self d, Args) { return d.compare_mode_; },
             [](Self d, Args, const Value& mode) { d.set_compare_mode(to_long(mode)); }},
        };
        return table;
    }

private:
    struct Entry {
        Value key;
        Value item;
    };
    using Entries = std::list<Entry>;
    /// A kind, then a number or a text. Numbers of any type are one kind.
    using Key = std::tuple<VARTYPE, long double, std::wstring>;

    [[nodiscard]] Key key_of(const Value& key) const {
        if (key.array()) fail(Fault::invalid_argument, "an array cannot be the key of a Dictionary.");
        if (key.is_null()) return {VT_NULL, 0, {}};
        if (key.is_object()) {
            const auto identity = ComPtr<IUnknown>{key.object()}.as<IUnknown>();
            return {
                VT_UNKNOWN, static_cast<long double>(reinterpret_cast<std::uintptr_t>(identity.get())), {}};
        }
        if (!key.text() && !key.is_empty()) return {VT_R8, number_of(key), {}};
        const Text text = to_text(key);
        return {VT_BSTR, 0, compare_mode_ == 0 ? std::wstring{text.view()} : to_lower(text.view())};
    }

    Value& item(const Value& key) {
        Key wanted = key_of(key);
        if (const auto found = index_.find(wanted); found != index_.end()) return found->second->item;
        Entries added{{key, {}}};
        index_.emplace(std::move(wanted), added.begin());
        entries_.splice(entries_.end(), added);
        return entries_.back().item;
    }

    void require_absent(const Value& key) const {
        if (index_.contains(key_of(key))) fail(Fault::duplicate_key, describe(key) + '.');
    }

    /// Takes a key out of the index.
    Entries::iterator extract(const Value& key) {
        const auto node = index_.extract(key_of(key));
        if (!node) fail(Fault::element_not_found, fmt::format("no key is {}.", describe(key)));
        return node.mapped();
    }

    void rename(const Value& key, const Value& new_key) {
        if (key_of(key) != key_of(new_key)) require_absent(new_key);
        const auto entry = extract(key);
        entry->key = new_key;
        index_.emplace(key_of(new_key), entry);
    }

    void set_compare_mode(LONG mode) {
        if (!index_.empty())
            fail(Fault::invalid_argument, "CompareMode can change only while the Dictionary is empty.");
        if (mode < 0) fail(Fault::invalid_argument, "CompareMode cannot be negative.");
        compare_mode_ = mode;
    }

    [[nodiscard]] Array column(Value Entry::*part) const {
        std::vector<Value> values;
        values.reserve(entries_.size());
        for (const Entry& entry : entries_) values.push_back(entry.*part);
        return Array{std::move(values)};
    }

    Entries entries_;
    std::map<Key, Entries::iterator> index_;
    LONG compare_mode_ = 0;
};

}  // namespace

Value make_dictionary() { return make_object<Dictionary>(); }

}  // namespace mqport::script
