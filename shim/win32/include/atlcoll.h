// ATL's array, list and map, over the standard containers.
#pragma once

#include <atlbase.h>

#include <cstring>
#include <list>
#include <map>

using POSITION = struct mqport_position*;

namespace ATL {

template <class T>
struct CElementTraits {
    static int CompareElementsOrdered(const T& left, const T& right) {
        if constexpr (std::is_same_v<T, GUID>) {
            return std::memcmp(&left, &right, sizeof left);
        } else {
            return left < right ? -1 : right < left;
        }
    }
    static bool CompareElements(const T& left, const T& right) { return left == right; }
};
template <class T>
struct CStringElementTraits : CElementTraits<T> {};
template <class T>
struct CStringElementTraitsI {
    static int CompareElementsOrdered(const T& left, const T& right) { return left.CompareNoCase(right); }
    static bool CompareElements(const T& left, const T& right) { return left.CompareNoCase(right) == 0; }
};

template <class E, class Traits = CElementTraits<E>>
class CAtlArray : public detail::Array<E, size_t> {
    using detail::Array<E, size_t>::items_;

public:
    size_t GetCount() const { return items_.size(); }
    bool IsEmpty() const { return items_.empty(); }
    bool SetCount(size_t count, int /*grow_by*/ = -1) {
        items_.resize(count);
        return true;
    }
    void FreeExtra() { items_.shrink_to_fit(); }
    E& GetAt(size_t at) { return (*this)[at]; }
    const E& GetAt(size_t at) const { return (*this)[at]; }
    void SetAt(size_t at, const E& value) { (*this)[at] = value; }
    void SetAtGrow(size_t at, E value) {
        if (at >= GetCount()) SetCount(at + 1);
        SetAt(at, value);
    }
    size_t Add(const E& value = E()) {
        items_.push_back({value});
        return GetCount() - 1;
    }
    size_t Append(const CAtlArray& other) {
        const size_t first = GetCount();
        for (size_t at = 0, count = other.GetCount(); at < count; ++at) Add(other[at]);
        return first;
    }
    void Copy(const CAtlArray& other) { items_ = other.items_; }
    void InsertAt(size_t at, E value, size_t count = 1) {
        if (at > GetCount()) SetCount(at);
        items_.insert(this->place(at), count, {value});
    }
    void RemoveAt(size_t at, size_t count = 1) {
        ATLENSURE_THROW(at <= GetCount() && count <= GetCount() - at, E_INVALIDARG);
        items_.erase(this->place(at), this->place(at + count));
    }
};

template <class E, class Traits = CElementTraits<E>>
class CAtlList {
    struct Node;
    using Place = typename std::list<Node>::iterator;
    struct Node {
        E value;
        Place place;
    };

public:
    explicit CAtlList(UINT /*block_size*/ = 10) {}
    CAtlList(const CAtlList&) = delete;
    CAtlList& operator=(const CAtlList&) = delete;

