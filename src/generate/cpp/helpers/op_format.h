// As in MLIR's own, a function that reads returns true if it failed.
using Parser = ::mlir::OpAsmParser;

using Printer = ::mlir::OpAsmPrinter;

using Unresolved = ::mlir::OpAsmParser::UnresolvedOperand;

// This and the next types are what custom directives take.
struct Operand {
  ::llvm::SMLoc loc;
  Unresolved value{};
};

struct OptionalOperand {
  ::llvm::SMLoc loc;
  ::std::optional<Unresolved> value;
};

struct Operands {
  ::llvm::SMLoc loc;
  ::llvm::SmallVector<Unresolved, 4> value;
};

struct OperandGroups {
  ::llvm::SMLoc loc;
  ::llvm::SmallVector<::llvm::SmallVector<Unresolved>> value;
};

using Types = ::llvm::SmallVector<::mlir::Type, 1>;

using TypeGroups = ::llvm::SmallVector<::llvm::SmallVector<::mlir::Type>>;

struct OwnedRegion {
  ::std::unique_ptr<::mlir::Region> value = ::std::make_unique<::mlir::Region>();
};

using Regions = ::llvm::SmallVector<::std::unique_ptr<::mlir::Region>, 2>;

using Successors = ::llvm::SmallVector<::mlir::Block *, 2>;

// Something optional was there, but did not parse.
inline bool isBroken(::mlir::OptionalParseResult outcome) {
  return outcome.has_value() && ::mlir::failed(*outcome);
}

inline bool reject(Parser &parser, ::llvm::SMLoc loc, const char *message) {
  parser.emitError(loc, message);
  return true;
}

inline bool readKeyword(::mlir::AsmParser &parser, const char *keyword) {
  return ::mlir::failed(parser.parseKeyword(keyword));
}

inline bool takesKeyword(::mlir::AsmParser &parser, const char *keyword) {
  return ::mlir::succeeded(parser.parseOptionalKeyword(keyword));
}

inline bool repeatsClause(Parser &parser, bool &seen, const char *keyword) {
  if (seen) {
    parser.emitError(parser.getNameLoc())
        << "`" << keyword << "` clause can appear at most once in the expansion of the oilist directive";
    return true;
  }
  seen = true;
  return false;
}

// Only a custom directive notes where its operand starts. Any other operand knows that itself.
inline ::llvm::SMLoc startOf(const Operand &operand) {
  return operand.loc.isValid() ? operand.loc : operand.value.location;
}

LLVM_ATTRIBUTE_NOINLINE
inline bool readOptionalOperand(Parser &parser, OptionalOperand &operand) {
  operand.loc = parser.getCurrentLocation();
  Unresolved value;
  ::mlir::OptionalParseResult outcome = parser.parseOptionalOperand(value);
  if (outcome.has_value())
    operand.value = value;
  return isBroken(outcome);
}

LLVM_ATTRIBUTE_NOINLINE
inline bool readOperands(Parser &parser, Operands &operands) {
  operands.loc = parser.getCurrentLocation();
  return ::mlir::failed(parser.parseOperandList(operands.value));
}

inline bool readOperandGroups(Parser &parser, OperandGroups &groups) {
  groups.loc = parser.getCurrentLocation();
  for (bool more = true; more && !parser.parseOptionalLParen(); more = !parser.parseOptionalComma())
    if (parser.parseOperandList(groups.value.emplace_back()) || parser.parseRParen())
      return true;
  return false;
}

template <typename T> bool readType(Parser &parser, ::mlir::Type &type) {
  T specific;
  bool broken = ::mlir::failed(parser.parseCustomTypeWithFallback(specific));
  type = specific;
  return broken;
}

inline bool readTypeGroups(Parser &parser, TypeGroups &groups) {
  for (bool more = true; more && !parser.parseOptionalLParen(); more = !parser.parseOptionalComma()) {
    auto &group = groups.emplace_back();
    bool isEmpty = !parser.parseOptionalRParen();
    if (!isEmpty && (parser.parseTypeList(group) || parser.parseRParen()))
      return true;
  }
  return false;
}

