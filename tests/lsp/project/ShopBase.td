def Shop_Dialect : Dialect {
  let name = "shop";
  let cppNamespace = "::shop";
}

// An op of the corner shop.
class Shop_Op<string mnemonic, list<Trait> traits = []>
    : Op<Shop_Dialect, mnemonic, traits>;
