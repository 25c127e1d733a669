//! A formula as people type it.

use std::fmt;
use std::iter::Peekable;
use std::str::FromStr;

use crate::text::quoted;

/// The formula game is solved in full, which triples in cost with each variable.
const MOST_VARIABLES: usize = 12;
/// It also bounds how deep brackets nest.
const MOST_CHARACTERS: usize = 400;

/// A set of a formula's variables, with a bit for each.
pub(crate) type Variables = u16;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Term {
    Variable(usize),
    Not(Box<Term>),
    All(Vec<Term>),
    Any(Vec<Term>),
}

/// Such as `x & (y | z)`. It displays as ASCII.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Formula {
    /// In the order in which they first appear.
    names: Vec<String>,
    term: Term,
}

/// What is wrong, and at which character, counted from one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}, at character {place}")]
pub(crate) struct FormulaError {
    cause: String,
    place: usize,
}

impl Formula {
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Its value when exactly these variables are true.
    pub(crate) fn holds(&self, truths: Variables) -> bool {
        self.term.holds(truths)
    }

    fn written(&self, term: &Term, is_inside: bool) -> String {
        let (parts, joint) = match term {
            Term::Variable(index) => return self.names[*index].clone(),
            Term::Not(term) => return format!("!{}", self.written(term, true)),
            Term::All(parts) => (parts, " & "),
            Term::Any(parts) => (parts, " | "),
        };
        let text = Vec::from_iter(parts.iter().map(|part| self.written(part, true))).join(joint);
        if is_inside { format!("({text})") } else { text }
    }
}

impl Term {
    fn holds(&self, truths: Variables) -> bool {
        match self {
            Term::Variable(index) => truths & 1 << index != 0,
            Term::Not(term) => !term.holds(truths),
            Term::All(parts) => parts.iter().all(|part| part.holds(truths)),
            Term::Any(parts) => parts.iter().any(|part| part.holds(truths)),
        }
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.written(&self.term, false))
    }
}

impl FromStr for Formula {
    type Err = FormulaError;

    fn from_str(text: &str) -> Result<Formula, FormulaError> {
        let tokens = tokens(text)?.into_iter().peekable();
        let mut parser = Parser { tokens, end: text.chars().count() + 1, names: Vec::new() };
        let term = parser.any()?;
        match parser.tokens.next() {
            None => Ok(Formula { names: parser.names, term }),
            Some((place, Token::Close)) => Err(fault("this bracket was never opened", place)),
            Some((place, _)) => Err(fault("& or | is missing", place)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Token {
    Name(String),
    Not,
    And,
    Or,
    Open,
    Close,
}

fn fault(cause: impl ToString, place: usize) -> FormulaError {
    FormulaError { cause: cause.to_string(), place }
}

fn tokens(text: &str) -> Result<Vec<(usize, Token)>, FormulaError> {
    if text.chars().filter(|c| !c.is_whitespace()).count() > MOST_CHARACTERS {
        let cause = format!("a formula may have {MOST_CHARACTERS} characters, and this goes on");
        return Err(fault(cause, MOST_CHARACTERS + 1));
    }
    let (mut tokens, mut rest) = (Vec::new(), (1..).zip(text.chars()).peekable());
    while let Some((place, first)) = rest.next() {
        let mut word = String::from(first);
        let goes_on = |&(_, next): &(usize, char)| match first {
            '&' | '|' => next == first,
            _ => first.is_ascii_alphabetic() && (next.is_ascii_alphanumeric() || next == '_'),
        };
        word.extend(std::iter::from_fn(|| rest.next_if(goes_on)).map(|(_, next)| next));
        let token = match word.to_ascii_lowercase().as_str() {
            _ if first.is_whitespace() => continue,
            "&" | "&&" | "∧" | "and" => Token::And,
            "|" | "||" | "∨" | "or" => Token::Or,
            "!" | "~" | "¬" | "not" => Token::Not,
            "(" => Token::Open,
            ")" => Token::Close,
            "true" | "false" => return Err(fault("a formula has no constants", place)),
            _ if first.is_ascii_alphabetic() => Token::Name(word),
            _ => {
                let cause = format!("{} is no letter, bracket, & or |", quoted(&word));
                return Err(fault(cause, place));
            }
        };
        tokens.push((place, token));
    }
    Ok(tokens)
}

/// By recursive descent. `&` binds more tightly than `|`.
struct Parser {
    tokens: Peekable<std::vec::IntoIter<(usize, Token)>>,
    end: usize,
    names: Vec<String>,
}

type Parsed = Result<Term, FormulaError>;

impl Parser {
    fn any(&mut self) -> Parsed {
        self.joined(&Token::Or, Parser::all, Term::Any)
    }

    fn all(&mut self) -> Parsed {
        self.joined(&Token::And, Parser::single, Term::All)
    }

    fn joined(
        &mut self,
        joint: &Token,
        part: fn(&mut Parser) -> Parsed,
        whole: fn(Vec<Term>) -> Term,
    ) -> Parsed {
        let mut parts = vec![part(self)?];
        while self.tokens.next_if(|(_, token)| token == joint).is_some() {
            parts.push(part(self)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { whole(parts) })
    }

    fn single(&mut self) -> Parsed {
        match self.tokens.next() {
            Some((place, Token::Name(name))) => self.variable(name, place),
            Some((_, Token::Not)) => Ok(Term::Not(self.single()?.into())),
            Some((opened, Token::Open)) => match (self.any()?, self.tokens.next()) {
                (term, Some((_, Token::Close))) => Ok(term),
                (_, Some((place, _))) => Err(fault("& or | is missing", place)),
                (_, None) => Err(fault("this bracket is never closed", opened)),
            },
            other => Err(fault("a variable is missing", other.map_or(self.end, |it| it.0))),
        }
    }

    fn variable(&mut self, name: String, place: usize) -> Parsed {
        let index = self.names.iter().position(|known| *known == name).unwrap_or_else(|| {
            self.names.push(name);
            self.names.len() - 1
        });
        if index == MOST_VARIABLES {
            let cause =
                format!("a formula may have {MOST_VARIABLES} variables, and this is one more");
            return Err(fault(cause, place));
        }
        Ok(Term::Variable(index))
    }
}