LLVM_ATTRIBUTE_NOINLINE
inline bool readFunctionalType(Parser &parser, ::llvm::ArrayRef<::mlir::Type> &inputs,
                               ::llvm::ArrayRef<::mlir::Type> &results) {
  ::mlir::FunctionType type;
  if (parser.parseType(type))
    return true;
  inputs = type.getInputs();
  results = type.getResults();
  return false;
}

inline bool readRegions(Parser &parser, Regions &regions) {
  ::std::unique_ptr<::mlir::Region> first;
  ::mlir::OptionalParseResult outcome = parser.parseOptionalRegion(first);
  if (!outcome.has_value() || isBroken(outcome))
    return outcome.has_value();
  regions.push_back(::std::move(first));
  while (!parser.parseOptionalComma()) {
    regions.push_back(::std::make_unique<::mlir::Region>());
    if (parser.parseRegion(*regions.back()))
      return true;
  }
  return false;
}

inline void ensureBlock(::mlir::Region &region) {
  if (region.empty())
    region.emplaceBlock();
}

inline bool readSuccessors(Parser &parser, Successors &successors) {
  ::mlir::Block *block = nullptr;
  ::mlir::OptionalParseResult outcome = parser.parseOptionalSuccessor(block);
  if (!outcome.has_value() || isBroken(outcome))
    return outcome.has_value();
  for (successors.push_back(block); !parser.parseOptionalComma(); successors.push_back(block))
    if (parser.parseSuccessor(block))
      return true;
  return false;
}

struct EnumCase {
  ::llvm::SMLoc loc;
  ::llvm::StringRef text;
};

// A keyword or a string. Without a message for its absence it is optional.
LLVM_ATTRIBUTE_NOINLINE
inline bool readEnumCase(Parser &parser, EnumCase &found, ::llvm::ArrayRef<::llvm::StringRef> keywords,
                         const char *ifAbsent) {
  found.loc = parser.getCurrentLocation();
  if (!parser.parseOptionalKeyword(&found.text, keywords))
    return false;
  ::mlir::StringAttr string;
  ::mlir::OptionalParseResult outcome =
      parser.parseOptionalAttribute(string, parser.getBuilder().getNoneType());
  if (!outcome.has_value())
    return ifAbsent && reject(parser, found.loc, ifAbsent);
  if (isBroken(outcome))
    return true;
  found.text = string.getValue();
  return false;
}

// The same for a list of flags, which takes no string.
LLVM_ATTRIBUTE_NOINLINE
inline bool readFirstFlag(Parser &parser, EnumCase &found, ::llvm::ArrayRef<::llvm::StringRef> keywords,
                          const char *ifAbsent) {
  found.loc = parser.getCurrentLocation();
  return parser.parseOptionalKeyword(&found.text, keywords) && ifAbsent && reject(parser, found.loc, ifAbsent);
}

inline bool rejectEnumCase(Parser &parser, const EnumCase &found, const char *name) {
  parser.emitError(found.loc) << "invalid " << name << " attribute specification: \"" << found.text << '"';
  return true;
}

inline bool readAnyAttrDict(Parser &parser, ::mlir::OperationState &state, bool withKeyword) {
  return ::mlir::failed(withKeyword ? parser.parseOptionalAttrDictWithKeyword(state.attributes)
                                    : parser.parseOptionalAttrDict(state.attributes));
}

// `verify` checks the op's own attributes among those read.
LLVM_ATTRIBUTE_NOINLINE
inline bool readAttrDict(Parser &parser, ::mlir::OperationState &state, bool withKeyword,
                         ::llvm::LogicalResult (*verify)(::mlir::OperationName, ::mlir::NamedAttrList &, EmitError)) {
  ::llvm::SMLoc loc = parser.getCurrentLocation();
  if (readAnyAttrDict(parser, state, withKeyword))
    return true;
  auto emit = [&] { return parser.emitError(loc) << "'" << state.name.getStringRef() << "' op "; };
  return !state.attributes.empty() && ::mlir::failed(verify(state.name, state.attributes, emit));
}

