//! The time from a key press to its whole frame, for the real program in a 200×60 pseudo-terminal.

use std::io::{Read, Write};
use std::time::{Duration, Instant};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

const PACK: &str = "\
lesson = 'Start'
[[puzzle]]
position = 'a1a6a7b4b5c7d1d4d5e3e7g6g7 / b2e4e8f1f3f5h2 / f7 b2 / 0 0 / 2'";
const PRESSES: usize = 400;
/// Every frame ends by hiding the cursor.
const END_OF_FRAME: &[u8] = b"\x1b[?25l";

struct Trainer {
    keyboard: Box<dyn Write + Send>,
    screen: Box<dyn Read + Send>,
}

impl Trainer {
    /// Reads whole frames until one has `text` in it.
    fn read_until(&mut self, text: &str) {
        let (mut output, mut buffer) = (Vec::new(), [0; 1 << 16]);
        while !(output.ends_with(END_OF_FRAME) && String::from_utf8_lossy(&output).contains(text)) {
            let length = self.screen.read(&mut buffer).unwrap();
            assert!(length > 0, "the program ended");
            output.extend(&buffer[..length]);
        }
    }

    fn press(&mut self, key: &str, awaited: &str) -> Duration {
        let start = Instant::now();
        self.keyboard.write_all(key.as_bytes()).unwrap();
        self.read_until(awaited);
        start.elapsed()
    }

    fn measure(&mut self, name: &str, keys: &[&str]) {
        let presses = keys.iter().cycle().take(PRESSES);
        let mut times: Vec<Duration> = presses.map(|key| self.press(key, "")).collect();
        times.sort();
        let at = |percent: usize| times[(PRESSES - 1) * percent / 100].as_secs_f64() * 1000.0;
        println!("{name:28} median {:.2} ms, 99th percentile {:.2} ms", at(50), at(99));
    }
}

fn main() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("maze.toml"), PACK).unwrap();
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_qtempo"));
    command.args(["play", "maze.toml"]);
    command.cwd(home.path());
    command.env("QTEMPO_HOME", home.path());
    command.env("TERM", "xterm-256color");
    command.env("COLORTERM", "truecolor");
    command.env_remove("NO_COLOR");
    let size = PtySize { cols: 200, rows: 60, ..PtySize::default() };
    let pair = native_pty_system().openpty(size).unwrap();
    let mut child = pair.slave.spawn_command(command).unwrap();
    drop(pair.slave);
    let (keyboard, screen) = (pair.master.take_writer(), pair.master.try_clone_reader());
    let mut trainer = Trainer { keyboard: keyboard.unwrap(), screen: screen.unwrap() };

    trainer.read_until("Start");
    trainer.press("\r", "Answer");
    // The job that made the puzzle may yet cause a frame, which no key press must be credited with.
    std::thread::sleep(Duration::from_millis(200));
    trainer.press("d", "Draw");
    println!("A key press to its frame, 200x60, true colour, a maze of twenty walls:");
    trainer.measure("typing an answer", &["w", "b"]);
    trainer.press("r", "steps");
    trainer.measure("stepping through the line", &["\x1b[C", "\x1b[D"]);
    trainer.measure("overlaying the routes", &["p"]);
    trainer.measure("turning the board round", &["x"]);
    trainer.measure("the help and back", &["?"]);
    trainer.keyboard.write_all(b"\x03").unwrap();
    child.wait().unwrap();
}
