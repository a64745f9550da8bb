// The base of the random ops, and the ops that their traits and rules name.

class RandomOp<string mnemonic, list<Trait> traits = []> : Op<R, mnemonic, traits> {
  let extraClassDeclaration = "LEAN_HOOKS(" # NAME # ")";
}

def YieldOp : RandomOp<"yield", [Terminator]>;

def ParentOp : RandomOp<"parent"> {
  let regions = (region AnyRegion:$body);
}

def MakeOp : RandomOp<"make"> {
  let results = (outs AnyType:$made);
}