// The `attr-dict` of an op with strict properties, which takes none of its `own` attributes.
LLVM_ATTRIBUTE_NOINLINE
inline bool readDiscardable(Parser &parser, ::mlir::OperationState &state, bool withKeyword, Names own) {
  ::llvm::SMLoc loc = parser.getCurrentLocation();
  if (readAnyAttrDict(parser, state, withKeyword))
    return true;
  if (state.attributes.empty())
    return false;
  for (::llvm::StringRef name : own) {
    if (!state.attributes.get(name))
      continue;
    parser.emitError(loc) << "inherent attribute '" << name
                          << "' cannot be parsed from attr-dict when strict properties in assembly format is enabled";
    return true;
  }
  return false;
}

inline ::llvm::ArrayRef<Unresolved> operandIfAny(const OptionalOperand &operand) {
  return {operand.value ? &*operand.value : nullptr, operand.value ? 1u : 0u};
}

inline ::llvm::ArrayRef<::mlir::Type> typeIfAny(const ::mlir::Type &type) {
  return {&type, type ? 1u : 0u};
}

inline ::mlir::Type firstType(::llvm::ArrayRef<::mlir::Type> types) {
  return types.empty() ? ::mlir::Type() : types.front();
}

template <typename T>
::llvm::SmallVector<T> flatten(const ::llvm::SmallVector<::llvm::SmallVector<T>> &groups) {
  ::llvm::SmallVector<T> all;
  for (const auto &group : groups)
    all.append(group);
  return all;
}

inline ::mlir::DenseI32ArrayAttr groupSizes(Parser &parser, const OperandGroups &groups) {
  ::llvm::SmallVector<int32_t> sizes;
  for (const auto &group : groups.value)
    sizes.push_back(static_cast<int32_t>(group.size()));
  return parser.getBuilder().getDenseI32ArrayAttr(sizes);
}

inline void fillSizes(::std::initializer_list<size_t> sizes, int32_t *to) {
  for (size_t size : sizes)
    *to++ = static_cast<int32_t>(size);
}

inline bool rejectType(Parser &parser, const char *message, ::mlir::Type type) {
  parser.emitError(parser.getNameLoc()) << message << type;
  return true;
}

inline Types elementTypes(::mlir::Type type) {
  auto shaped = ::llvm::cast<::mlir::ShapedType>(type);
  return Types(shaped.getNumElements(), shaped.getElementType());
}

LLVM_ATTRIBUTE_NOINLINE
inline void appendType(::llvm::SmallVectorImpl<::mlir::Type> &to, ::mlir::Type type) { to.push_back(type); }

LLVM_ATTRIBUTE_NOINLINE
inline void appendTypes(::llvm::SmallVectorImpl<::mlir::Type> &to, ::llvm::ArrayRef<::mlir::Type> types) {
  to.append(types.begin(), types.end());
}

LLVM_ATTRIBUTE_NOINLINE
inline void appendOperands(Operands &to, ::llvm::ArrayRef<Unresolved> operands) {
  to.value.append(operands.begin(), operands.end());
}

// All operands have one type.
LLVM_ATTRIBUTE_NOINLINE
inline bool resolveAlike(Parser &parser, ::mlir::OperationState &state,
                         ::llvm::ArrayRef<Unresolved> operands, ::mlir::Type type) {
  return ::mlir::failed(parser.resolveOperands(operands, type, state.operands));
}

// The counts of operands and types differ, which `resolveOperands` reports in MLIR's own words.
LLVM_ATTRIBUTE_NOINLINE
inline bool rejectCounts(Parser &parser, ::mlir::OperationState &state, ::llvm::ArrayRef<Unresolved> operands,
                         ::llvm::ArrayRef<::mlir::Type> types, ::llvm::SMLoc loc) {
  // Operands in a group that was left out have no place, and before 21 MLIR does not expect that.
  return ::mlir::failed(parser.resolveOperands(operands, types, loc.isValid() ? loc : parser.getNameLoc(), state.operands));
}

// Each operand has its own type.
LLVM_ATTRIBUTE_NOINLINE
inline bool resolvePairwise(Parser &parser, ::mlir::OperationState &state, ::llvm::ArrayRef<Unresolved> operands,
                            ::llvm::ArrayRef<::mlir::Type> types, ::llvm::SMLoc loc) {
  if (operands.size() != types.size())
    return rejectCounts(parser, state, operands, types, loc);
  for (size_t i = 0; i != operands.size(); ++i)
    if (parser.resolveOperand(operands[i], types[i], state.operands))
      return true;
  return false;
}