    size_t GetCount() const { return nodes_.size(); }
    bool IsEmpty() const { return nodes_.empty(); }
    POSITION GetHeadPosition() const { return position(nodes_.begin()); }
    POSITION GetTailPosition() const { return before(nodes_.end()); }
    E& GetAt(POSITION at) const { return place(at)->value; }
    E& GetHead() const { return GetAt(GetHeadPosition()); }
    E& GetTail() const { return GetAt(GetTailPosition()); }
    E& GetNext(POSITION& at) const { return GetAt(std::exchange(at, position(std::next(place(at))))); }
    E& GetPrev(POSITION& at) const { return GetAt(std::exchange(at, before(place(at)))); }
    void SetAt(POSITION at, const E& value) { GetAt(at) = value; }
    POSITION AddHead(const E& value = E()) { return insert(nodes_.begin(), value); }
    POSITION AddTail(const E& value = E()) { return insert(nodes_.end(), value); }
    POSITION InsertBefore(POSITION at, const E& value) {
        return at ? insert(place(at), value) : AddHead(value);
    }
    POSITION InsertAfter(POSITION at, const E& value) {
        return at ? insert(std::next(place(at)), value) : AddTail(value);
    }
    void RemoveAt(POSITION at) { nodes_.erase(place(at)); }
    E RemoveHead() { return take(GetHeadPosition()); }
    E RemoveTail() { return take(GetTailPosition()); }
    void RemoveHeadNoReturn() { RemoveAt(GetHeadPosition()); }
    void RemoveTailNoReturn() { RemoveAt(GetTailPosition()); }
    void RemoveAll() { nodes_.clear(); }
    POSITION Find(const E& value, POSITION after = nullptr) const {
        auto at = after ? std::next(place(after)) : nodes_.begin();
        while (at != nodes_.end() && !Traits::CompareElements(at->value, value)) ++at;
        return position(at);
    }
    POSITION FindIndex(size_t index) const {
        if (index >= GetCount()) return nullptr;
        return position(std::next(nodes_.begin(), static_cast<ptrdiff_t>(index)));
    }

private:
    static Place place(POSITION at) {
        ATLENSURE(at != nullptr);
        return static_cast<Node*>(static_cast<void*>(at))->place;
    }
    POSITION position(Place at) const {
        return at == nodes_.end() ? nullptr : reinterpret_cast<POSITION>(&*at);
    }
    POSITION before(Place at) const { return at == nodes_.begin() ? nullptr : position(std::prev(at)); }
    POSITION insert(Place next, const E& value) {
        const auto at = nodes_.insert(next, Node{value, {}});
        return position(at->place = at);
    }
    E take(POSITION at) {
        E value = std::move(GetAt(at));
        RemoveAt(at);
        return value;
    }

    mutable std::list<Node> nodes_;
};

template <class K, class V, class KeyTraits = CElementTraits<K>, class ValueTraits = CElementTraits<V>>
class CAtlMap {
public:
    struct CPair {
        const K m_key;
        V m_value;
    };

    explicit CAtlMap(UINT /*bins*/ = 17) {}
    size_t GetCount() const { return pairs_.size(); }
    bool IsEmpty() const { return pairs_.empty(); }
    CPair* Lookup(const K& key) const { return pair(pairs_.find(key)); }
    bool Lookup(const K& key, V& value) const {
        const CPair* found = Lookup(key);
        if (found) value = found->m_value;
        return found != nullptr;
    }
    V& operator[](const K& key) { return pairs_.try_emplace(key, CPair{key, V()}).first->second.m_value; }
    POSITION SetAt(const K& key, const V& value) {
        (*this)[key] = value;
        return position(Lookup(key));
    }
    bool RemoveKey(const K& key) { return pairs_.erase(key) != 0; }
    void RemoveAtPos(POSITION at) { pairs_.erase(pairs_.find(GetKeyAt(at))); }
    void RemoveAll() { pairs_.clear(); }
    POSITION GetStartPosition() const { return position(pair(pairs_.begin())); }
    CPair* GetAt(POSITION at) const {
        ATLENSURE(at != nullptr);
        return static_cast<CPair*>(static_cast<void*>(at));
    }
    const K& GetKeyAt(POSITION at) const { return GetAt(at)->m_key; }
    V& GetValueAt(POSITION at) const { return GetAt(at)->m_value; }
    void SetValueAt(POSITION at, const V& value) { GetValueAt(at) = value; }
    CPair* GetNext(POSITION& at) const {
        return GetAt(std::exchange(at, position(pair(pairs_.upper_bound(GetKeyAt(at))))));
    }
    const K& GetNextKey(POSITION& at) const { return GetNext(at)->m_key; }
    V& GetNextValue(POSITION& at) const { return GetNext(at)->m_value; }
    void GetNextAssoc(POSITION& at, K& key, V& value) const {
        key = GetKeyAt(at);
        value = GetNextValue(at);
    }

private:
    struct Less {
        bool operator()(const K& left, const K& right) const {
            return KeyTraits::CompareElementsOrdered(left, right) < 0;
        }
    };
    using Pairs = std::map<K, CPair, Less>;

    CPair* pair(typename Pairs::iterator at) const { return at == pairs_.end() ? nullptr : &at->second; }
    static POSITION position(CPair* at) { return reinterpret_cast<POSITION>(at); }

    mutable Pairs pairs_;
};

}  // namespace ATL
