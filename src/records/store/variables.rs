//! Which variables of a value are free.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{Id, Kind, Node, Values, needs};

impl Values {
    /// Whether `value` has a free variable whose name `accepts` picks.
    pub fn has_variable(&self, value: Id, accepts: impl Fn(Id) -> bool) -> bool {
        let mut seen = FxHashSet::default();
        let mut pending = vec![(value, SmallVec::<[Id; 4]>::new())];
        while let Some((id, bound)) = pending.pop() {
            if self.needs(id) & needs::FREE_VARIABLE == 0 || !seen.insert((id, bound.clone())) {
                continue;
            }
            let node = self.node(id);
            let children = self.children(node);
            if matches!(node.kind, Kind::Variable | Kind::AnonymousName) {
                if !bound.contains(&node.words[0]) && accepts(node.words[0]) {
                    return true;
                }
            } else if let Some((names, outside, body)) = self.binder_parts(node, &children) {
                pending.extend(outside.iter().map(|&child| (child, bound.clone())));
                pending.push((body, bound.iter().chain(&names).copied().collect()));
            } else {
                pending.extend(children.iter().map(|&child| (child, bound.clone())));
            }
        }
        false
    }

    pub fn children(&self, node: &Node) -> Vec<Id> {
        match node.kind {
            Kind::Op => node.words.to_vec(),
            Kind::Bits => self.runs_in(node.seq()).map(|run| run.source()).collect(),
            Kind::List | Kind::Dag | Kind::Instance | Kind::Cond | Kind::Foldl => {
                self.items(node.seq()).to_vec()
            }
            _ => Vec::new(),
        }
    }

    /// For a node that binds variables: their names, the operands outside their scope, and
    /// the body.
    fn binder_parts<'a>(&self, node: &Node, children: &'a [Id]) -> Option<([Id; 2], &'a [Id], Id)> {
        let name = |index: usize| self.node(children[index]).words[0];
        match node.kind {
            Kind::Op if node.op.binds_variable() => {
                Some(([name(0); 2], &children[1..2], children[2]))
            }
            Kind::Foldl => Some(([name(2), name(3)], &children[..2], children[4])),
            _ => None,
        }
    }

    /// Clears [`needs::FREE_VARIABLE`] if the node's only variables are those it binds.
    pub(super) fn close_binder(&self, node: &mut Node, children: &[Id]) {
        if let Some((names, outside, body)) = self.binder_parts(node, children)
            && outside.iter().all(|&child| self.needs(child) & needs::FREE_VARIABLE == 0)
            && !self.has_variable(body, |name| !names.contains(&name))
        {
            node.needs &= !needs::FREE_VARIABLE;
        }
    }
}
