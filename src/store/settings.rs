//! `config.toml`.

use std::fs;
use std::path::Path;

use toml::de::DeValue;
use toml_edit::{DocumentMut, Item, Value};

use super::{Home, file};
use crate::source::{self, Diagnostic, Diagnostics, Faults, Source};

const MAX_BYTES: u64 = 1 << 20;
const KEYS: [&str; 4] = ["theme", "mouse", "guided", "count_checks"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    /// The name of a theme, or `None` for the default one.
    pub theme: Option<String>,
    /// Whether the mouse is captured.
    pub mouse: bool,
    /// Whether both distances are asked before a verdict.
    pub guided: bool,
    /// Whether a sparring game stops to ask for the race.
    pub count_checks: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { theme: None, mouse: true, guided: false, count_checks: true }
    }
}

impl Settings {
    /// The settings, or the defaults and a line that locates the file's first fault.
    pub fn load(home: &Home) -> (Settings, Option<String>) {
        match read(&home.config()).and_then(|source| Settings::parse(&source)) {
            Ok(settings) => (settings, None),
            Err(faults) => {
                let notice = format!("{}. The default settings are in use.", faults.summary());
                (Settings::default(), Some(notice))
            }
        }
    }

    fn parse(source: &Source) -> Result<Settings, Faults> {
        let (table, mut faults) = source::parse_toml(source, MAX_BYTES);
        let mut settings = Settings::default();
        // After a fault of syntax, what was read of a line is not what its author meant.
        let entries = faults.is_empty().then_some(&table).into_iter().flatten();
        for (key, value) in entries {
            let name = key.get_ref().as_ref();
            let wants = |what| Diagnostic::error(value.span(), format!("`{name}` must be {what}"));
            match (name, value.get_ref(), switch(value.get_ref())) {
                ("theme", DeValue::String(theme), _) => settings.theme = Some(theme.trim().into()),
                ("mouse", _, Some(on)) => settings.mouse = on,
                ("guided", _, Some(on)) => settings.guided = on,
                ("count_checks", _, Some(on)) => settings.count_checks = on,
                ("theme", ..) => faults.push(wants("a theme's name in quotes")),
                ("mouse" | "guided" | "count_checks", ..) => faults.push(wants("true or false")),
                _ => {
                    let meant = source::nearest(name, &KEYS).map(|it| format!(" (is it `{it}`?)"));
                    let mut fault = source::unknown_key(key.span(), name, &KEYS);
                    fault.cause += &meant.unwrap_or_default();
                    faults.push(fault);
                }
            }
        }
        Diagnostics::from_iter(faults).located(source).map_or(Ok(settings), Err)
    }

    /// Changes the values that differ, and keeps the rest of the file as its owner wrote it.
    /// A file with a fault is left alone.
    pub fn save(&self, home: &Home) -> Result<(), String> {
        let refused = |faults: Faults| faults.summary().to_owned();
        let failed = |cause: &dyn std::error::Error| format!("{cause}");
        let path = home.config();
        let source = read(&path).map_err(refused)?;
        let old = Settings::parse(&source).map_err(refused)?;
        if old == *self {
            return Ok(());
        }
        let mut document: DocumentMut = source.text().parse().map_err(|cause| failed(&cause))?;
        match &self.theme {
            theme if *theme == old.theme => {}
            Some(theme) => set(&mut document, "theme", theme.into()),
            // Named and not removed, since the key's comments would go with it.
            None => set(&mut document, "theme", "default".into()),
        }
        for (key, was, is) in [
            ("mouse", old.mouse, self.mouse),
            ("guided", old.guided, self.guided),
            ("count_checks", old.count_checks, self.count_checks),
        ] {
            if was != is {
                set(&mut document, key, is.into());
            }
        }
        fs::create_dir_all(home.dir()).map_err(|cause| failed(&cause))?;
        file::replace(&path, document.to_string().as_bytes()).map_err(|cause| failed(&cause))
    }
}

