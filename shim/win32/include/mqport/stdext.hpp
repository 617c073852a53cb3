// Visual C++'s hash_map and hash_set. Their traits also order the keys, so the ordered containers serve.
#pragma once

#include <functional>
#include <map>
#include <set>

namespace stdext {

template <class Key, class Less = std::less<Key>>
struct hash_compare {
    hash_compare() = default;
    hash_compare(Less less) : comp{less} {}
    bool operator()(const Key& left, const Key& right) const { return comp(left, right); }

    Less comp;
};

template <class Key, class Value, class Traits = hash_compare<Key>>
using hash_map = std::map<Key, Value, Traits>;
template <class Key, class Value, class Traits = hash_compare<Key>>
using hash_multimap = std::multimap<Key, Value, Traits>;
template <class Key, class Traits = hash_compare<Key>>
using hash_set = std::set<Key, Traits>;
template <class Key, class Traits = hash_compare<Key>>
using hash_multiset = std::multiset<Key, Traits>;

}  // namespace stdext
