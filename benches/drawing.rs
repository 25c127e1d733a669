//! The time from a key press to its whole frame, for the real program in a 200×60 pseudo-terminal.

use std::io::{Read, Write};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

const PACK: &str = "\
lesson = 'Start'
[[puzzle]]
position = 'a1a6a7b4b5c7d1d4d5e3e7g6g7 / b2e4e8f1f3f5h2 / f7 b2 / 0 0 / 2'";
const PRESSES: usize = 400;
/// A frame is over when nothing has come for so long.
const QUIET: Duration = Duration::from_millis(5);

struct Trainer {
    keyboard: Box<dyn Write + Send>,
    /// What the program writes, and when it came.
    screen: Receiver<(Instant, Vec<u8>)>,
}

impl Trainer {
    /// Reads whole frames until one has `text` in it, and gives the time of its last byte.
    fn read_until(&mut self, text: &str) -> Instant {
        let mut output = Vec::new();
        loop {
            let first = self.screen.recv_timeout(Duration::from_secs(5)).expect("a frame comes");
            let mut last = first.0;
            let rest = std::iter::from_fn(|| self.screen.recv_timeout(QUIET).ok());
            for (time, bytes) in [first].into_iter().chain(rest) {
                last = time;
                output.extend(bytes);
            }
            if String::from_utf8_lossy(&output).contains(text) {
                return last;
            }
        }
    }

    fn press(&mut self, key: &str, awaited: &str) -> Duration {
        let start = Instant::now();
        self.keyboard.write_all(key.as_bytes()).unwrap();
        self.read_until(awaited) - start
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
    let (mut reader, (sender, screen)) = (pair.master.try_clone_reader().unwrap(), channel());
    std::thread::spawn(move || {
        let mut buffer = [0; 1 << 16];
        while let Ok(length @ 1..) = reader.read(&mut buffer) {
            let _ = sender.send((Instant::now(), buffer[..length].to_vec()));
        }
    });
    let mut trainer = Trainer { keyboard: pair.master.take_writer().unwrap(), screen };

    trainer.read_until("Start");
    trainer.press("\r", "Answer");
    // The job that made the puzzle may yet cause a frame, which no key press must be credited with.
    std::thread::sleep(Duration::from_millis(200));
    trainer.press("d", "Draw");
    println!("A key press to its frame, 200x60, true colour, a maze of twenty walls:");
    trainer.measure("typing an answer", &["w", "b"]);
    trainer.press("r", "steps");
    trainer.measure("stepping through the line", &["\x1b[C", "\x1b[D"]);
    // At the start, the first reason shows the routes already.
    trainer.press("\x1b[C", "");
    trainer.measure("overlaying the routes", &["p"]);
    trainer.measure("turning the board round", &["x"]);
    trainer.measure("the help and back", &["?"]);
    trainer.keyboard.write_all(b"\x03").unwrap();
    child.wait().unwrap();
}
