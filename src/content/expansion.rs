//! Checks how far Fluent messages expand through their references, before any of them is formatted.
//!
//! The formatter recurses through references, and can panic when it gives up on a message with too many placeables.
//! [`check`] walks every variant of every message, so nothing that a player does later can lead it there.

use std::path::Path;

use fluent_bundle::FluentResource;
use fluent_syntax::ast::{
    Attribute, CallArguments, Entry, Expression, Identifier, InlineExpression, Pattern, PatternElement,
};
use foldhash::HashMap;

use super::prescan::MAX_DEPTH;
use crate::textfile::Problem;

/// The formatter gives up after this many placeables in one message.
const MAX_PLACEABLES: usize = 100;
/// All the messages of one language may come to this much text, which is about a hundred times the built-in ones.
const MAX_TOTAL_BYTES: usize = 8 << 20;
/// Every expression counts as this much text, so that the limit on text bounds the time too.
const EXPRESSION_BYTES: usize = 16;

/// A message or a term.
#[derive(Clone, Copy)]
struct Definition<'a> {
    value: Option<&'a Pattern<&'a str>>,
    attributes: &'a [Attribute<&'a str>],
}

#[derive(Debug, thiserror::Error)]
enum Excess {
    #[error("refers to itself, or goes more than {MAX_DEPTH} references and brackets deep")]
    Depth,
    #[error("has more than {MAX_PLACEABLES} placeables, with those of the messages that it refers to")]
    Placeables,
    #[error("makes the messages of its language expand to more than {} MiB", MAX_TOTAL_BYTES >> 20)]
    Bytes,
}

/// Checks the files of one language. A definition in a later file replaces one in an earlier file.
pub fn check<'a>(files: impl Iterator<Item = (&'a Path, &'a FluentResource)>) -> Result<(), Problem> {
    let mut walk = Walk { definitions: HashMap::default(), bytes: 0 };
    let mut names = Vec::new();
    for (file, resource) in files {
        for entry in resource.entries() {
            let (id, value, attributes) = match entry {
                Entry::Message(message) => (&message.id, message.value.as_ref(), &message.attributes),
                Entry::Term(term) => (&term.id, Some(&term.value), &term.attributes),
                _ => continue,
            };
            // The bundle, too, keeps messages and terms under one set of names.
            walk.definitions.insert(id.name, Definition { value, attributes });
            names.push((file, id.name));
        }
    }
    // The last files come first, so that an error names the operator's file and not a built-in one.
    for (file, name) in names.into_iter().rev() {
        let Some(Definition { value, attributes }) = walk.definitions.get(name).copied() else { continue };
        for pattern in value.into_iter().chain(attributes.iter().map(|attribute| &attribute.value)) {
            walk.pattern(pattern, 0).map_err(|excess| Problem::new(file, excess).key(name))?;
        }
    }
    Ok(())
}

/// A walk through one language. Each method returns the most placeables that formatting its argument can take.
struct Walk<'a> {
    definitions: HashMap<&'a str, Definition<'a>>,
    bytes: usize,
}

impl Walk<'_> {
    fn pattern(&mut self, pattern: &Pattern<&str>, depth: usize) -> Result<usize, Excess> {
        let mut placeables = 0;
        for element in &pattern.elements {
            match element {
                PatternElement::TextElement { value } => self.count_bytes(value.len())?,
                PatternElement::Placeable { expression } => placeables += 1 + self.expression(expression, depth + 1)?,
            }
        }
        if placeables > MAX_PLACEABLES { Err(Excess::Placeables) } else { Ok(placeables) }
    }

    fn expression(&mut self, expression: &Expression<&str>, depth: usize) -> Result<usize, Excess> {
        match expression {
            Expression::Inline(inline) => self.inline(inline, depth),
            Expression::Select { selector, variants } => {
                let (in_selector, mut in_variant) = (self.inline(selector, depth)?, 0);
                for variant in variants {
                    in_variant = in_variant.max(self.pattern(&variant.value, depth)?);
                }
                Ok(in_selector + in_variant)
            }
        }
    }

    fn inline(&mut self, inline: &InlineExpression<&str>, depth: usize) -> Result<usize, Excess> {
        if depth > MAX_DEPTH {
            return Err(Excess::Depth);
        }
        self.count_bytes(EXPRESSION_BYTES)?;
        match inline {
            InlineExpression::StringLiteral { value }
            | InlineExpression::NumberLiteral { value }
            | InlineExpression::VariableReference { id: Identifier { name: value } } => {
                self.count_bytes(value.len()).map(|()| 0)
            }
            InlineExpression::Placeable { expression } => self.expression(expression, depth + 1),
            InlineExpression::FunctionReference { arguments, .. } => self.arguments(arguments, depth),
            InlineExpression::MessageReference { id, attribute } => self.reference(id, attribute.as_ref(), depth),
            InlineExpression::TermReference { id, attribute, arguments } => {
                let in_arguments = arguments.as_ref().map_or(Ok(0), |arguments| self.arguments(arguments, depth))?;
                Ok(in_arguments + self.reference(id, attribute.as_ref(), depth)?)
            }
        }
    }

    fn arguments(&mut self, arguments: &CallArguments<&str>, depth: usize) -> Result<usize, Excess> {
        let named = arguments.named.iter().map(|argument| &argument.value);
        arguments.positional.iter().chain(named).map(|argument| self.inline(argument, depth + 1)).sum()
    }

    /// A reference to nothing counts as empty here. Formatting the message finds it.
    fn reference(
        &mut self,
        id: &Identifier<&str>,
        attribute: Option<&Identifier<&str>>,
        depth: usize,
    ) -> Result<usize, Excess> {
        let pattern = self.definitions.get(id.name).and_then(|Definition { value, attributes }| match attribute {
            Some(wanted) => attributes.iter().find(|known| known.id.name == wanted.name).map(|known| &known.value),
            None => *value,
        });
        pattern.map_or(Ok(0), |pattern| self.pattern(pattern, depth))
    }

    fn count_bytes(&mut self, bytes: usize) -> Result<(), Excess> {
        self.bytes += bytes;
        if self.bytes > MAX_TOTAL_BYTES { Err(Excess::Bytes) } else { Ok(()) }
    }
}
