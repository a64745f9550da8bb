// Builds attributes and types through the generated C APIs, and reads them back.

#include "AwkwardApi.h"
#include "KindsApi.h"

#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"
#include "mlir-c/Diagnostics.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

MlirAttribute kindsExpected(MlirContext context, const char *name, const char *arguments);

static MlirContext ctx;
static MlirLocation loc;
static char message[1000];
static int checks, failures;

static void check(bool holds, const char *what, const char *file, int line) {
  ++checks;
  if (!holds) {
    ++failures;
    fprintf(stderr, "%s:%d: failed: %s\n  last diagnostic: %s\n", file, line, what, message);
  }
}

#define CHECK(...) check(__VA_ARGS__, #__VA_ARGS__, __FILE__, __LINE__)
#define SAME(a, b) ((a).ptr == (b).ptr)
#define TEXT(literal) mlirStringRefCreate(literal, sizeof literal - 1)
#define REFUSED(call, text) (message[0] = 0, CHECK(!(call).ptr && strstr(message, text)))

static void append(MlirStringRef part, void *unused) {
  (void)unused;
  size_t used = strlen(message);
  snprintf(message + used, sizeof message - used, "%.*s", (int)part.length, part.data);
}

static MlirLogicalResult record(MlirDiagnostic diagnostic, void *unused) {
  mlirDiagnosticPrint(diagnostic, append, unused);
  return mlirLogicalResultSuccess();
}

static MlirAttribute attribute(const char *text) {
  return mlirAttributeParseGet(ctx, mlirStringRefCreateFromCString(text));
}

static MlirType type(const char *text) {
  return mlirTypeParseGet(ctx, mlirStringRefCreateFromCString(text));
}

static MlirAffineMap map(const char *text) { return mlirAffineMapAttrGetValue(attribute(text)); }

#include "RandomCases.inc"

static void refuses_bad_arguments(void) {
  MlirAttribute none = {NULL}, text = attribute("\"a\""), red = attribute("#kinds.color<red>");
  MlirType i8 = type("i8"), no_type = {NULL};
  MlirAffineMap empty = map("affine_map<() -> ()>"), no_map = {NULL};
  REFUSED(mlirKindsHandlesAttrGetChecked(loc, none, text, red, i8, i8, empty), "'any' is null");
  REFUSED(mlirKindsHandlesAttrGetChecked(loc, red, red, red, i8, i8, empty),
          "'label' must be of the class ::mlir::StringAttr, but is #kinds.color<red>");
  REFUSED(mlirKindsHandlesAttrGet(ctx, red, text, red, i8, type("f32"), empty), "'integer' must");
  REFUSED(mlirKindsHandlesAttrGetChecked(loc, red, text, red, i8, i8, no_map), "'map' is null");
  REFUSED(mlirKindsColorAttrGetChecked(loc, (MlirKindsColor)99), "'value' is 99, which is no value");
  REFUSED(mlirKindsColorAttrGet(ctx, (MlirKindsColor)-1), "no value of MlirKindsColor");
  REFUSED(mlirKindsAccessAttrGetChecked(loc, MlirKindsAccessRead | 4), "'value' is 5");
  REFUSED(mlirKindsEnumsAttrGetChecked(loc, MlirKindsColorRed, 0, 0), "'distance' is 0");
  REFUSED(mlirKindsTextsAttrGetChecked(loc, mlirStringRefCreate(NULL, 1), TEXT("")), "'view' is null");
  REFUSED(mlirKindsArraysAttrGetChecked(loc, -1, NULL, 0, NULL, 0, NULL), "negative length");
  REFUSED(mlirKindsArraysAttrGetChecked(loc, 1, NULL, 0, NULL, 0, NULL), "'sizes' is null");
  REFUSED(mlirKindsArraysAttrGetChecked(loc, 0, NULL, 1, &no_type, 0, NULL), "'types' is null");
  REFUSED(mlirKindsWideAttrGetChecked(loc, 8, NULL, attribute("1.0")), "'integer' is null");
  REFUSED(mlirKindsWideAttrGetChecked(loc, 0, NULL, text), "'real' must be of the class FloatAttr");
  REFUSED(mlirKindsBufferTypeGetChecked(loc, i8, 0, 0, NULL), "a buffer cannot be empty");
  CHECK(!mlirAttributeIsAKindsColorAttr(none) && !mlirAttributeIsAKindsColorAttr(text));

  MlirContext other = mlirContextCreate();
  MlirType foreign = mlirIndexTypeGet(other);
  REFUSED(mlirKindsBufferTypeGetChecked(loc, foreign, 1, 0, NULL), "belongs to another context");
  mlirContextAttachDiagnosticHandler(other, record, NULL, NULL);
  REFUSED(mlirKindsTokenTypeGet(other), "load the dialect 'kinds' first");
  mlirContextDestroy(other);
}

