//! Theme files: those built in, and those in the user's folder.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use ratatui::style::Color;
use strum::VariantNames;

use super::{Role, Theme};
use crate::source::{self, Diagnostic, Diagnostics, Faults, Source};
use crate::text::{listed, one_line, quoted};

pub(crate) const DEFAULT: &str = "default";
const MAX_BYTES: u64 = 64 << 10;

pub(super) const BUILT_IN: [(&str, &str); 6] = [
    (DEFAULT, include_str!("../../../themes/default.toml")),
    ("dark", include_str!("../../../themes/dark.toml")),
    ("light", include_str!("../../../themes/light.toml")),
    ("wood", include_str!("../../../themes/wood.toml")),
    ("contrast", include_str!("../../../themes/contrast.toml")),
    ("mono", include_str!("../../../themes/mono.toml")),
];

impl Default for Theme {
    fn default() -> Theme {
        let colours = [Color::Reset; Role::VARIANTS.len()];
        let blank = Theme { description: String::new(), colours, tiles: false };
        parse(&Source::new(DEFAULT, BUILT_IN[0].1), blank).expect("the tests read every theme")
    }
}

/// The user's theme files, each with its name.
fn files(folder: &Path) -> Vec<(String, PathBuf)> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml")))
        .filter_map(|path| Some((path.file_stem()?.to_string_lossy().to_lowercase(), path)))
        .filter(|(name, _)| !name.starts_with('.'))
        .collect();
    files.sort();
    files
}

/// The built-in themes, then the user's own.
pub(crate) fn names(folder: &Path) -> Vec<String> {
    let own = files(folder).into_iter().map(|(name, _)| name);
    BUILT_IN.map(|(name, _)| name.to_owned()).into_iter().chain(own).unique().collect()
}

/// A theme by name. A file of the user's takes the place of a built-in theme of the same name, and
/// has that theme's colours, or else the default's, for those that it does not set.
pub(crate) fn load(name: &str, folder: &Path) -> Result<Theme, Faults> {
    let wanted = name.trim().to_lowercase();
    let built_in = BUILT_IN.iter().find(|(name, _)| *name == wanted);
    let built_in = built_in.map(|(name, text)| parse(&Source::new(*name, text), Theme::default()));
    match (files(folder).into_iter().find(|(name, _)| *name == wanted), built_in.transpose()?) {
        (Some((_, path)), base) => {
            let base = Theme { description: String::new(), ..base.unwrap_or_default() };
            parse(&source::read(&path, MAX_BYTES)?, base)
        }
        (None, Some(theme)) => Ok(theme),
        (None, None) => {
            let fault = Diagnostic::error(None, format!("there is no theme {}", quoted(name)));
            let fix = format!("the themes are {}", listed(names(folder), "and"));
            Err(Faults::of_file(&folder.display().to_string(), &fault.fix(fix)))
        }
    }
}

fn parse(source: &Source, mut theme: Theme) -> Result<Theme, Faults> {
    let (table, syntax_faults) = source::parse_toml(source, MAX_BYTES);
    let mut faults = Diagnostics::default();
    syntax_faults.into_iter().for_each(|fault| faults.push(fault));
    for (key, value) in &table {
        let (name, text): (&str, _) = (key.get_ref(), value.get_ref().as_str());
        let fault = |cause: &str| Diagnostic::error(value.span(), cause);
        match (Role::VARIANTS.iter().position(|role| *role == name), text) {
            (Some(role), _) => {
                match text.and_then(colour) {
                    Some(colour) => theme.colours[role] = colour,
                    None => faults.push(fault("this is not a colour").fix(
                        "write \"#rrggbb\" in quotes, a name such as \"blue\", or \"default\"",
                    )),
                }
            }
            (None, Some(text)) if name == "description" => theme.description = one_line(text),
            (None, None) if name == "description" => faults.push(fault("expected text in quotes")),
            (None, _) => {
                let known = [Role::VARIANTS, &["description"]].concat();
                faults.push(source::unknown_key(key.span(), name, &known));
            }
        }
    }
    theme.tiles =
        theme.colours[Role::Board as usize..].iter().all(|it| matches!(it, Color::Rgb(..)));
    faults.located(source).map_or(Ok(theme), Err)
}

fn colour(text: &str) -> Option<Color> {
    let text = text.trim().to_ascii_lowercase();
    let digits = text.strip_prefix('#').unwrap_or(&text);
    match digits.len() {
        _ if text == "default" => Some(Color::Reset),
        _ if !digits.bytes().all(|byte| byte.is_ascii_hexdigit()) => {
            text.parse().ok().filter(|it| !matches!(it, Color::Rgb(..) | Color::Indexed(_)))
        }
        6 => u32::from_str_radix(digits, 16).ok().map(Color::from_u32),
        3 if digits != text => colour(&String::from_iter(digits.chars().flat_map(|c| [c, c]))),
        _ => None,
    }
}
