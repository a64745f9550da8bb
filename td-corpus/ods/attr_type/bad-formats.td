// Ill-formed assembly formats of attributes and types.
// RUN: check
include "mlir/IR/AttrTypeBase.td"

def D : Dialect { let name = "d"; }

class T : TypeDef<D, NAME> {
  let mnemonic = NAME;
  let parameters = (ins "int":$a, OptionalParameter<"int">:$b, OptionalParameter<"int">:$c);
}

def lacks_required : T { let assemblyFormat = [{$b $c}]; }
def unknown_parameter : T { let assemblyFormat = [{$a $bb}]; }
def twice : T { let assemblyFormat = [{$a $b $a}]; }
def twice_through_params : T { let assemblyFormat = [{$b params}]; }
def bad_literal : T { let assemblyFormat = [{$a `|`}]; }
def unknown_directive : T { let assemblyFormat = [{stuct(params)}]; }
def bare_keyword : T { let assemblyFormat = [{$a times}]; }
def stray_string : T { let assemblyFormat = [{$a "1"}]; }
def stray_ref : T { let assemblyFormat = [{$a ref($a)}]; }
def stray_caret : T { let assemblyFormat = [{$a^}]; }
def qualified_params : T { let assemblyFormat = [{qualified(params)}]; }
def ref_too_early : T { let assemblyFormat = [{custom<F>(ref($a)) $a}]; }
def custom_without_arguments : T { let assemblyFormat = [{$a custom<F>()}]; }
def custom_without_name : T { let assemblyFormat = [{custom($a)}]; }
def params_in_custom : T { let assemblyFormat = [{custom<F>(params)}]; }
def literal_in_struct : T { let assemblyFormat = [{struct($a, `,`)}]; }
def unclosed_struct : T { let assemblyFormat = [{struct($a $b)}]; }
def two_in_struct_custom : T { let assemblyFormat = [{struct(custom<F>($a, $b))}]; }
def comma_after_struct : T { let assemblyFormat = [{struct($a, $b) `,` $c}]; }
def no_anchor : T { let assemblyFormat = [{$a (`x` $b)?}]; }
def two_anchors : T { let assemblyFormat = [{$a (`x` $b^) : ($c^)?}]; }
def literal_anchor : T { let assemblyFormat = [{$a (`x`^ $b)?}]; }
def ref_anchor : T { let assemblyFormat = [{$a $b (custom<F>(ref($b))^)?}]; }
def required_in_group : T { let assemblyFormat = [{(`x` $a^)?}]; }
def required_in_second_branch : T { let assemblyFormat = [{(`x` $b^) : (custom<F>($a))?}]; }
def struct_starts_group : T { let assemblyFormat = [{$a (struct($b, $c)^)?}]; }
def empty_branch : T { let assemblyFormat = [{$a ($b^) : ()?}]; }
def no_question_mark : T { let assemblyFormat = [{$a ($b^)}]; }
def unclosed_group : T { let assemblyFormat = [{$a ($b^}]; }
def too_deep : T {
  let assemblyFormat = !interleave(!listsplat("(`x`", 66), " ");
}
def self_type : AttrDef<D, "Self"> {
  let mnemonic = "self";
  let parameters = (ins AttributeSelfTypeParameter<"", "::mlir::IntegerType">:$type);
  let assemblyFormat = "`<` $type `>`";
}
