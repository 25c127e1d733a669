//! Mixing colours, and fitting them to what a terminal can show.

use ratatui::style::Color;
use termprofile::{DetectorSettings, EnvVarSource, SpecialVars, TermProfile, TermVars, TmuxVars};

/// How many colours a terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Depth {
    None,
    /// Sixteen.
    Basic,
    /// 256.
    Palette,
    True,
}

impl Depth {
    pub fn detect(environment: &impl EnvVarSource) -> Depth {
        let is_set = |name| environment.var(name).is_some_and(|value| !value.is_empty());
        let settings = DetectorSettings::new().enable_tmux_info(false);
        let mut vars = TermVars::from_source(environment, &std::io::stdout(), settings);
        // There is a terminal, whatever build server the variables speak of.
        (vars.meta.is_terminal, vars.special) = (true, SpecialVars::default());
        // Unlike GNU screen, tmux itself fits colours to the terminal that it runs in.
        if is_set("TMUX") && !is_set("STY") {
            (vars.meta.term, vars.meta.term_program) = ("xterm-256color".into(), "".into());
            vars.tmux = TmuxVars::default();
        }
        match TermProfile::detect_with_vars(vars) {
            _ if is_set("NO_COLOR") => Depth::None,
            // Every Windows that Rust supports has true colour, and sets no variable.
            _ if cfg!(windows) && !is_set("TERM") => Depth::True,
            TermProfile::NoTty | TermProfile::NoColor => Depth::None,
            TermProfile::Ansi16 => Depth::Basic,
            TermProfile::Ansi256 => Depth::Palette,
            TermProfile::TrueColor => Depth::True,
        }
    }
}

/// `percent` of the way from one colour to another. Only true colours mix.
pub(crate) fn mix(from: Color, to: Color, percent: u16) -> Color {
    let (Color::Rgb(r, g, b), Color::Rgb(to_r, to_g, to_b)) = (from, to) else { return from };
    let part =
        |from, to| ((u16::from(from) * (100 - percent) + u16::from(to) * percent) / 100) as u8;
    Color::Rgb(part(r, to_r), part(g, to_g), part(b, to_b))
}

/// Relative luminance, as the web's accessibility guidelines define it.
pub(super) fn luminance(colour: Color) -> Option<f32> {
    let Color::Rgb(r, g, b) = colour else { return None };
    let linear = |channel: u8| match f32::from(channel) / 255.0 {
        level @ ..=0.04045 => level / 12.92,
        level => ((level + 0.055) / 1.055).powf(2.4),
    };
    Some(0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b))
}

/// Black or white, whichever reads better on a colour.
pub(crate) fn ink_on(paper: Color) -> Color {
    const EQUAL_CONTRAST: f32 = 0.179;
    let is_light = luminance(paper).is_none_or(|level| level > EQUAL_CONTRAST);
    if is_light { Color::Rgb(0, 0, 0) } else { Color::Rgb(255, 255, 255) }
}

/// One of the 256 colours: a grey for a dull colour, and otherwise the nearest of the cube. So a
/// tint stays a tint, and plain squares take none.
pub(crate) fn in_palette(colour: Color) -> Color {
    let Color::Rgb(r, g, b) = colour else { return colour };
    let mean = (u16::from(r) + u16::from(g) + u16::from(b)) / 3;
    if r.max(g).max(b) - r.min(g).min(b) < 30 && (4..247).contains(&mean) {
        return Color::Indexed(232 + ((mean - 3) / 10).min(23) as u8);
    }
    let [r, g, b] = [r, g, b].map(|level| match level {
        ..48 => 0,
        48..115 => 1,
        _ => (level - 35) / 40,
    });
    Color::Indexed(16 + 36 * r + 6 * g + b)
}

/// The basic colour nearest in hue, of those that read on both dark and light backgrounds. Greys
/// and yellows become the text's own colour.
pub(super) fn basic(colour: Color) -> Color {
    let Color::Rgb(r, g, b) = colour else { return colour };
    let (least, most) = (r.min(g).min(b), r.max(g).max(b));
    match [r, g, b].map(|it| it - least > (most - least) / 2) {
        _ if most - least < 48 => Color::Reset,
        [true, false, false] => Color::Red,
        [false, true, false] => Color::Green,
        [true, true, _] => Color::Reset,
        [true, false, true] => Color::Magenta,
        [false, true, true] | [false, false, _] => Color::LightBlue,
    }
}
