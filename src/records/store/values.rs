//! The table of hash-consed values.

use std::cell::Cell;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::index::{Index, Shard, Vacancy};
use super::pool::{self, LONG, Pool};
use super::{DefId, HistoryId, Id, Kind, Node, Op, Seq, TypeId, needs};

/// MLIR's base files alone make more than half as many.
const USUAL_NODES: usize = 1 << 14;

#[derive(Clone)]
pub(crate) struct Values {
    nodes: Vec<Node>,
    items: Pool<Id>,
    bytes: Pool<u8>,
    texts: Index,
    others: Index,
    large_sizes: FxHashMap<Id, u64>,
    /// The greatest [`Values::size`] so far.
    pub largest_size: u64,
    /// [`Values::to_int`] of each known `bits` that has many runs.
    pub(super) wide_numbers: FxHashMap<Id, i64>,
    /// What joining values and closing binders has read, until [`Values::take_bytes_read`].
    pub(super) bytes_read: usize,
}

impl Default for Values {
    fn default() -> Self {
        let unset = Node::new(Kind::Unset, TypeId::NONE, [Id::NONE; 3]);
        let bit = Node::new(Kind::Bit, TypeId::BIT, [Id::NONE; 3]);
        let mut nodes = Vec::with_capacity(USUAL_NODES);
        nodes.extend([unset, unset, bit, bit]);
        Values {
            nodes,
            items: Pool::default(),
            bytes: Pool::default(),
            texts: Index::default(),
            others: Index::default(),
            large_sizes: FxHashMap::default(),
            largest_size: 0,
            wide_numbers: FxHashMap::default(),
            bytes_read: 0,
        }
    }
}

/// Reading.
impl Values {
    #[inline]
    pub fn node(&self, id: Id) -> &Node {
        &self.nodes[id.node_index()]
    }

    #[inline]
    pub fn kind(&self, id: Id) -> Kind {
        match id {
            _ if id.is_node() => self.node(id).kind,
            _ if id.as_def().is_some() => Kind::Def,
            _ if id.as_small_int().is_some() => Kind::Int,
            _ => Kind::Bits,
        }
    }

    #[inline]
    fn node_of_kind(&self, id: Id, kind: Kind) -> Option<&Node> {
        id.is_node().then(|| self.node(id)).filter(|node| node.kind == kind)
    }

    #[inline]
    pub fn needs(&self, id: Id) -> u32 {
        if id.is_symbolic() { self.node(id).needs } else { 0 }
    }

    /// How many values and bytes of text the value holds when written out in full.
    #[inline]
    pub fn size(&self, id: Id) -> u64 {
        match if id.is_node() { self.node(id).size } else { 1 } {
            u16::MAX => self.large_sizes[&id],
            size => size.into(),
        }
    }

    /// The bytes of the value's own text, items or runs.
    #[inline]
    pub fn extent(&self, id: Id) -> usize {
        match id.is_node().then(|| self.node(id)) {
            Some(node @ Node { kind: Kind::String | Kind::Code, .. }) => node.seq().len(),
            Some(node @ Node { kind: Kind::List | Kind::Dag | Kind::Bits, .. }) => {
                node.seq().len() * size_of::<Id>()
            }
            _ => 0,
        }
    }

    #[inline]
    pub fn as_int(&self, id: Id) -> Option<i64> {
        id.as_small_int().or_else(|| {
            let [low, high, _] = self.node_of_kind(id, Kind::Int)?.words;
            Some((u64::from(high.0) << 32 | u64::from(low.0)) as i64)
        })
    }

    /// An `int`, a `bit`, or `bits` that are all known, as a number.
    #[inline(always)]
    pub fn to_int(&self, id: Id) -> Option<i64> {
        match id {
            Id::FALSE | Id::TRUE => Some((id == Id::TRUE).into()),
            _ if id.is_symbolic() => None,
            _ => id.as_small_int().or_else(|| self.rarer_to_int(id)),
        }
    }

    #[inline(never)]
    fn rarer_to_int(&self, id: Id) -> Option<i64> {
        self.as_int(id).or_else(|| self.bits_to_int(id))
    }

    #[inline]
    pub fn as_text(&self, id: Id) -> Option<&[u8]> {
        let node = (id.is_node() && !id.is_symbolic()).then(|| self.node(id))?;
        matches!(node.kind, Kind::String | Kind::Code).then(|| self.bytes.get(node.seq()))
    }

