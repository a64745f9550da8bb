// Gives op X the shared model. The constructor is a template, so that only the file that registers
// the op pays for its table, and only that file needs all that the op's traits refer to.
#define TDR_DETAIL_@_MODEL(X) \
  namespace mlir { \
  template <> struct RegisteredOperationName::Model<X> : ::tdr_detail_@::Model { \
    template <typename OdsOp = X> \
    Model(Dialect *owner) \
        : ::tdr_detail_@::Model(owner, ::tdr_detail_@::Hooks<typename OdsOp::Op>::table) {} \
  }; \
  }