/// A file that is not there is empty.
fn read(path: &Path) -> Result<Source, Faults> {
    if path.exists() { source::read(path, MAX_BYTES) } else { Ok(Source::new("", "")) }
}

/// A boolean, or one in quotes.
fn switch(value: &DeValue) -> Option<bool> {
    value.as_bool().or_else(|| value.as_str()?.trim().to_lowercase().parse().ok())
}

fn set(document: &mut DocumentMut, key: &str, mut value: Value) {
    if let Some(old) = document.get(key).and_then(Item::as_value) {
        *value.decor_mut() = old.decor().clone();
    }
    document[key] = Item::Value(value);
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    fn home_with(config: impl AsRef<[u8]>) -> (TempDir, Home) {
        let dir = TempDir::new().unwrap();
        let home = Home::at(dir.path());
        fs::write(home.config(), config).unwrap();
        (dir, home)
    }

    fn wood() -> Settings {
        Settings {
            theme: Some("wood".to_owned()),
            mouse: false,
            guided: false,
            ..Settings::default()
        }
    }

    #[test]
    fn the_first_save_makes_the_folder_and_reads_back() {
        let dir = TempDir::new().unwrap();
        let home = Home::at(dir.path().join("new"));
        assert_eq!(Settings::load(&home), (Settings::default(), None));
        let odd = Settings {
            theme: Some("a \"b\"\n\\".to_owned()),
            mouse: false,
            guided: true,
            ..Settings::default()
        };
        odd.save(&home).unwrap();
        assert_eq!(Settings::load(&home), (odd, None));
        assert_eq!(fs::read_dir(home.dir()).unwrap().count(), 1);
    }

    #[test]
    fn saving_keeps_comments_and_layout() {
        let (_dir, home) =
            home_with("# mine\ntheme   = 'dark'  # at night\nguided = false\n# end\n");
        wood().save(&home).unwrap();
        assert_eq!(
            fs::read_to_string(home.config()).unwrap(),
            "# mine\ntheme   = \"wood\"  # at night\nguided = false\nmouse = false\n# end\n"
        );
    }

    #[test]
    fn a_file_from_notepad_reads_the_same() {
        let text = "\u{feff}theme = \"wood\"\r\nmouse = \"False\"\r\n";
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.as_bytes(), &utf16] {
            assert_eq!(Settings::load(&home_with(bytes).1), (wood(), None));
        }
    }

    #[test]
    fn a_fault_is_located_and_the_file_is_never_overwritten() {
        for (text, expected) in [
            ("guided = true\nmuose = false\n", "config.toml:2:1: "),
            ("guided = true\nmuose = false\n", "(is it `mouse`?)"),
            ("mouse = 3\n", "config.toml:1:9: `mouse` must be true or false"),
            ("theme = 3\n", "config.toml:1:9: `theme` must be a theme's name"),
            ("\ntheme = “wood”\n", "config.toml:2:9: TOML does not allow the curly quote"),
        ] {
            let (_dir, home) = home_with(text);
            let (settings, notice) = Settings::load(&home);
            assert_eq!(settings, Settings::default());
            assert!(notice.as_ref().unwrap().contains(expected), "{notice:?}");
            assert!(wood().save(&home).unwrap_err().contains("config.toml:"));
            assert_eq!(fs::read_to_string(home.config()).unwrap(), text);
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_linked_file_stays_linked_and_a_read_only_one_as_it_is() {
        let dir = TempDir::new().unwrap();
        let (home, real) = (Home::at(dir.path()), dir.path().join("dotfile"));
        std::os::unix::fs::symlink(&real, home.config()).unwrap();
        wood().save(&home).unwrap();
        assert!(home.config().is_symlink() && fs::read_to_string(&real).unwrap().contains("wood"));
        fs::set_permissions(&real, std::os::unix::fs::PermissionsExt::from_mode(0o444)).unwrap();
        assert!(Settings::default().save(&home).unwrap_err().ends_with("it is read-only"));
        assert_eq!(Settings::load(&home), (wood(), None));
    }
}
