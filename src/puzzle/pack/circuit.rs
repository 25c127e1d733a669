//! The `formula` and `gates` of a puzzle or of a lesson's board.

use toml::de::DeTable;

use super::values::{Read, Reader, Reported, Value};
use crate::game::{Position, Wall};
use crate::puzzle::formula::{Circuit, Formula, Gate};

const FORMULA: &str = "formula = \"x & (y | z)\"";
const GATES: &str = "gates = { x = \"c4h\", y = \"g8h\", z = \"c8h\" }";

pub(super) fn read(
    reader: &mut Reader,
    table: &DeTable,
    position: Option<Position>,
) -> Read<Option<Box<Circuit>>> {
    let (formula, gates) = match (table.get("formula"), table.get("gates")) {
        (None, None) => return Ok(None),
        (Some(formula), Some(gates)) => (formula, gates),
        (Some(only), None) => {
            let fix = format!("give the wall that shuts each variable's gate, as in {GATES}");
            return Err(reader.error(only.span(), "the formula has no gates", fix));
        }
        (None, Some(only)) => {
            let fix = format!("add a line such as {FORMULA}");
            return Err(reader.error(only.span(), "the gates have no formula", fix));
        }
    };
    let text = reader.text(formula, FORMULA)?;
    let formula: Formula = reader.parsed(&text, &format!("write it as in {FORMULA}"))?;
    let names: Vec<&str> = formula.names().iter().map(String::as_str).collect();
    let gates = reader.table(gates, &names, GATES)?.iter().map(|(name, value)| {
        Ok((name.get_ref().to_string(), shutting_wall(reader, value, position)?))
    });
    let gates = gates.collect::<Vec<Read<_>>>().into_iter().collect::<Read<_>>()?;
    Ok(Some(Circuit { formula, gates }.into()))
}

fn shutting_wall(reader: &mut Reader, value: Value, position: Option<Position>) -> Read<Wall> {
    const FIX: &str = "name the wall across an opening of two squares by two, as in \"c4h\"";
    let text = reader.text(value, GATES)?;
    let shutting = reader.parsed(&text, FIX)?;
    match (Gate { shutting }).flaw(&position.ok_or(Reported)?) {
        None => Ok(shutting),
        Some(flaw) => Err(reader.error(text.span, format!("{shutting} is no gate: {flaw}"), FIX)),
    }
}
