use std::fs;

use tempfile::TempDir;

use super::colour::luminance;
use super::*;

fn built_in() -> impl Iterator<Item = (&'static str, Theme)> {
    let nowhere = TempDir::new().unwrap();
    file::BUILT_IN.map(|(name, _)| (name, load(name, nowhere.path()).unwrap())).into_iter()
}

fn users(content: &[u8]) -> Result<Theme, String> {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("Mine.TOML"), content).unwrap();
    assert_eq!(names(folder.path()).last().unwrap(), "mine");
    load("MINE", folder.path()).map_err(|faults| faults.to_string())
}

fn contrast(one: Color, other: Color) -> f32 {
    let [one, other] = [one, other].map(|colour| luminance(colour).unwrap() + 0.05);
    one.max(other) / one.min(other)
}

const INKS: [Role; 5] = [Role::Muted, Role::Accent, Role::Good, Role::Bad, Role::Warning];

#[test]
fn text_reads_on_every_fixed_background() {
    let fixed: Vec<_> = built_in().filter(|(_, it)| it[Role::Background] != Color::Reset).collect();
    assert_eq!(fixed.len(), 4);
    for (name, theme) in fixed {
        let least = if name == "contrast" { 7.0 } else { 4.5 };
        for role in INKS.into_iter().chain([Role::Text, Role::Wall]) {
            let ratio = contrast(theme[role], theme[Role::Background]);
            assert!(ratio >= least, "{name}: {role:?} has {ratio}");
        }
    }
}

#[test]
fn the_default_reads_on_dark_and_on_light() {
    for background in [0x161616, 0xffffff].map(Color::from_u32) {
        for role in INKS {
            let ratio = contrast(Theme::default()[role], background);
            assert!(ratio >= 3.5, "{role:?} on {background} has {ratio}");
        }
    }
}

#[test]
fn the_parts_of_every_board_stand_apart() {
    for (name, theme) in built_in().filter(|(_, theme)| theme.has_tiles()) {
        let pairs = [
            (Role::Wall, Role::Board, 4.5),
            (Role::Wall, Role::Square, 2.5),
            (Role::MarkedWall, Role::Board, 4.5),
            (Role::Cursor, Role::Board, 3.0),
            (Role::Square, Role::Board, 1.5),
            (Role::White, Role::Square, 1.9),
            (Role::Black, Role::Square, 3.0),
            (Role::White, Role::WhiteRoute, 2.0),
        ];
        for (one, other, least) in pairs {
            let ratio = contrast(theme[one], theme[other]);
            assert!(ratio >= least, "{name}: {one:?} on {other:?} has {ratio}");
        }
        for role in [Role::Square, Role::WhiteGoal, Role::BlackGoal] {
            let shades = [theme[role], theme.shaded(role)];
            assert!(contrast(shades[0], shades[1]) >= 1.3, "{name}: {role:?}");
            let is_grey = |colour| matches!(colour::in_palette(colour), Color::Indexed(232..));
            assert_eq!(is_grey(shades[0]), is_grey(shades[1]), "{name}: {role:?} in 256 colours");
        }
        let board = theme.colours[Role::Board as usize..=Role::Cursor as usize].iter();
        let shown: std::collections::HashSet<_> =
            board.clone().map(|&it| colour::in_palette(it)).collect();
        assert_eq!(shown.len(), board.len(), "{name} in 256 colours");
    }
}

#[test]
fn a_theme_may_set_a_few_colours_however_it_was_saved() {
    let clean = users(b"wall = \"#ff0000\"\naccent = \"light blue\"\n").unwrap();
    assert_eq!((clean[Role::Wall], clean[Role::Accent]), (Color::Rgb(255, 0, 0), Color::LightBlue));
    assert_eq!(clean[Role::Square], Theme::default()[Role::Square]);
    let untidy = "\u{feff}wall = ' #F00 '\r\naccent = \"Light-Blue\"";
    assert_eq!(users(untidy.as_bytes()).unwrap(), clean);
    let wide: Vec<u8> = untidy.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(users(&wide).unwrap(), clean);
}

#[test]
fn every_fault_is_located() {
    let faults = users("wal = \"red\"\ntext = \"#12é45\"\ngood = 7\nbad = #ff0000\n".as_bytes());
    let faults = faults.unwrap_err();
    for part in ["Mine.TOML:1:1", "wall", "Mine.TOML:2:8", "not a colour", ":3:8", "Mine.TOML:4:"] {
        assert!(faults.contains(part), "{part} in {faults}");
    }
    let missing = load("wod", TempDir::new().unwrap().path()).unwrap_err().to_string();
    assert!(missing.contains("no theme \"wod\"") && missing.contains("wood"), "{missing}");
}

#[test]
fn the_environment_says_how_many_colours_there_are() {
    let depth = |variables: &[(&str, &str)]| {
        Depth::detect(&std::collections::HashMap::<&str, &str>::from_iter(
            variables.iter().copied(),
        ))
    };
    assert_eq!(depth(&[("TERM", "xterm"), ("COLORTERM", "truecolor")]), Depth::True);
    assert_eq!(depth(&[("TERM", "screen-256color"), ("NO_COLOR", "")]), Depth::Palette);
    assert_eq!(depth(&[("TERM", "linux"), ("GITHUB_ACTIONS", "true")]), Depth::Basic);
    assert_eq!(depth(&[("TERM", "vte-256color")]), Depth::Palette);
    assert_eq!(depth(&[("TERM", "wezterm")]), Depth::True);
    let within = |program| depth(&[("TERM", "screen"), ("COLORTERM", "truecolor"), (program, "1")]);
    assert_eq!([within("STY"), within("TMUX")], [Depth::Palette, Depth::True]);
    assert_eq!(depth(&[("TERM", "xterm"), ("NO_COLOR", "please")]), Depth::None);
    assert_eq!(depth(&[("COLORTERM", "24bit"), ("NO_COLOR", "1")]), Depth::None);
}

#[test]
fn sixteen_colours_keep_their_meaning() {
    let theme =
        Display { depth: Depth::Basic, ..crate::tui::testing::PLAIN }.adapt(Theme::default());
    let shown = [Role::Good, Role::Bad, Role::Accent, Role::Wall].map(|role| theme[role]);
    assert_eq!(shown, [Color::Green, Color::Red, Color::LightBlue, Color::Reset]);
    assert!(!theme.has_tiles());
}