    /// The bytes of a value that is known to be a string.
    #[inline]
    pub fn text_of(&self, id: Id) -> &[u8] {
        self.as_text(id).unwrap_or_default()
    }

    #[inline]
    pub fn as_list(&self, id: Id) -> Option<Seq> {
        self.node_of_kind(id, Kind::List).map(Node::seq)
    }

    #[inline]
    pub fn as_dag(&self, id: Id) -> Option<Seq> {
        self.node_of_kind(id, Kind::Dag).map(Node::seq)
    }

    /// The name of a variable.
    pub fn as_variable(&self, id: Id) -> Option<Id> {
        self.node_of_kind(id, Kind::Variable).map(|node| node.words[0])
    }

    pub fn as_op(&self, id: Id, op: Op) -> Option<[Id; 3]> {
        self.node_of_kind(id, Kind::Op).filter(|node| node.op == op).map(|node| node.words)
    }

    #[inline]
    pub fn items(&self, seq: Seq) -> &[Id] {
        self.items.get(seq)
    }

    /// The items of all lists, dags and the like, and of some that are gone.
    pub fn all_items(&self) -> &[Id] {
        self.items.get(Seq { start: 0, len: self.items.len() as u32 })
    }

    #[inline]
    pub fn item(&self, seq: Seq, index: usize) -> Id {
        self.items.item(seq, index)
    }

    /// The plain string with these bytes, if any value or name has them.
    pub fn find_string(&self, bytes: &[u8]) -> Option<Id> {
        self.find_text(Kind::String, bytes, pool::hash(bytes)).ok()
    }

    #[inline(always)]
    fn find_text(&self, kind: Kind, bytes: &[u8], hash: u32) -> Result<Id, Vacancy> {
        self.texts.find(Shard::of_text(bytes), hash, |id| {
            let node = self.node(id);
            node.kind == kind && pool::same_bytes(self.bytes.get(node.seq()), bytes)
        })
    }

    /// Every string.
    pub fn texts(&self) -> impl Iterator<Item = Id> {
        self.texts.ids()
    }

    /// The def that has this plain string as its name, or that this instance made.
    #[inline]
    pub fn def_of(&self, key: Id) -> Option<DefId> {
        self.node(key).memo.1.as_def()
    }

    /// The number of nodes, and roughly the bytes that they take with their index.
    #[inline]
    pub fn footprint(&self) -> (usize, usize) {
        let pools = self.items.len() * size_of::<Id>() + self.bytes.len();
        (self.nodes.len(), self.nodes.len() * (size_of::<Node>() + 16) + pools)
    }
}

/// Making.
impl Values {
    #[inline]
    pub fn set_memo(&mut self, id: Id, stamp: u32, result: Id) {
        self.nodes[id.node_index()].memo = (stamp, result);
    }

    #[inline]
    pub fn take_bytes_read(&mut self) -> usize {
        std::mem::take(&mut self.bytes_read)
    }

    pub fn set_def_of(&mut self, key: Id, def: DefId) {
        self.set_memo(key, 0, Id::def(def));
    }

    #[inline]
    pub fn int(&mut self, value: i64) -> Id {
        Id::small_int(value).unwrap_or_else(|| {
            let words = [Id(value as u32), Id((value >> 32) as u32), Id::NONE];
            self.leaf(Node::new(Kind::Int, TypeId::INT, words))
        })
    }

    /// A variable, with the bit of [`needs::VARIABLES`] that all of its name must share.
    pub fn variable(&mut self, name: Id, ty: TypeId, bit: u32) -> Id {
        let node = Node::new(Kind::Variable, ty, [name, Id::NONE, Id::NONE]);
        self.leaf(Node { needs: bit | needs::UNRESOLVED | needs::FREE_VARIABLE, ..node })
    }

    pub fn anonymous_name(&mut self, number: usize) -> Id {
        let words = [Id::number(number), Id::NONE, Id::NONE];
        let needs = needs::UNRESOLVED | needs::FREE_VARIABLE | needs::FINAL_PASS;
        // A number is handed out once, so the node needs no entry in the index.
        self.push(Node { needs, ..Node::new(Kind::AnonymousName, TypeId::STRING, words) }, 1)
    }

