//! Finds what a run of tokens declares, without parsing its expressions.

use super::token::Token;
use std::ops::Range;

pub(super) const QUALIFIERS: &[&str] = &[
    "const", "in", "out", "inout", "uniform", "buffer", "highp", "mediump", "lowp", "precise", "readonly", "restrict",
];

/// Words that can stand before a name without being its type.
const STATEMENT_WORDS: &[&str] = &["return", "else", "do", "case"];

/// A variable, member, parameter or function. All numbers index the tokens.
pub(super) struct Declaration {
    pub(super) name: usize,
    pub(super) type_name: usize,
    /// The inside of each `[]`, whether it follows the type or the name.
    pub(super) lengths: Vec<Range<usize>>,
    /// Empty if there is none.
    pub(super) initialiser: Range<usize>,
    /// For a member, the name of its struct or block.
    pub(super) owner: Option<usize>,
    /// Outside all brackets, or a member of a block, whose members are in scope too.
    pub(super) is_global: bool,
}

/// The inside of one pair of brackets.
#[derive(Default)]
struct Scope {
    owner: Option<usize>,
    is_global: bool,
    /// The first name of the declaration under way, whose type a name after a comma shares.
    first_name: Option<usize>,
}

/// In the order written. The brackets must match.
pub(super) fn declarations(tokens: &[Token], partners: &[usize]) -> Vec<Declaration> {
    let text = Text { tokens, partners };
    let mut found = Vec::new();
    let mut scope = Scope { is_global: true, ..Scope::default() };
    let mut outer = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match &*token.text {
            "(" | "[" | "{" => {
                let owner = text.aggregate_opened_by(index);
                let is_struct = tokens[index.saturating_sub(2)..index].iter().any(|word| word.is("struct"));
                let is_global = scope.is_global && owner.is_some() && !is_struct;
                outer.push(std::mem::replace(&mut scope, Scope { owner, is_global, first_name: None }));
            }
            ")" | "]" | "}" => scope = outer.pop().unwrap_or_default(),
            ";" => scope.first_name = None,
            _ if token.is_name() && text.is_any(index + 1, &[";", ",", "=", "[", "(", ")"]) => {
                let follows_comma = index > 0 && tokens[index - 1].is(",");
                let first_name = scope.first_name.filter(|_| follows_comma).unwrap_or(index);
                let Some((type_name, mut lengths)) = text.type_before(first_name) else {
                    continue;
                };
                scope.first_name = Some(first_name);
                let mut next = index + 1;
                while text.is_any(next, &["["]) {
                    lengths.push(next + 1..partners[next]);
                    next = partners[next] + 1;
                }
                let initialiser = text.initialiser_at(next);
                let Scope { owner, is_global, .. } = scope;
                found.push(Declaration { name: index, type_name, lengths, initialiser, owner, is_global });
            }
            _ => {}
        }
    }
    found
}

struct Text<'a> {
    tokens: &'a [Token],
    partners: &'a [usize],
}

impl Text<'_> {
    fn is_any(&self, index: usize, texts: &[&str]) -> bool {
        self.tokens.get(index).is_some_and(|token| token.is_any(texts))
    }

    /// The name before a `{` that opens a struct or a block.
    fn aggregate_opened_by(&self, open: usize) -> Option<usize> {
        let name = open.checked_sub(1)?;
        (self.tokens[open].is("{") && self.tokens[name].is_name() && !self.is_any(name, STATEMENT_WORDS))
            .then_some(name)
    }

    /// The type that ends just before `name`, and the lengths that are part of it.
    fn type_before(&self, name: usize) -> Option<(usize, Vec<Range<usize>>)> {
        let (mut last, mut lengths) = (name.checked_sub(1)?, Vec::new());
        while self.tokens[last].is("]") {
            lengths.push(self.partners[last] + 1..last);
            last = self.partners[last].checked_sub(1)?;
        }
        let token = &self.tokens[last];
        if token.is("}") {
            return Some((self.aggregate_opened_by(self.partners[last])?, lengths));
        }
        (token.is_name() && !token.is_any(STATEMENT_WORDS) && !token.is_any(QUALIFIERS)).then_some((last, lengths))
    }

    fn initialiser_at(&self, equals: usize) -> Range<usize> {
        if !self.is_any(equals, &["="]) {
            return 0..0;
        }
        let mut end = equals + 1;
        while end < self.tokens.len() && !self.is_any(end, &[",", ";", "=", ")", "]", "}"]) {
            end = self.partners[end] + 1;
        }
        equals + 1..end
    }
}
