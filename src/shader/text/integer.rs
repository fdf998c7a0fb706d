//! Evaluates integer expressions, for `#if` and for the lengths of arrays.

use super::token::{Kind, Token};
use crate::shader::limits::MAX_NESTING;

/// From the loosest to the tightest.
const PRECEDENCE: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

/// `None` for anything but well-formed arithmetic on integers and on names that have a value.
pub(super) fn evaluate(tokens: &[Token], value_of: &dyn Fn(&str) -> Option<i64>) -> Option<i64> {
    let mut parser = Parser { rest: tokens, value_of };
    let value = parser.binary(0, 0)?;
    value.filter(|_| parser.rest.is_empty())
}

/// `None` is undefined, as after a division by zero; `&&` and `||` may pass over it.
type Value = Option<i64>;

struct Parser<'a> {
    rest: &'a [Token],
    value_of: &'a dyn Fn(&str) -> Value,
}

impl Parser<'_> {
    fn binary(&mut self, loosest: usize, depth: usize) -> Option<Value> {
        let mut left = self.unary(depth)?;
        while let Some((operator, rest)) = self.rest.split_first()
            && let Some(level) = PRECEDENCE.iter().position(|level| operator.is_any(level))
            && level >= loosest
        {
            self.rest = rest;
            left = apply(&operator.text, left, self.binary(level + 1, depth + 1)?);
        }
        Some(left)
    }

    fn unary(&mut self, depth: usize) -> Option<Value> {
        let token = self.rest.split_off_first().filter(|_| depth < MAX_NESTING)?;
        Some(match (token.kind, &*token.text) {
            (Kind::Name, name) => (self.value_of)(name),
            (Kind::Number, digits) => literal(digits),
            (_, "+") => self.unary(depth + 1)?,
            (_, "-") => self.unary(depth + 1)?.and_then(i64::checked_neg),
            (_, "~") => self.unary(depth + 1)?.map(|value| !value),
            (_, "!") => self.unary(depth + 1)?.map(|value| i64::from(value == 0)),
            (_, "(") => {
                let value = self.binary(0, depth + 1)?;
                self.rest.split_off_first().filter(|token| token.is(")"))?;
                value
            }
            _ => return None,
        })
    }
}

fn literal(text: &str) -> Value {
    let lower = text.to_ascii_lowercase();
    let digits = lower.trim_end_matches('u');
    match digits.strip_prefix("0x") {
        Some(hex) => i64::from_str_radix(hex, 16).ok(),
        None if digits.starts_with('0') => i64::from_str_radix(digits, 8).ok(),
        None => digits.parse().ok(),
    }
}

fn apply(operator: &str, left: Value, right: Value) -> Value {
    let a = left?;
    match operator {
        "||" => return Some(i64::from(a != 0 || right? != 0)),
        "&&" => return Some(i64::from(a != 0 && right? != 0)),
        _ => {}
    }
    let b = right?;
    match operator {
        "|" => Some(a | b),
        "^" => Some(a ^ b),
        "&" => Some(a & b),
        "==" => Some(i64::from(a == b)),
        "!=" => Some(i64::from(a != b)),
        "<" => Some(i64::from(a < b)),
        ">" => Some(i64::from(a > b)),
        "<=" => Some(i64::from(a <= b)),
        ">=" => Some(i64::from(a >= b)),
        "<<" => a.checked_shl(b.try_into().ok()?),
        ">>" => a.checked_shr(b.try_into().ok()?),
        "+" => a.checked_add(b),
        "-" => a.checked_sub(b),
        "*" => a.checked_mul(b),
        "/" => a.checked_div(b),
        "%" => a.checked_rem(b),
        _ => None,
    }
}