static void serves_plain_enums(void) {
  CHECK(OddLevelLow != OddLevelLow_ && OddLevel2d == 5);
  MlirAttribute level = oddLevelAttrGet(ctx, OddLevel2d);
  CHECK(SAME(level, attribute("5 : i32")) && oddLevelAttrGetValue(level) == OddLevel2d);
  CHECK(oddAttributeIsALevelAttr(level) && !oddAttributeIsALevelAttr(attribute("4 : i32")));
  CHECK(!oddAttributeIsALevelAttr(attribute("5 : i64")));
  REFUSED(oddLevelAttrGetChecked(loc, (OddLevel)4), "'value' is 4");
  MlirAttribute flags = oddWideAttrGetChecked(loc, OddWideFirst | OddWideLast);
  CHECK(oddWideAttrGetValue(flags) == (UINT64_C(1) << 62) + 1);
}

static void keeps_names_apart(void) {
  MlirAttribute it = oddNamesAttrGet(ctx, 1, 2, 3, 4, 5, 1, (int[]){6}, 7, 8);
  CHECK(oddNamesAttrGetRestrict(it) == 1 && oddNamesAttrGetCtx(it) == 2);
  CHECK(oddNamesAttrGetChecked_(it) == 4 && oddNamesAttrGetNItems(it) == 5);
  CHECK(oddNamesAttrGetNumItems(it) == 1 && oddNamesAttrGetItems(it, 0) == 6);
  CHECK(oddNamesAttrGetNumItems_(it) == 7 && oddNamesAttrGetIntptrT(it) == 8);
}

static void outlives_the_arguments(void) {
  char *text = memcpy(malloc(3), "abc", 3);
  short *numbers = memcpy(malloc(3 * sizeof(short)), (short[]){1, 2, 3}, 3 * sizeof(short));
  MlirStringRef word = mlirStringRefCreate(text, 3);
  MlirAttribute it = oddViewsAttrGet(ctx, word, 3, numbers, 1, &word, 3, (bool[]){1, 0, 1}, 1, &word);
  free(text);
  free(numbers);
  CHECK(oddViewsAttrGetText(it).data[2] == 'c' && oddViewsAttrGetWords(it, 0).data[2] == 'c');
  CHECK(oddViewsAttrGetNumbers(it, 2) == 3 && oddViewsAttrGetTexts(it, 0).data[2] == 'c');
  CHECK(oddViewsAttrGetNumMarks(it) == 3 && !oddViewsAttrGetMarks(it, 1));
}

