// Gives op X the shared model. The constructor is a template, so that only the file that registers
// the op pays for its table, and only that file needs all that the op's traits refer to.
#define TDR_DETAIL_2_MODEL(X)                                                                      \
  namespace mlir {                                                                                 \
  template <> struct RegisteredOperationName::Model<X> : ::tdr_detail_2::Model {                   \
    template <typename OdsOp = X>                                                                  \
    Model(Dialect *owner)                                                                          \
        : ::tdr_detail_2::Model(owner, ::tdr_detail_2::Hooks<typename OdsOp::Op>::table) {}        \
  };                                                                                               \
  }

// MLIR names `unique_ptr<Model<X>>` once, to hand a new model over as a `unique_ptr<Impl>`. In
// libstdc++ each such type instantiates a tuple and some thirty functions, which is a tenth of the
// time that a dialect takes to compile. For the models above, this does just the handing over.
#ifdef __GLIBCXX__
namespace tdr_detail_2 {
template <typename X> using ModelOf = ::mlir::RegisteredOperationName::Model<X>;
template <typename X>
using DeleterIfShared =
    std::enable_if_t<std::is_base_of_v<Model, ModelOf<X>>, std::default_delete<ModelOf<X>>>;

struct NewModel {
  Model *model;
  LLVM_ATTRIBUTE_NOINLINE operator std::unique_ptr<OperationName::Impl>() && {
    return std::unique_ptr<OperationName::Impl>(model);
  }
};
} // namespace tdr_detail_2

template <typename X>
class std::unique_ptr<::tdr_detail_2::ModelOf<X>, ::tdr_detail_2::DeleterIfShared<X>>
    : public ::tdr_detail_2::NewModel {
public:
  explicit unique_ptr(::tdr_detail_2::Model *made) : NewModel{made} {}
};
#endif
