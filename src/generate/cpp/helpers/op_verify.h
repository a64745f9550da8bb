// These functions, and the methods of the two structs after them, return true if they report an error.
inline bool reportMissing(InFlightDiagnostic &&error, const char *name) {
  error << "requires attribute '" << name << "'";
  return true;
}

inline bool reportAttribute(InFlightDiagnostic &&error, Attribute value, StringRef name,
                            const Constraint<Attribute> &constraint) {
  error << "attribute '" << name << "' failed to satisfy constraint: ";
  constraint.explain(error, nullptr, value);
  return true;
}

// The state of one run of an op's verifier. What is left after inlining is a call of each test.
struct OpChecks {
  using Span = std::pair<unsigned, unsigned>;

  Operation *op;
  // An op's values often have one type and one constraint, which then is tested once.
  const Constraint<Type> *lastConstraint = nullptr;
  Type lastType = {};

  bool lacks(Attribute value, const char *name) { return !value && blameMissing(op, name); }

  bool refusesAttribute(Attribute value, const char *name, const Constraint<Attribute> &constraint) {
    return value && !constraint.holds(nullptr, value) && blameAttribute(op, value, name, constraint);
  }

  bool refusesOperand(unsigned at, const Constraint<Type> &constraint) {
    return !fits(op->getOperand(at).getType(), constraint) && blameType(op, "operand", at, lastType, constraint);
  }

  bool refusesResult(unsigned at, const Constraint<Type> &constraint) {
    return !fits(op->getResult(at).getType(), constraint) && blameType(op, "result", at, lastType, constraint);
  }

  bool refusesOperands(Span span, const Constraint<Type> &constraint) {
    return span.second && refusesAnyOperand(span, constraint);
  }

  LLVM_ATTRIBUTE_NOINLINE bool refusesAnyOperand(Span span, const Constraint<Type> &constraint) {
    for (unsigned at = span.first, end = std::min(at + span.second, op->getNumOperands()); at < end; ++at)
      if (refusesOperand(at, constraint))
        return true;
    return false;
  }

  LLVM_ATTRIBUTE_NOINLINE bool refusesResults(Span span, const Constraint<Type> &constraint) {
    for (unsigned at = span.first, end = std::min(at + span.second, op->getNumResults()); at < end; ++at)
      if (refusesResult(at, constraint))
        return true;
    return false;
  }

  // For an optional operand or result.
  bool hasSeveral(const char *kind, Span span) { return span.second > 1 && blameLength(op, kind, span); }

  bool fits(Type type, const Constraint<Type> &constraint) {
    if (&constraint == lastConstraint && type == lastType)
      return true;
    lastConstraint = &constraint;
    lastType = type;
    return constraint.holds(op, type);
  }

  LLVM_ATTRIBUTE_NOINLINE static bool blameMissing(Operation *op, const char *name) {
    return reportMissing(op->emitOpError(), name);
  }

  LLVM_ATTRIBUTE_NOINLINE
  static bool blameAttribute(Operation *op, Attribute value, const char *name, const Constraint<Attribute> &constraint) {
    return reportAttribute(op->emitOpError(), value, name, constraint);
  }

  LLVM_ATTRIBUTE_NOINLINE
  static bool blameType(Operation *op, const char *kind, unsigned at, Type type, const Constraint<Type> &constraint) {
    InFlightDiagnostic error = op->emitOpError(kind);
    error << " #" << at << " must be ";
    constraint.explain(error, op, type);
    error << ", but got " << type;
    return true;
  }

  LLVM_ATTRIBUTE_NOINLINE static bool blameLength(Operation *op, const char *kind, Span span) {
    op->emitOpError(kind) << " group starting at #" << span.first << " requires 0 or 1 element, but found "
                          << span.second;
    return true;
  }
};

// The same for an adaptor. Few are ever verified, so nothing is inlined.
struct AdaptorChecks {
  const char *opName;
  ::mlir::Location location;

  InFlightDiagnostic emitOpError() { return ::mlir::emitError(location) << "'" << opName << "' op "; }

  LLVM_ATTRIBUTE_NOINLINE bool lacks(Attribute value, const char *name) {
    return !value && reportMissing(emitOpError(), name);
  }

