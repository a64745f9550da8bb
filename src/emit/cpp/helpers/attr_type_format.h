/// Lets any type be the name in a cast, such as `unsigned long`, with no old-style cast.
template <typename T>
using As = T;

/// Reports an error. The result converts to a null attribute or type.
inline std::nullptr_t fail(::mlir::AsmParser &parser, ::llvm::SMLoc loc, const char *message) {
  parser.emitError(loc, message);
  return nullptr;
}
inline std::nullptr_t fail(::mlir::AsmParser &parser, const char *message) {
  return fail(parser, parser.getCurrentLocation(), message);
}

/// The `emitError` argument of `getChecked`.
struct ErrorAt {
  ::mlir::AsmParser &parser;
  ::llvm::SMLoc loc;
  ::mlir::InFlightDiagnostic operator()() const { return parser.emitError(loc); }
};

/// Whether the value that starts an optional group was there. A string or a list is no condition.
template <typename T, typename Test>
bool isFound(T &value, Test differsFromDefault) {
  if constexpr (std::is_constructible_v<bool, T &>)
    return static_cast<bool>(value);
  else
    return differsFromDefault(value);
}

struct StructKey {
  const char *name;
  bool isRequired;
  bool isSeen;
};

/// Whether `text` starts with `[...], name =`. A parser cannot look that far ahead, but its text
/// ends in a null.
inline bool isBracketedBeforeKey(const char *text) {
  if (*text != '[')
    return false;
  auto skip = [&](auto holds) {
    while (*text && holds(*text))
      ++text;
  };
  auto skipBlanks = [&] {
    for (;;) {
      skip([](char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; });
      if (text[0] != '/' || text[1] != '/')
        return;
      skip([](char c) { return c != '\n'; });
    }
  };
  int depth = 0;
  do {
    if (*text == '"')
      while (*++text && *text != '"')
        text += *text == '\\' && text[1];
    if (!*text)
      return false;
    depth += (*text == '[') - (*text == ']');
    ++text;
    skipBlanks();
  } while (depth != 0);
  if (*text++ != ',')
    return false;
  skipBlanks();
  skip([](char c) {
    return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  });
  skipBlanks();
  return *text == '=';
}

/// Parses all of a `struct` directive but its values.
struct StructParser {
  ::mlir::AsmParser &parser;
  StructKey *keys;
  unsigned size;
  unsigned required;
  /// The key whose value comes next.
  unsigned current = 0;
  unsigned seen = 0;
  bool hasFailed = false;

  /// Parses up to the next value, and tells whether there is one.
  bool next() {
    if (required == size) {
      if (seen == size)
        return false;
      if (seen != 0 && parser.parseComma())
        return stop();
    } else if (seen != 0 && parser.parseOptionalComma()) {
      for (unsigned i = 0; i != size; ++i)
        if (keys[i].isRequired && !keys[i].isSeen)
          return stop("struct is missing required parameter: ", keys[i].name);
      return false;
    }
    ::llvm::StringRef name;
    if (seen == 0 && required == 0) {
      if (parser.parseOptionalKeyword(&name))
        return false;
    } else if (parser.parseKeyword(&name)) {
      return stop("expected a parameter name in struct", "");
    }
    if (parser.parseEqual())
      return stop();
    for (current = 0; current != size; ++current) {
      if (!keys[current].isSeen && name == keys[current].name) {
        keys[current].isSeen = true;
        ++seen;
        return true;
      }
    }
    return stop("duplicate or unknown struct parameter name: ", name);
  }

  /// Parses a list, which has brackets if another entry follows. Unless `isFlat`, an element may
  /// start with a bracket too.
  template <typename List>
  ::mlir::FailureOr<List> list(bool isFlat) {
    bool mayHaveBrackets = isFlat || isBracketedBeforeKey(parser.getCurrentLocation().getPointer());
    if (!mayHaveBrackets || parser.parseOptionalLSquare())
      return ::mlir::FieldParser<List>::parse(parser);
    if (!parser.parseOptionalRSquare())
      return List();
    ::mlir::FailureOr<List> elements = ::mlir::FieldParser<List>::parse(parser);
    if (::mlir::failed(elements) || parser.parseRSquare())
      return ::mlir::failure();
    return elements;
  }

  bool stop() {
    hasFailed = true;
    return false;
  }

  bool stop(const char *message, ::llvm::StringRef name) {
    parser.emitError(parser.getCurrentLocation(), message + name);
    return stop();
  }
};
