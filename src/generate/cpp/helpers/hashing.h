// One instance for each type, where hash_combine makes several for each list of types.
template <typename T>
size_t hashOf(const T &value) {
  // A type may have no hash_value, and only say that its bytes can be hashed.
  constexpr bool isBytes = ::llvm::hashing::detail::is_hashable_data<T>::value;
  if constexpr (isBytes && !std::is_scalar_v<T>) {
    return ::llvm::hash_combine(value);
  } else {
    using ::llvm::hash_value;
    return hash_value(value);
  }
}

inline ::llvm::hash_code combine(std::initializer_list<size_t> hashes) {
  if (hashes.size() == 1)
    return *hashes.begin();
  return ::llvm::hash_combine_range(hashes.begin(), hashes.end());
}
