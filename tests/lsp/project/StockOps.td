def Shop_CountOp : Shop_Op<"count", [Pure]> {
  let summary = "Counts the crêpes 🥞 on a shelf";
  let arguments = (ins AnyTensor:$shelf);
  let results = (outs Index:$total);
  let assemblyFormat = "$shelf attr-dict `:` type($shelf)";
}

def /* 🥞é */ Shop_CloseOp : Shop_Op<"close">;