  LLVM_ATTRIBUTE_NOINLINE
  bool refusesAttribute(Attribute value, const char *name, const Constraint<Attribute> &constraint) {
    return value && !constraint.holds(nullptr, value) && reportAttribute(emitOpError(), value, name, constraint);
  }
};

LLVM_ATTRIBUTE_NOINLINE
inline LogicalResult verifyInherent(const OpInfo &info, ::mlir::OperationName name,
                                    ::mlir::NamedAttrList &attributes, const EmitError &emitError) {
  ArrayRef<::mlir::StringAttr> names = name.getAttributeNames();
  for (const AttributeInfo &attribute : info.attributes) {
    Attribute value = attribute.constraint ? attributes.get(names[attribute.nameIndex]) : Attribute();
    if (value && !attribute.constraint->holds(nullptr, value))
      return ::llvm::failure(reportAttribute(emitError(), value, attribute.name, *attribute.constraint));
  }
  return ::llvm::success();
}

// The op's own verifiers run first, because a project that checks this itself expects its own message.
LLVM_ATTRIBUTE_NOINLINE
inline bool blameUnequalGroups(Operation *op, const char *kind, unsigned count, unsigned groups) {
  static thread_local Operation *beingRetried = nullptr;
  if (beingRetried == op)
    return false;
  Operation *outer = ::std::exchange(beingRetried, op);
  auto verify = [](Operation *each) { return ::mlir::WalkResult(each->getName().verifyInvariants(each)); };
  bool isReported = op->walk<::mlir::WalkOrder::PreOrder>(verify).wasInterrupted() ||
                    op->getName().verifyRegionInvariants(op).failed();
  beingRetried = outer;
  if (!isReported)
    op->emitOpError("requires ") << groups << " groups of " << kind << " of one size, but has " << count
                                 << " to divide among them";
  return true;
}

// Whether `count` values do not fall evenly into `groups`.
inline bool hasUnequalGroups(Operation *op, const char *kind, unsigned count, unsigned groups) {
  return count % groups != 0 && blameUnequalGroups(op, kind, count, groups);
}

inline ::mlir::Value firstPresent(::std::initializer_list<::mlir::Value> values) {
  for (::mlir::Value value : values)
    if (value)
      return value;
  return nullptr;
}

template <typename T>
LLVM_ATTRIBUTE_NOINLINE bool reportBlock(Operation *op, const char *kind, unsigned at, const char *name,
                                         const Constraint<T> &constraint, T block) {
  InFlightDiagnostic error = op->emitOpError(kind);
  error << " #" << at;
  if (*name)
    error << " ('" << name << "')";
  error << " failed to verify constraint: ";
  constraint.explain(error, op, block);
  return true;
}

inline bool refusesRegion(Operation *op, unsigned at, const char *name, const Constraint<::mlir::Region &> &constraint) {
  ::mlir::Region &region = op->getRegion(at);
  return !constraint.holds(op, region) && reportBlock<::mlir::Region &>(op, "region", at, name, constraint, region);
}

// Only the last group can be variadic, so it takes all that are left.
inline bool refusesRegions(Operation *op, unsigned at, const char *name, const Constraint<::mlir::Region &> &constraint) {
  for (; at < op->getNumRegions(); ++at)
    if (refusesRegion(op, at, name, constraint))
      return true;
  return false;
}

inline bool refusesSuccessor(Operation *op, unsigned at, const char *name, const Constraint<::mlir::Block *> &constraint) {
  ::mlir::Block *block = op->getSuccessor(at);
  return !constraint.holds(op, block) && reportBlock(op, "successor", at, name, constraint, block);
}

inline bool refusesSuccessors(Operation *op, unsigned at, const char *name, const Constraint<::mlir::Block *> &constraint) {
  for (; at < op->getNumSuccessors(); ++at)
    if (refusesSuccessor(op, at, name, constraint))
      return true;
  return false;
}

LLVM_ATTRIBUTE_NOINLINE
inline LogicalResult rejectOp(Operation *op, const char *message) { return op->emitOpError(message); }
