//! Which variables of a value are free.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{Id, Kind, Node, Values, needs};

impl Values {
    /// Whether the value has a free variable.
    #[inline]
    pub fn is_open(&self, value: Id) -> bool {
        self.needs(value) & needs::FREE_VARIABLE != 0
    }

    /// Whether `value` has a free variable whose name `accepts` picks.
    pub fn has_variable(&self, value: Id, accepts: impl Fn(Id) -> bool) -> bool {
        self.seek_variable(value, accepts, &mut 0)
    }

    fn seek_variable(&self, value: Id, accepts: impl Fn(Id) -> bool, visits: &mut usize) -> bool {
        let mut seen = FxHashSet::default();
        let mut pending = vec![(value, SmallVec::<[Id; 4]>::new())];
        while let Some((id, bound)) = pending.pop() {
            *visits += 1 + bound.len() / 16;
            if !self.is_open(id) || !seen.insert((id, bound.clone())) {
                continue;
            }
            let node = self.node(id);
            let children = self.children(node);
            if matches!(node.kind, Kind::Variable | Kind::AnonymousName) {
                if !bound.contains(&node.words[0]) && accepts(node.words[0]) {
                    return true;
                }
            } else if let Some((variables, outside, body)) = self.binder_parts(node, &children) {
                let names = self.names_of(variables);
                pending.extend(outside.iter().map(|&child| (child, bound.clone())));
                pending.push((body, bound.iter().chain(&names).copied().collect()));
            } else {
                pending.extend(children.iter().map(|&child| (child, bound.clone())));
            }
        }
        false
    }

    pub fn children(&self, node: &Node) -> SmallVec<[Id; 16]> {
        match node.kind {
            Kind::Op => SmallVec::from_slice(&node.words),
            Kind::Bits => self.runs_in(node.seq()).map(|run| run.source()).collect(),
            Kind::List | Kind::Dag | Kind::Instance | Kind::Cond | Kind::Foldl => {
                SmallVec::from_slice(self.items(node.seq()))
            }
            _ => SmallVec::new(),
        }
    }

    /// For a node that binds variables: the variables, the operands outside their scope, and
    /// the body.
    pub fn binder_parts<'a>(
        &self,
        node: &Node,
        children: &'a [Id],
    ) -> Option<([Id; 2], &'a [Id], Id)> {
        match node.kind {
            Kind::Op if node.op.binds_variable() => {
                Some(([children[0]; 2], &children[1..2], children[2]))
            }
            Kind::Foldl => Some(([children[2], children[3]], &children[..2], children[4])),
            _ => None,
        }
    }

    pub fn names_of(&self, variables: [Id; 2]) -> [Id; 2] {
        variables.map(|variable| self.node(variable).words[0])
    }

    /// Clears [`needs::FREE_VARIABLE`] if the node's only variables are those it binds.
    pub(super) fn close_binder(&mut self, node: &mut Node, children: &[Id]) {
        let mut visits = 0;
        if let Some((variables, outside, body)) = self.binder_parts(node, children)
            && outside.iter().all(|&child| !self.is_open(child))
            && !self.seek_variable(
                body,
                |name| !self.names_of(variables).contains(&name),
                &mut visits,
            )
        {
            node.needs &= !needs::FREE_VARIABLE;
        }
        self.bytes_read += visits * size_of::<Node>();
    }
}
