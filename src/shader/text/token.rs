//! Splits text into GLSL tokens that remember where they were written.

use crate::Result;
use crate::shader::limits::{MAX_NESTING, MAX_TOKEN_BYTES};
use crate::shader::rule::{File, Place, Rule};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Name,
    Number,
    Punctuation,
    /// With its quotes. Only directives have a use for one.
    String,
    /// No part of GLSL, but harmless in a group that `#if` skips.
    Foreign,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) text: Arc<str>,
    pub(super) kind: Kind,
    pub(super) place: Place,
    /// Tells `#define F (x)` from `#define F(x)`.
    pub(super) follows_space: bool,
    /// A macro's name met within its own expansion stays a plain name for good.
    pub(super) expandable: bool,
}

impl Token {
    pub(super) fn is(&self, text: &str) -> bool {
        &*self.text == text
    }

    pub(super) fn is_any(&self, texts: &[&str]) -> bool {
        texts.contains(&&*self.text)
    }

    pub(super) fn is_name(&self) -> bool {
        self.kind == Kind::Name
    }

    /// Another token in this one's place.
    pub(super) fn with_text(&self, kind: Kind, text: &str) -> Self {
        Self { text: text.into(), kind, expandable: true, ..self.clone() }
    }

    /// Text of ours that stands on this token's line and that only the compiler will read.
    pub(super) fn insertion(&self, text: &str) -> Self {
        self.with_text(Kind::Punctuation, text)
    }

    /// The `##` operator.
    pub(super) fn paste(&self, right: &Self) -> Result<Self> {
        let text = format!("{}{}", self.text, right.text);
        check_length(text.len(), &self.place)?;
        let characters: Vec<char> = text.chars().collect();
        match measure(&characters) {
            (kind, length) if length == characters.len() => Ok(self.with_text(kind, &text)),
            _ => Err(self.place.refuse(Rule::Syntax, format!("`##` makes `{text}`, which is not one token"))),
        }
    }
}

/// The tokens of each logical line, with comments and line continuations gone.
pub(super) fn lex(file: &Arc<File>) -> Result<Vec<Vec<Token>>> {
    let (characters, line_of) = join_continued_lines(file.without_bom());
    let place = |index: usize| Place::at(file, line_of[index]);
    if let Some(index) = characters.iter().position(|&c| c == '\0') {
        let message = "there is a NUL byte here; save the file as UTF-8 text, not as UTF-16";
        return Err(place(index).refuse(Rule::Character, message));
    }
    let (mut lines, mut line) = (Vec::new(), Vec::new());
    let (mut start, mut previous_end) = (0, 0);
    while start < characters.len() {
        let rest = &characters[start..];
        start += match rest {
            ['\n', ..] => {
                lines.push(std::mem::take(&mut line));
                1
            }
            [' ' | '\t' | '\x0b' | '\x0c', ..] => 1,
            ['/', '/', ..] => rest.iter().take_while(|&&c| c != '\n').count(),
            ['/', '*', comment @ ..] => {
                let end = comment.windows(2).position(|pair| pair == ['*', '/']);
                end.ok_or_else(|| place(start).refuse(Rule::Syntax, "this `/*` is never closed"))? + 4
            }
            _ => {
                let (kind, length) = measure(rest);
                check_length(length, &place(start))?;
                line.push(Token {
                    text: String::from_iter(&rest[..length]).into(),
                    kind,
                    place: place(start),
                    follows_space: start > previous_end,
                    expandable: true,
                });
                previous_end = start + length;
                length
            }
        };
    }
    lines.push(line);
    Ok(lines)
}

fn check_length(length: usize, place: &Place) -> Result<()> {
    if length > MAX_TOKEN_BYTES {
        let what = format!("a token of {length} characters");
        return Err(place.past_limit(Rule::SourceSize, what, MAX_TOKEN_BYTES));
    }
    Ok(())
}

/// The characters, and the line on which each was written.
fn join_continued_lines(text: &str) -> (Vec<char>, Vec<u32>) {
    let (mut characters, mut line_of) = (Vec::new(), Vec::new());
    for (line, number) in text.replace("\r\n", "\n").split(['\n', '\r']).zip(1..) {
        match line.strip_suffix('\\') {
            Some(continued) => characters.extend(continued.chars()),
            None => characters.extend(line.chars().chain(['\n'])),
        }
        line_of.resize(characters.len(), number);
    }
    (characters, line_of)
}

/// The kind and length of the token that `text` starts with.
fn measure(text: &[char]) -> (Kind, usize) {
    let in_word = |c: &&char| c.is_ascii_alphanumeric() || **c == '_';
    match text {
        ['a'..='z' | 'A'..='Z' | '_', ..] => (Kind::Name, text.iter().take_while(in_word).count()),
        ['0', 'x' | 'X', ..] => (Kind::Number, text.iter().take_while(in_word).count()),
        ['0'..='9', ..] | ['.', '0'..='9', ..] => {
            let continues = |pair: &&[char]| matches!(pair, [_, '.'] | ['e' | 'E', '+' | '-']) || in_word(&&pair[1]);
            (Kind::Number, 1 + text.windows(2).take_while(continues).count())
        }
        ['"', rest @ ..] => match rest.iter().position(|c| matches!(c, '"' | '\n')) {
            Some(end) if rest[end] == '"' => (Kind::String, end + 2),
            _ => (Kind::Foreign, 1),
        },
        ['<', '<', '=', ..] | ['>', '>', '=', ..] => (Kind::Punctuation, 3),
        [a, b, ..] if a == b && "+-<>&|^#".contains(*a) => (Kind::Punctuation, 2),
        [a, '=', ..] if "+-*/%<>&|^!=".contains(*a) => (Kind::Punctuation, 2),
        [a, ..] if "+-*/%<>&|^!=~?:;,.()[]{}#".contains(*a) => (Kind::Punctuation, 1),
        _ => (Kind::Foreign, 1),
    }
}

/// For each bracket, the index of its partner; for any other token, its own.
pub(super) fn match_brackets(tokens: &[Token]) -> Result<Vec<usize>> {
    let unclosed = |index: usize| {
        let Token { text, place, .. } = &tokens[index];
        place.refuse(Rule::Syntax, format!("this `{text}` is never closed"))
    };
    let mut partners: Vec<usize> = (0..tokens.len()).collect();
    let mut open = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let opener = match &*token.text {
            "(" | "[" | "{" if open.len() == MAX_NESTING => {
                return Err(token.place.past_limit(Rule::Nesting, "the depth of brackets", MAX_NESTING));
            }
            "(" | "[" | "{" => {
                open.push(index);
                continue;
            }
            ")" => "(",
            "]" => "[",
            "}" => "{",
            _ => continue,
        };
        match open.pop() {
            Some(start) if tokens[start].is(opener) => partners.swap(start, index),
            Some(start) if !tokens[start].is("{") => return Err(unclosed(start)),
            _ => {
                let message = format!("this `{}` has no `{opener}`", token.text);
                return Err(token.place.refuse(Rule::Syntax, message));
            }
        }
    }
    open.pop().map_or(Ok(partners), |start| Err(unclosed(start)))
}
