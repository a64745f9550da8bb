// One instance for each type, where hash_combine makes several for each list of types.
template <typename T>
size_t hashOf(const T &value) {
  using ::llvm::hash_value;
  return hash_value(value);
}

inline ::llvm::hash_code combine(std::initializer_list<size_t> hashes) {
  if (hashes.size() == 1)
    return *hashes.begin();
  return ::llvm::hash_combine_range(hashes.begin(), hashes.end());
}
