// Lets any type be the name in a cast, such as `unsigned long`, with no old-style cast.
template <typename T> using As = T;

// A parameter, empty until it is read. Users' parsers give and take this type.
template <typename T> using Field = ::mlir::FailureOr<T>;

// One run of the parser of `def`. A function that takes it returns true if it failed.
struct Reading {
  ::mlir::AsmParser &parser;
  ::llvm::SMLoc start, lentAt;
  const char *def;
  // Whether the optional tail of `params` is over.
  bool hasEnded = false;

  Reading(::mlir::AsmParser &to, ::llvm::SMLoc at, const char *name) : parser(to), start(at), def(name) {}

  // As the `emitError` of `getChecked`.
  ::mlir::InFlightDiagnostic operator()() const { return parser.emitError(start); }

  // The parser, for a custom directive.
  ::mlir::AsmParser &lend() {
    lentAt = parser.getCurrentLocation();
    return parser;
  }

  bool goesOn(bool wantsComma) {
    hasEnded = wantsComma && parser.parseOptionalComma();
    return !hasEnded;
  }

  bool refuse(::llvm::SMLoc loc, const ::llvm::Twine &message) {
    parser.emitError(loc, message);
    return true;
  }

  bool rejectValue(const char *name, const char *type) {
    return refuse(parser.getCurrentLocation(), ::llvm::Twine("failed to parse ") + def + " parameter '" + name +
                                                   "' which is to be a `" + type + "`");
  }
};

template <typename T> bool isMissing(Reading &in, Field<T> &field, const char *name, const char *type) {
  return ::mlir::failed(field) && in.rejectValue(name, type);
}

template <typename T> bool readField(Reading &in, Field<T> &field, const char *name, const char *type) {
  field = ::mlir::FieldParser<T>::parse(in.parser);
  return ::mlir::failed(field) && in.rejectValue(name, type);
}

template <typename T> bool readSelfType(Reading &in, ::mlir::Type type, Field<T> &field, bool isRequired) {
  if (!type)
    return isRequired && in.refuse(in.start, "expected a trailing type");
  return !field.emplace(::llvm::dyn_cast<T>(type)) && in.refuse(in.start, "invalid kind of type specified");
}

// A custom directive has left a required parameter empty.
template <typename T> bool wasSkipped(Reading &in, Field<T> &field, const char *name) {
  return ::mlir::failed(field) &&
         in.refuse(in.lentAt, ::llvm::Twine("custom parser failed to parse parameter '") + name + "'");
}

// Whether the value that starts an optional group was there. A string or a list is no condition.
template <typename T, typename Test>
bool isFound(T &value, Test differsFromDefault) {
  if constexpr (std::is_constructible_v<bool, T &>)
    return static_cast<bool>(value);
  else
    return differsFromDefault(value);
}

// Whether `text` starts with `[...], name =`. A parser cannot look that far ahead, but its text
// ends in a null.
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

// A list in a `struct` has brackets if another entry follows. Unless `isFlat`, an element may
// start with a bracket too.
template <typename T>
bool readListEntry(Reading &in, Field<T> &field, const char *name, const char *type, bool isFlat) {
  bool mayHaveBrackets = isFlat || isBracketedBeforeKey(in.parser.getCurrentLocation().getPointer());
  if (!mayHaveBrackets || in.parser.parseOptionalLSquare())
    return readField(in, field, name, type);
  if (in.parser.parseOptionalRSquare())
    return readField(in, field, name, type) || (in.parser.parseRSquare() && in.rejectValue(name, type));
  field.emplace();
  return false;
}

template <typename T> bool readBracketedEntry(Reading &in, Field<T> &field, const char *name, const char *type) {
  if (in.parser.parseLSquare())
    return true;
  if (in.parser.parseOptionalRSquare())
    return readField(in, field, name, type) || in.parser.parseRSquare();
  field.emplace();
  return false;
}

// An enum attribute in a `struct` is its bare value. One that `isQualified` is printed in full.
template <typename Enum, typename T>
bool readEnumEntry(Reading &in, Field<T> &field, const char *name, const char *type, bool isQualified) {
  if (isQualified && *in.parser.getCurrentLocation().getPointer() == '#')
    return readField(in, field, name, type);
  Field<Enum> value = ::mlir::FieldParser<Enum>::parse(in.parser);
  if (::mlir::failed(value))
    return in.rejectValue(name, type);
  field = T::get(in.parser.getContext(), *value);
  return false;
}

// An older `AsmPrinter` knows nothing of indentation. Call it with 0, which prefers the first.
template <typename Printer> auto breakLine(Printer &printer, int) -> decltype(printer.printNewline()) {
  printer.printNewline();
}
template <typename Printer> void breakLine(Printer &printer, long) { printer.getStream() << '\n'; }

struct StructKey {
  const char *name;
  bool isRequired;
  bool isSeen = false;
};

// Reads all of a `struct` directive but its values.
struct Struct {
  ::mlir::AsmParser &parser;
  StructKey *keys;
  unsigned size, required = 0, seen = 0;
  // The key whose value comes next.
  unsigned current = 0;
  bool hasFailed = false;

  Struct(::mlir::AsmParser &from, StructKey *all, unsigned count) : parser(from), keys(all), size(count) {
    for (unsigned i = 0; i != size; ++i)
      required += keys[i].isRequired;
  }

  // Reads up to the next value or failure, and tells whether there is one.
  bool next() {
    if (required == size) {
      if (seen == size)
        return false;
      if (seen != 0 && parser.parseComma())
        return hasFailed = true;
    } else if (seen != 0 && parser.parseOptionalComma()) {
      for (unsigned i = 0; i != size; ++i)
        if (keys[i].isRequired && !keys[i].isSeen)
          return fail("struct is missing required parameter: ", keys[i].name);
      return false;
    }
    ::llvm::StringRef name;
    if (seen == 0 && required == 0) {
      if (parser.parseOptionalKeyword(&name))
        return false;
    } else if (parser.parseKeyword(&name)) {
      return fail("expected a parameter name in struct", "");
    }
    if (parser.parseEqual())
      return hasFailed = true;
    for (current = 0; current != size; ++current) {
      if (!keys[current].isSeen && name == keys[current].name) {
        ++seen;
        return keys[current].isSeen = true;
      }
    }
    return fail("duplicate or unknown struct parameter name: ", name);
  }

  bool fail(const char *message, ::llvm::StringRef name) {
    parser.emitError(parser.getCurrentLocation(), message + name);
    return hasFailed = true;
  }
};