// Gives the properties what MLIR adds only when it creates the op: the entries of `attr-dict`,
// and the defaults.
template <typename Op> void completeProperties(::mlir::OperationState &state) {
  auto &properties = state.getOrAddProperties<typename Op::Properties>();
  for (::mlir::NamedAttribute entry : state.attributes)
    Op::setInherentAttr(properties, entry.getName(), entry.getValue());
  Op::populateDefaultProperties(state.name, properties);
}

// Unequal groups that add up to a multiple would pass the verifier, with operands in the wrong group.
inline bool wouldRegroup(Parser &parser, ::std::initializer_list<size_t> sizes) {
  size_t total = 0;
  for (size_t size : sizes)
    total += size;
  if (total % sizes.size() != 0 || ::llvm::all_equal(sizes))
    return false;
  return reject(parser, parser.getNameLoc(), "requires groups of operands of one size");
}

template <typename Op> bool inferResults(Parser &parser, ::mlir::OperationState &state) {
  ::mlir::MLIRContext *context = parser.getContext();
  ::llvm::SmallVector<::mlir::Type> types;
  if (::mlir::failed(Op::inferReturnTypes(context, state.location, state.operands, state.attributes.getDictionary(context),
                                          state.getRawProperties(), state.regions, types)))
    return true;
  appendTypes(state.types, types);
  return false;
}

// The dictionary that `prop-dict` read. A method returns true if it failed.
struct Entries {
  EmitError emitError;
  ::mlir::DictionaryAttr dictionary;
  ::mlir::Attribute found;
  bool open(::mlir::Attribute attr) {
    dictionary = ::llvm::dyn_cast<::mlir::DictionaryAttr>(attr);
    if (!dictionary)
      emitError() << "expected DictionaryAttr to set properties";
    return !dictionary;
  }
  bool find(const char *name, bool isRequired) {
    found = dictionary.get(name);
    if (found || !isRequired)
      return false;
    emitError() << "expected key entry for " << name << " in DictionaryAttr to set Properties.";
    return true;
  }
  template <typename T> bool store(const char *name, T &storage) {
    if (!found || (storage = ::llvm::dyn_cast<T>(found)))
      return false;
    emitError() << "Invalid attribute `" << name << "` in property conversion: " << found;
    return true;
  }
  bool storeSizes(::llvm::MutableArrayRef<int32_t> sizes, EmitError emit) {
    return found && ::mlir::failed(::mlir::convertFromAttribute(sizes, found, emit));
  }
  bool hasOthersThan(Names names) {
    for (::mlir::NamedAttribute entry : dictionary) {
      if (isAmong(names, entry.getName().getValue()))
        continue;
      emitError() << "unknown key '" << entry.getName() << "' when parsing properties dictionary";
      return true;
    }
    return false;
  }
};

inline void printWord(Printer &printer, ::llvm::StringRef text) { printer.getStream() << text; }

// Each length gets its own function, so that the copy has a fixed size.
template <size_t Size> LLVM_ATTRIBUTE_NOINLINE void printText(Printer &printer, const char (&text)[Size]) {
  printWord(printer, {text, Size - 1});
}

// Before each clause of an `oilist` but the first.
inline void printSeparator(Printer &printer, bool &hasClause, const char *text) {
  if (hasClause)
    printWord(printer, text);
  hasClause = true;
}

LLVM_ATTRIBUTE_NOINLINE
inline void printValues(Printer &printer, const ::mlir::OperandRange &values) { printer.printOperands(values); }

template <typename Range> LLVM_ATTRIBUTE_NOINLINE void printTypes(Printer &printer, const Range &values) {
  printer << values.getTypes();
}

// Each in parentheses.
inline void printGroups(Printer &printer, ::mlir::OperandRangeRange groups,
                        void (*print)(Printer &, const ::mlir::OperandRange &)) {
  const char *opening = "(";
  for (::mlir::OperandRange group : groups) {
    printWord(printer, opening);
    print(printer, group);
    printText(printer, ")");
    opening = ", (";
  }
}

template <typename T> LLVM_ATTRIBUTE_NOINLINE void printStrippedType(Printer &printer, ::mlir::Type type) {
  if (T specific = ::llvm::dyn_cast<T>(type))
    printer.printStrippedAttrOrType(specific);
  else
    printer.printType(type);
}