    fn leaf(&mut self, node: Node) -> Id {
        self.inline_node(node, |_, _| 1)
    }

    /// An operator that cannot be evaluated yet. `own_needs` adds to those of its operands.
    #[inline]
    pub fn op(&mut self, op: Op, ty: TypeId, operands: [Id; 3], own_needs: u32) -> Id {
        self.inline_node(Node { op, ..Node::new(Kind::Op, ty, operands) }, |values, node| {
            let (needs, size) = values.summary(operands.into_iter());
            node.needs = needs | own_needs | needs::UNRESOLVED;
            if op.binds_variable() {
                values.close_binder(node, &operands);
            } else if op != Op::Deferred && own_needs & needs::ANY_PASS != 0 {
                // The next pass drops the rest of `!and(0, x)` unseen.
                node.needs &= !needs::FREE_VARIABLE;
            }
            size
        })
    }

    /// Finds the node, or adds it after `complete` has set its needs and told its size.
    #[inline(always)]
    fn inline_node(&mut self, mut new: Node, complete: impl Fn(&mut Self, &mut Node) -> u64) -> Id {
        let [first, second, third] = new.words;
        let hash = pool::hash(&[first, second, third]) ^ Self::salt(new.op as u32 + 16, new.ty);
        let same = |old: &Node| {
            let [a, b, c] = old.words;
            (a, b, c, old.kind, old.op, old.ty) == (first, second, third, new.kind, new.op, new.ty)
        };
        let shard = Shard::of_parts(&new.words);
        let vacancy = match self.others.find(shard, hash, |id| same(self.node(id))) {
            Ok(id) => return id,
            Err(vacancy) => vacancy,
        };
        let size = complete(self, &mut new);
        let id = self.push(new, size);
        self.others.insert(vacancy, id);
        id
    }

    #[inline]
    fn salt(tag: u32, ty: TypeId) -> u32 {
        (ty.0 << 8 | tag).wrapping_mul(0x85EB_CA6B)
    }

    #[inline]
    pub fn string(&mut self, bytes: &[u8]) -> Id {
        self.text(Kind::String, bytes)
    }

    /// A [`Kind::String`] or [`Kind::Code`].
    pub fn text(&mut self, kind: Kind, bytes: &[u8]) -> Id {
        let hash = pool::hash(bytes);
        self.find_text(kind, bytes, hash).unwrap_or_else(|vacancy| {
            let seq = self.bytes.push(bytes);
            self.push_text(kind, seq, hash, vacancy)
        })
    }

    fn push_text(&mut self, kind: Kind, seq: Seq, hash: u32, vacancy: Vacancy) -> Id {
        let id = self.push(Node::of_seq(kind, TypeId::STRING, seq, hash), u64::from(seq.len) + 1);
        self.texts.insert(vacancy, id);
        id
    }

    /// Joins two strings. The result is code if either is.
    pub fn concat_text(&mut self, left_id: Id, right_id: Id) -> Id {
        let (left, right) = (*self.node(left_id), *self.node(right_id));
        let kind = if left.kind == Kind::Code { Kind::Code } else { right.kind };
        if right.seq().len() == 0 && kind == left.kind {
            return left_id;
        } else if left.seq().len() == 0 && kind == right.kind {
            return right_id;
        } else if left.seq().len() + right.seq().len() < LONG {
            let seq = self.bytes.push_joined(left.seq(), right.seq());
            let hash = pool::hash(self.bytes.get(seq));
            self.bytes_read += seq.len();
            return match self.find_text(kind, self.bytes.get(seq), hash) {
                Ok(known) => {
                    self.bytes.pop(seq);
                    known
                }
                Err(vacancy) => self.push_text(kind, seq, hash, vacancy),
            };
        }
        let hash = self.bytes.joined_hash(left.seq_and_hash(), right.seq_and_hash());
        let read = Cell::new(LONG);
        let same = |old: &Node| {
            old.kind == kind && self.bytes.is_joined(old.seq(), left.seq(), right.seq(), &read)
        };
        let found = self.texts.find(Shard::COMMON, hash, |id| same(self.node(id)));
        self.bytes_read += read.get();
        found.unwrap_or_else(|vacancy| {
            let seq = self.bytes.join(left.seq(), right.seq(), &mut self.bytes_read);
            self.push_text(kind, seq, hash, vacancy)
        })
    }

