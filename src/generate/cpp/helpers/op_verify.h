inline bool attributeHolds(const AttributeInfo &attribute, Attribute value,
                           const EmitError &emitError) {
  if (!value || !attribute.constraint || attribute.constraint->holds(nullptr, value))
    return true;
  InFlightDiagnostic error = emitError();
  error << "attribute '" << attribute.name << "' failed to satisfy constraint: ";
  attribute.constraint->explain(error, nullptr, value);
  return false;
}

// Checks the attributes that are declared at `from` and up to `to`, and before the first of
// them that no required one is missing.
inline bool attributesHold(const OpInfo &info, const void *properties,
                           ::mlir::DictionaryAttr dictionary, unsigned from, unsigned to,
                           const EmitError &emitError) {
  for (unsigned i = 0; from == 0 && i != info.attributes.size(); ++i) {
    if (info.attributes[i].isRequired && !info.value(properties, dictionary, i)) {
      emitError() << "requires attribute '" << info.attributes[i].name << "'";
      return false;
    }
  }
  for (unsigned position = from; position != to; ++position) {
    unsigned i = info.attributes[position].declaredHere;
    if (!attributeHolds(info.attributes[i], info.value(properties, dictionary, i), emitError))
      return false;
  }
  return true;
}

LLVM_ATTRIBUTE_NOINLINE
inline bool attributesOfOpHold(const OpInfo &info, Operation *op, unsigned from, unsigned to) {
  return attributesHold(info, propertiesOf(op), op->getRawDictionaryAttrs(), from, to,
                        [op] { return op->emitOpError(); });
}

inline InFlightDiagnostic emitAdaptorError(const OpInfo &info, ::mlir::Location location) {
  return ::mlir::emitError(location) << "'" << info.name << "' op ";
}

LLVM_ATTRIBUTE_NOINLINE
inline bool attributesOfAdaptorHold(const OpInfo &info, const void *properties,
                                    ::mlir::DictionaryAttr dictionary, ::mlir::Location location,
                                    unsigned from, unsigned to) {
  return attributesHold(info, properties, dictionary, from, to,
                        [&] { return emitAdaptorError(info, location); });
}

LLVM_ATTRIBUTE_NOINLINE
inline LogicalResult verifyInherent(const OpInfo &info, ::mlir::NamedAttrList &attributes,
                                    const EmitError &emitError) {
  for (const AttributeInfo &attribute : info.attributes)
    if (!attributeHolds(attribute, attributes.get(attribute.name), emitError))
      return ::llvm::failure();
  return ::llvm::success();
}

inline bool groupsHold(Operation *op, const char *kind, const ArrayRef<Group<Type>> &groups,
                       ::mlir::ValueRange values, const int32_t *sizes) {
  for (unsigned i = 0; i != groups.size(); ++i) {
    const Group<Type> &group = groups[i];
    auto [start, length] = locate(groups, i, values.size(), sizes);
    if (group.arity == Optional && length > 1) {
      op->emitOpError(kind) << " group starting at #" << start
                            << " requires 0 or 1 element, but found " << length;
      return false;
    }
    if (group.splitBy &&
        ::mlir::OpTrait::impl::verifyValueSizeAttr(op, group.splitBy, group.name, length).failed())
      return false;
    if (!group.constraint)
      continue;
    for (unsigned at = start; at - start < length && at < values.size(); ++at) {
      Type type = values[at].getType();
      if (group.constraint->holds(op, type))
        continue;
      InFlightDiagnostic error = op->emitOpError(kind);
      error << " #" << at << " must be ";
      group.constraint->explain(error, op, type);
      error << ", but got " << type;
      return false;
    }
  }
  return true;
}

LLVM_ATTRIBUTE_NOINLINE
inline bool valuesHold(const OpInfo &info, Operation *op, const int32_t *operandSizes,
                       const int32_t *resultSizes) {
  return groupsHold(op, "operand", info.operands, op->getOperands(), operandSizes) &&
         groupsHold(op, "result", info.results, op->getResults(), resultSizes);
}

// Whether `count` values fall evenly into `groups`. If they do not, the op's own verifiers run
// first, because a project that checks this itself expects its own message.
LLVM_ATTRIBUTE_NOINLINE
inline bool groupsAreEqual(Operation *op, const char *kind, unsigned count, unsigned groups) {
  static thread_local Operation *beingRetried = nullptr;
  if (count % groups == 0 || beingRetried == op)
    return true;
  Operation *outer = ::std::exchange(beingRetried, op);
  auto verify = [](Operation *each) { return ::mlir::WalkResult(each->getName().verifyInvariants(each)); };
  bool isReported = op->walk<::mlir::WalkOrder::PreOrder>(verify).wasInterrupted() ||
                    op->getName().verifyRegionInvariants(op).failed();
  beingRetried = outer;
  if (!isReported)
    op->emitOpError("requires ") << groups << " groups of " << kind << " of one size, but has " << count
                                 << " to divide among them";
  return false;
}

inline ::mlir::Value firstPresent(::std::initializer_list<::mlir::Value> values) {
  for (::mlir::Value value : values)
    if (value)
      return value;
  return nullptr;
}

// Only the last group can be variadic, so it takes all that are left.
template <typename T>
bool blockHolds(Operation *op, const char *kind, ArrayRef<Group<T>> groups, unsigned at, T block) {
  const Group<T> &group = at < groups.size() ? groups[at] : groups.back();
  if (!group.constraint || group.constraint->holds(op, block))
    return true;
  InFlightDiagnostic error = op->emitOpError(kind);
  error << " #" << at;
  if (*group.name)
    error << " ('" << group.name << "')";
  error << " failed to verify constraint: ";
  group.constraint->explain(error, op, block);
  return false;
}

LLVM_ATTRIBUTE_NOINLINE
inline bool blocksHold(const OpInfo &info, Operation *op) {
  for (unsigned i = 0; !info.regions.empty() && i != op->getNumRegions(); ++i)
    if (!blockHolds<::mlir::Region &>(op, "region", info.regions, i, op->getRegion(i)))
      return false;
  for (unsigned i = 0; !info.successors.empty() && i != op->getNumSuccessors(); ++i)
    if (!blockHolds(op, "successor", info.successors, i, op->getSuccessor(i)))
      return false;
  return true;
}

LLVM_ATTRIBUTE_NOINLINE
inline LogicalResult rejectOp(Operation *op, const char *message) { return op->emitOpError(message); }
