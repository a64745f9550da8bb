// The dialect of Awkward.td. It is compiled with that of Kinds.td, so that the headers are read once.

#include "Awkward.h"

#include "Kinds.cpp"

using namespace outside::awkward;

struct outside::awkward::detail::ManualTypeStorage : TypeStorage {
  using KeyTy = unsigned;
  explicit ManualTypeStorage(KeyTy width) : width(width) {}
  bool operator==(KeyTy key) const { return key == width; }
  static ManualTypeStorage *construct(TypeStorageAllocator &allocator, KeyTy key) {
    return new (allocator.allocate<ManualTypeStorage>()) ManualTypeStorage(key);
  }
  KeyTy width;
};

#include "AwkwardDialect.cpp.inc"
#include "AwkwardEnums.cpp.inc"
#define GET_ATTRDEF_CLASSES
#include "AwkwardAttrs.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "AwkwardTypes.cpp.inc"

void AwkwardDialect::initialize() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "AwkwardAttrs.cpp.inc"
      >();
  addTypes<InferredType, FilledType, ManualType>();
}

LogicalResult InferredType::verify(function_ref<InFlightDiagnostic()> emitError, Type, int size,
                                   Attribute) {
  return size >= 0 ? success() : emitError() << "the size is negative";
}

FilledType FilledType::get(MLIRContext *context, int size, Type element) {
  return Base::get(context, size, element ? element : NoneType::get(context));
}

FilledType FilledType::getChecked(function_ref<InFlightDiagnostic()> emitError, MLIRContext *context,
                                  int size, Type element) {
  return Base::getChecked(emitError, context, size, element ? element : NoneType::get(context));
}

LogicalResult FilledType::verify(function_ref<InFlightDiagnostic()> emitError, int, Type element) {
  return element.isIndex() ? emitError() << "an index is no element" : success();
}

ManualType ManualType::get(MLIRContext *context, unsigned width) { return Base::get(context, width); }

uint64_t ManualType::getWidth() const { return getImpl()->width; }

LogicalResult ManualType::verify(function_ref<InFlightDiagnostic()> emitError, unsigned width) {
  return width ? success() : emitError() << "the width is zero";
}