    /// A list of the list type `ty`.
    #[inline]
    pub fn list(&mut self, ty: TypeId, items: &[Id]) -> Id {
        self.sequence(Kind::List, ty, items, HistoryId::default())
    }

    /// Joins two lists. The result has the type of the left one.
    pub fn concat_lists(&mut self, left_id: Id, right_id: Id) -> Id {
        let (left, right) = (*self.node(left_id), *self.node(right_id));
        if left.seq().len() + right.seq().len() < LONG {
            if right.seq().len() == 0 {
                return left_id;
            } else if left.seq().len() == 0 && left.ty == right.ty {
                return right_id;
            }
            let mut joined = SmallVec::<[Id; 32]>::from_slice(self.items(left.seq()));
            joined.extend_from_slice(self.items(right.seq()));
            self.bytes_read += size_of_val(&joined[..]);
            return self.list(left.ty, &joined);
        }
        let hash = self.items.joined_hash(left.seq_and_hash(), right.seq_and_hash());
        let key = hash ^ Self::salt(Kind::List as u32, left.ty);
        let read = Cell::new(LONG);
        let same = |old: &Node| {
            (old.kind, old.ty) == (Kind::List, left.ty)
                && self.items.is_joined(old.seq(), left.seq(), right.seq(), &read)
        };
        let found = self.others.find(Shard::COMMON, key, |id| same(self.node(id)));
        self.bytes_read += read.get();
        found.unwrap_or_else(|vacancy| {
            let seq = self.items.join(left.seq(), right.seq(), &mut self.bytes_read);
            let node = Node::of_seq(Kind::List, left.ty, seq, hash);
            let size = self.size(left_id) + self.size(right_id) - 1;
            let id = self.push(Node { needs: left.needs | right.needs, ..node }, size);
            self.others.insert(vacancy, id);
            id
        })
    }

    #[inline]
    pub fn dag(&mut self, pairs: &[Id]) -> Id {
        self.sequence(Kind::Dag, TypeId::DAG, pairs, HistoryId::default())
    }

    /// Any node that consists of items. `site` is kept for a new instance only.
    pub fn sequence(&mut self, kind: Kind, ty: TypeId, items: &[Id], site: HistoryId) -> Id {
        let hash = pool::hash(items);
        let same = |old: &Node| {
            old.kind == kind && old.ty == ty && Id::all_equal(self.items(old.seq()), items)
        };
        let (shard, key) = (Shard::of_parts(items), hash ^ Self::salt(kind as u32, ty));
        let vacancy = match self.others.find(shard, key, |id| same(self.node(id))) {
            Ok(id) => return id,
            Err(vacancy) => vacancy,
        };
        let seq = self.items.push(items);
        let mut node =
            Node::of_seq(kind, ty, seq, if kind == Kind::Instance { site.0 } else { hash });
        let size;
        (node.needs, size) = match kind {
            Kind::Bits => self.bits_summary(seq),
            _ => self.summary(items.iter().copied()),
        };
        if matches!(kind, Kind::Instance | Kind::Cond | Kind::Foldl) {
            node.needs |= needs::UNRESOLVED;
        }
        if kind == Kind::Foldl {
            self.close_binder(&mut node, items);
        }
        let id = self.push(node, size);
        self.others.insert(vacancy, id);
        if kind == Kind::Bits {
            self.note_bits(id, seq);
        }
        id
    }

    /// The needs and the size of a node with these children.
    #[inline]
    fn summary(&self, children: impl Iterator<Item = Id>) -> (u32, u64) {
        children.fold((0, 1), |(needs, size), child| {
            (needs | self.needs(child), size.saturating_add(self.size(child)))
        })
    }

    #[inline(always)]
    fn push(&mut self, mut node: Node, size: u64) -> Id {
        let id = Id::node(self.nodes.len(), node.needs != 0);
        node.size = u16::try_from(size).unwrap_or(u16::MAX);
        if node.size == u16::MAX {
            self.note_large(id, size);
        }
        self.nodes.push(node);
        id
    }

    #[cold]
    fn note_large(&mut self, id: Id, size: u64) {
        self.large_sizes.insert(id, size);
        self.largest_size = self.largest_size.max(size);
    }
}