template <typename Inputs, typename Results>
LLVM_ATTRIBUTE_NOINLINE void printFunctionalType(Printer &printer, const Inputs &inputs, const Results &results) {
  printer.printFunctionalType(inputs.getTypes(), results.getTypes());
}

inline ::mlir::Type typeOrNull(::mlir::Value value) { return value ? value.getType() : ::mlir::Type(); }

// An implicit terminator is left out unless it carries something.
LLVM_ATTRIBUTE_NOINLINE
inline void printRegions(Printer &printer, ::llvm::MutableArrayRef<::mlir::Region> regions, bool implicitTerminator) {
  for (::mlir::Region &region : regions) {
    if (&region != regions.data())
      printText(printer, ", ");
    ::mlir::Operation *last = implicitTerminator && !region.empty() ? region.front().getTerminator() : nullptr;
    bool isBare = last && !last->getNumOperands() && !last->getNumResults() && last->getAttrDictionary().empty();
    printer.printRegion(region, true, !isBare);
  }
}

inline void printSuccessors(Printer &printer, ::mlir::SuccessorRange successors) {
  ::llvm::interleaveComma(successors, printer);
}

// In quotes, unless it `mayBeBare` and is a keyword.
LLVM_ATTRIBUTE_NOINLINE
inline void printEnumCase(Printer &printer, ::llvm::StringRef text, bool mayBeBare = true) {
  auto isLetter = [](char c) { return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_'; };
  bool isBare = mayBeBare && !text.empty() && isLetter(text[0]);
  for (size_t i = 1; isBare && i != text.size(); ++i)
    isBare = isLetter(text[i]) || (text[i] >= '0' && text[i] <= '9') || text[i] == '$' || text[i] == '.';
  if (isBare)
    printer.getStream() << text;
  else
    printer.getStream() << '"' << text << '"';
}

// Of a bit enum, only a single flag goes without quotes.
inline void printFlags(Printer &printer, ::llvm::StringRef text, int64_t bits) {
  printEnumCase(printer, text, bits > 0 && (bits & (bits - 1)) == 0);
}

inline bool isSame(::mlir::Attribute left, ::mlir::Attribute right) { return left == right; }

// Leaves out the empty names. Older MLIRs print `prop-dict` with another space if they get any name.
inline ::llvm::SmallVector<::llvm::StringRef> nonEmptyNames(Names names) {
  ::llvm::SmallVector<::llvm::StringRef> kept;
  for (::llvm::StringRef name : names)
    if (!name.empty())
      kept.push_back(name);
  return kept;
}

// One of the op's attributes that only `attr-dict` can print.
struct Unlisted {
  // Its position in the op's `getAttributeNames`.
  unsigned nameIndex;
  ::mlir::Attribute value;
  bool isDefault;
};

// Prints the `own` attributes, which are sorted, among those of the `others` that are not `omitted`.
// MLIR's `getAttrs` would intern a dictionary of them all, and its printer would hash the omitted names.
LLVM_ATTRIBUTE_NOINLINE
inline void printAttrDict(Printer &printer, ::mlir::Operation *op, bool withKeyword, ::mlir::DictionaryAttr others,
                          Names omitted, ::std::initializer_list<Unlisted> own = {}) {
  ::llvm::ArrayRef<::mlir::NamedAttribute> rest = others.getValue();
  ::llvm::SmallVector<::mlir::NamedAttribute, 8> shown;
  auto takeOther = [&] {
    if (omitted.size() == 0 || !isAmong(omitted, rest.front().getName().getValue()))
      shown.push_back(rest.front());
    rest = rest.drop_front();
  };
  for (const Unlisted &attribute : own) {
    if (!attribute.value || attribute.isDefault)
      continue;
    ::mlir::NamedAttribute entry(op->getName().getAttributeNames()[attribute.nameIndex], attribute.value);
    while (!rest.empty() && rest.front() < entry)
      takeOther();
    shown.push_back(entry);
  }
  while (!rest.empty())
    takeOther();
  if (shown.empty())
    return;
  if (withKeyword)
    printer.printOptionalAttrDictWithKeyword(shown);
  else
    printer.printOptionalAttrDict(shown);
}