static void nests(void) {
  const int64_t *rows[] = {(int64_t[]){1, 2}, NULL, (int64_t[]){3}};
  MlirStringRef title = TEXT("longer than a string holds without the heap");
  MlirAttribute it = oddNestedAttrGetChecked(loc, 3, (intptr_t[]){2, 0, 1}, rows, 2,
                                             (bool[]){false, true}, (OddLevel[]){0, OddLevel2d},
                                             true, title, OddWideLast);
  CHECK(oddNestedAttrGetNumRows(it) == 3 && oddNestedAttrGetNumRowsAt(it, 1) == 0);
  CHECK(oddNestedAttrGetRows(it, 0, 1) == 2 && oddNestedAttrGetRows(it, 2, 0) == 3);
  CHECK(!oddNestedAttrHasLevelsAt(it, 0) && oddNestedAttrGetLevels(it, 1) == OddLevel2d);
  CHECK(oddNestedAttrHasTitle(it) && oddNestedAttrGetTitle(it).data[title.length - 1] == 'p');
  CHECK(oddNestedAttrGetFlags(it) == OddWideLast);

  MlirNamedAttribute entry = {mlirIdentifierGet(ctx, TEXT("key")), attribute("unit")};
  it = oddPlacedAttrGetChecked(loc, loc, 1, &entry);
  CHECK(SAME(oddPlacedAttrGetPlace(it), loc) && SAME(oddPlacedAttrGetEntries(it, 0).name, entry.name));
}

static void converts(void) {
  MlirAttribute it = oddSliceAttrGetChecked(loc, 2, (OddSpan[]){{1, 2}, {3, 9}}, 1);
  CHECK(oddSliceAttrGetSpans(it, 1).last == 9 && oddSliceAttrGetSide(it) == 1);
  REFUSED(oddSliceAttrGetChecked(loc, 1, &(OddSpan){2, 1}, 0), "'spans' is refused");
  REFUSED(oddSliceAttrGetChecked(loc, 0, NULL, 257), "'side' is 257, which its C++ type cannot");
  CHECK(!oddAttributeIsASealedAttr(it));
}

static void takes_defaults(void) {
  MlirAttribute it = oddUnsetAttrGetChecked(loc, 0, (MlirAffineExpr){NULL});
  CHECK(oddUnsetAttrGetLevel(it) == 0 && !oddUnsetAttrGetExpression(it).ptr);
  CHECK(SAME(oddFilledTypeGetElement(oddFilledTypeGetChecked(loc, 1, (MlirType){NULL})), type("none")));
  REFUSED(oddFilledTypeGetChecked(loc, 1, type("index")), "an index is no element");
}

static void uses_custom_builders(void) {
  MlirAttribute none = {NULL};
  MlirType it = oddInferredTypeGetChecked(loc, type("i8"), 4, none);
  CHECK(SAME(it, oddInferredTypeGet(ctx, type("i8"), 4, none)) && oddInferredTypeGetSize(it) == 4);
  CHECK(!oddInferredTypeGetSpace(it).ptr);
  REFUSED(oddInferredTypeGetChecked(loc, type("i8"), -1, none), "the size is negative");
  REFUSED(oddInferredTypeGetChecked(loc, (MlirType){NULL}, 1, none), "'element' is null");
  CHECK(oddManualTypeGetWidth(oddManualTypeGetChecked(loc, 7)) == 7);
  REFUSED(oddManualTypeGetChecked(loc, 0), "the width is zero");
}

int main(void) {
  ctx = mlirContextCreateWithThreading(false);
  loc = mlirLocationFileLineColGet(ctx, TEXT("main.c"), 1, 1);
  mlirContextAttachDiagnosticHandler(ctx, record, NULL, NULL);
  mlirDialectHandleLoadDialect(mlirGetDialectHandle__kinds__(), ctx);
  mlirDialectHandleLoadDialect(mlirGetDialectHandle__awkward__(), ctx);
  random_cases();
  CHECK(message[0] == 0);
  refuses_bad_arguments();
  serves_plain_enums();
  keeps_names_apart();
  outlives_the_arguments();
  nests();
  converts();
  takes_defaults();
  uses_custom_builders();
  mlirContextDestroy(ctx);
  printf("%d of %d checks hold\n", checks - failures, checks);
  return failures != 0;
}
