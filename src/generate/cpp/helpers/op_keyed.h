// What `prop-dict` takes as `key = value`.
struct KnownKey {
  const char *name;
  // What the error calls it if it is missing. Null if it may be.
  const char *requiredAs;
  bool mayStandAlone;
};

struct FoundKey {
  ::llvm::SMLoc loc;
  ::llvm::StringRef name;
  size_t position;
  bool hasValue;
};

using ValueReader = ::llvm::function_ref<::mlir::ParseResult(const FoundKey &)>;

inline bool readKeyedEntry(Parser &parser, ::llvm::ArrayRef<KnownKey> keys, ::llvm::MutableArrayRef<bool> seen,
                           ValueReader readValue) {
  FoundKey found{parser.getCurrentLocation(), {}, 0, true};
  if (parser.parseKeyword(&found.name))
    return true;
  while (found.position != keys.size() && found.name != keys[found.position].name)
    ++found.position;
  bool isKnown = found.position != keys.size();
  if (isKnown && keys[found.position].mayStandAlone)
    found.hasValue = !parser.parseOptionalEqual();
  else if (parser.parseEqual())
    return true;
  if (!isKnown || seen[found.position]) {
    parser.emitError(found.loc) << (keys.empty() ? "" : "duplicate or ")
                                << "unknown property in properties dictionary: " << found.name;
    return true;
  }
  seen[found.position] = true;
  return ::mlir::failed(readValue(found));
}

// Nothing, `<key = value, ...>`, or `<{...}>` as in the generic form.
LLVM_ATTRIBUTE_NOINLINE
inline bool readKeyed(Parser &parser, ::mlir::OperationState &state, ::std::initializer_list<KnownKey> known,
                      ::llvm::function_ref<::llvm::LogicalResult(::mlir::Attribute, EmitError)> fromDictionary,
                      ValueReader readValue) {
  ::llvm::ArrayRef<KnownKey> keys(known.begin(), known.size());
  ::llvm::SmallVector<bool, 16> seen(keys.size(), false);
  if (!parser.parseOptionalLess()) {
    ::llvm::SMLoc start = parser.getCurrentLocation();
    ::mlir::NamedAttrList entries;
    if (parser.parseOptionalAttrDict(entries))
      return true;
    if (parser.getCurrentLocation() != start) {
      ::mlir::Attribute dictionary = entries.getDictionary(parser.getContext());
      auto emit = [&] { return parser.emitError(start) << "invalid properties " << dictionary << ": "; };
      return parser.parseGreater() || ::mlir::failed(fromDictionary(dictionary, emit));
    }
    for (bool isFirst = true; parser.parseOptionalGreater(); isFirst = false)
      if ((!isFirst && parser.parseComma()) || readKeyedEntry(parser, keys, seen, readValue))
        return true;
  }
  for (size_t i = 0; i != keys.size(); ++i) {
    if (seen[i] || !keys[i].requiredAs)
      continue;
    ::mlir::emitError(state.location) << "properties dictionary is missing required " << keys[i].requiredAs << ": "
                                      << keys[i].name;
    return true;
  }
  return false;
}

inline bool readKeyedSizes(Parser &parser, const FoundKey &key, ::llvm::MutableArrayRef<int32_t> sizes) {
  ::llvm::SmallVector<int32_t> given;
  auto readOne = [&] { return parser.parseInteger(given.emplace_back()); };
  if (parser.parseCommaSeparatedList(Parser::Delimiter::Square, readOne))
    return true;
  if (given.size() != sizes.size()) {
    parser.emitError(key.loc) << "expected " << sizes.size() << " entries for " << key.name;
    return true;
  }
  ::llvm::copy(given, sizes.begin());
  return false;
}

// By its `FieldParser` if that suits a list, and else as an attribute.
template <typename T, typename Convert>
bool readKeyedProperty(Parser &parser, const FoundKey &key, T &storage, Convert convert) {
  auto emit = [&] {
    return parser.emitError(parser.getCurrentLocation()) << "invalid value for property " << key.name << ": ";
  };
  auto fromAttribute = [&](T &target, ::mlir::Attribute value) { return convert(target, value, emit); };
  return ::mlir::failed(::mlir::detail::parsePropertyWithFallback(parser, storage, fromAttribute));
}

// A method that gives a `bool` tells whether it printed the key.
struct KeyedPrinter {
  Printer &printer;
  ::llvm::ArrayRef<::llvm::StringRef> omitted;
  bool isOpen = false;
  LLVM_ATTRIBUTE_NOINLINE bool flag(::llvm::StringRef name, const char *after = "") {
    if (::llvm::is_contained(omitted, name))
      return false;
    printer.getStream() << (isOpen ? ", " : " <") << name << after;
    return isOpen = true;
  }
  bool key(::llvm::StringRef name) { return flag(name, " = "); }
  void sizes(::llvm::StringRef name, ::llvm::ArrayRef<int32_t> values) {
    if (!flag(name, " = ["))
      return;
    ::llvm::interleaveComma(values, printer.getStream());
    printText(printer, "]");
  }
  void close() {
    if (isOpen)
      printText(printer, ">");
  }
};
