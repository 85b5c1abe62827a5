#ifndef GOLDENDIFF_BASE_HASH_TABLE_H_
#define GOLDENDIFF_BASE_HASH_TABLE_H_

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"

namespace gd::inline base {

// An Abseil table that fails to allocate is left corrupt, and its destructor then crashes. This one
// becomes empty instead, and leaks what it held, so that the C API can report the failure.
template <typename Base>
class HashTable : private Base {
 public:
  using Base::begin, Base::end, Base::size, Base::empty, Base::find, Base::contains, Base::count,
      Base::erase, Base::extract, Base::clear;
  using typename Base::const_iterator, typename Base::iterator, typename Base::key_type,
      typename Base::value_type;

  HashTable() = default;
  template <typename Iterator>
  HashTable(Iterator first, Iterator last) {
    insert(first, last);
  }
  HashTable(std::initializer_list<value_type> values) : HashTable(values.begin(), values.end()) {}
  HashTable(const HashTable& other) : HashTable(other.begin(), other.end()) {}
  HashTable(HashTable&& other) noexcept = default;
  HashTable& operator=(HashTable other) noexcept {
    Base::swap(other);
    return *this;
  }
  ~HashTable() = default;

  void reserve(size_t count) {
    Guarded([&] { Base::reserve(count); });
  }
  template <typename... Arguments>
  std::pair<iterator, bool> emplace(Arguments&&... arguments) {
    return Guarded([&] { return Base::emplace(std::forward<Arguments>(arguments)...); });
  }
  std::pair<iterator, bool> insert(value_type value) { return emplace(std::move(value)); }
  template <typename Iterator>
  void insert(Iterator first, Iterator last) {
    for (; first != last; ++first) emplace(*first);
  }

  // For maps.
  template <typename... Arguments>
  std::pair<iterator, bool> try_emplace(const key_type& key, Arguments&&... arguments) {
    return Guarded([&] { return Base::try_emplace(key, std::forward<Arguments>(arguments)...); });
  }
  auto& operator[](const key_type& key) { return try_emplace(key).first->second; }
  auto& at(const key_type& key) { return Base::at(key); }
  const auto& at(const key_type& key) const { return Base::at(key); }

 private:
  template <typename Change>
  auto Guarded(const Change& change) {
    try {
      return change();
    } catch (...) {
      std::construct_at(static_cast<Base*>(this));
      throw;
    }
  }
};

template <typename Key, typename Mapped>
using HashMap = HashTable<absl::flat_hash_map<Key, Mapped>>;
template <typename Key>
using HashSet = HashTable<absl::flat_hash_set<Key>>;

}  // namespace gd::inline base

#endif  // GOLDENDIFF_BASE_HASH_TABLE_H_
