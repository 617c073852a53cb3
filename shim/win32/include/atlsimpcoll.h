// ATL's simple array and map. A bad index throws CAtlException.
#pragma once

#include <atldef.h>

#include <memory>
#include <vector>

namespace ATL {
namespace detail {

template <class Element, class Index>
class Array {
public:
    Element& operator[](Index at) { return items_[checked(at)].value; }
    const Element& operator[](Index at) const { return items_[checked(at)].value; }
    Element* GetData() { return items_.empty() ? nullptr : std::addressof(items_[0].value); }
    const Element* GetData() const { return items_.empty() ? nullptr : std::addressof(items_[0].value); }
    void RemoveAll() { items_.clear(); }

protected:
    // Keeps an array of bool from being packed into bits.
    struct Item {
        Element value;
    };

    size_t checked(Index at) const {
        ATLENSURE_THROW(static_cast<size_t>(at) < items_.size(), E_INVALIDARG);
        return static_cast<size_t>(at);
    }
    auto place(size_t at) { return items_.begin() + static_cast<ptrdiff_t>(at); }

    std::vector<Item> items_;
};

}  // namespace detail

template <class T>
class CSimpleArray : public detail::Array<T, int> {
public:
    int GetSize() const { return static_cast<int>(this->items_.size()); }
    BOOL Add(const T& value) {
        this->items_.push_back({value});
        return TRUE;
    }
    int Find(const T& value) const {
        for (int at = 0; at < GetSize(); ++at) {
            if ((*this)[at] == value) return at;
        }
        return -1;
    }
    BOOL Remove(const T& value) { return RemoveAt(Find(value)); }
    BOOL RemoveAt(int at) {
        if (at < 0 || at >= GetSize()) return FALSE;
        this->items_.erase(this->place(static_cast<size_t>(at)));
        return TRUE;
    }
    BOOL SetAtIndex(int at, const T& value) {
        if (at < 0 || at >= GetSize()) return FALSE;
        (*this)[at] = value;
        return TRUE;
    }
};

template <class Key, class Value>
class CSimpleMap {
public:
    int GetSize() const { return keys_.GetSize(); }
    BOOL Add(const Key& key, const Value& value) { return values_.Add(value) && keys_.Add(key); }
    int FindKey(const Key& key) const { return keys_.Find(key); }
    int FindVal(const Value& value) const { return values_.Find(value); }
    Key& GetKeyAt(int at) const { return keys_[at]; }
    Value& GetValueAt(int at) const { return values_[at]; }
    Value Lookup(const Key& key) const {
        const int at = FindKey(key);
        return at < 0 ? Value() : values_[at];
    }
    Key ReverseLookup(const Value& value) const {
        const int at = FindVal(value);
        return at < 0 ? Key() : keys_[at];
    }
    BOOL SetAt(const Key& key, const Value& value) { return values_.SetAtIndex(FindKey(key), value); }
    BOOL Remove(const Key& key) { return RemoveAt(FindKey(key)); }
    BOOL RemoveAt(int at) { return keys_.RemoveAt(at) && values_.RemoveAt(at); }
    void RemoveAll() {
        keys_.RemoveAll();
        values_.RemoveAll();
    }

private:
    // A const map hands out references that are not const.
    mutable CSimpleArray<Key> keys_;
    mutable CSimpleArray<Value> values_;
};

}  // namespace ATL
