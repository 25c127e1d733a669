//! Runs a program in a pseudo-terminal, and reads its screen.

use std::ffi::OsStr;
use std::io::{Read, Write};
use std::num::NonZero;
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};

/// Only a broken program takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Pty {
    pub master: Box<dyn MasterPty + Send>,
    pub child: Box<dyn Child + Send + Sync>,
    /// All that the program has written so far.
    pub output: Vec<u8>,
    keyboard: Box<dyn Write + Send>,
    chunks: Receiver<Vec<u8>>,
    parser: vt100::Parser,
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

fn positive(length: u16) -> NonZero<u16> {
    NonZero::new(length).unwrap()
}

/// A command for a true-colour terminal, with `home` as the user's directory.
pub fn command(program: impl AsRef<OsStr>, args: &[&str], home: &Path) -> CommandBuilder {
    let mut command = CommandBuilder::new(program);
    command.args(args);
    command.env("QTEMPO_HOME", home);
    command.env("TERM", "xterm-256color");
    command.env("COLORTERM", "truecolor");
    command.env("LC_ALL", "C.UTF-8");
    ["NO_COLOR", "TMUX", "TERM_PROGRAM"].into_iter().for_each(|name| command.env_remove(name));
    command
}

impl Pty {
    pub fn spawn(command: CommandBuilder, columns: u16, rows: u16) -> Pty {
        let pair = native_pty_system().openpty(size(columns, rows)).unwrap();
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, chunks)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                if sender.send(buffer[..length].to_vec()).is_err() {
                    break;
                }
            }
        });
        let (keyboard, parser) = (
            pair.master.take_writer().unwrap(),
            vt100::Parser::new(positive(rows), positive(columns), 0),
        );
        Pty { master: pair.master, child, output: Vec::new(), keyboard, chunks, parser }
    }

    pub fn send(&mut self, keys: &str) -> &mut Pty {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Pty {
        self.parser.screen_mut().set_size(positive(rows), positive(columns));
        self.master.resize(size(columns, rows)).unwrap();
        self
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    /// False once the program has closed the terminal.
    #[track_caller]
    pub fn read_more(&mut self) -> bool {
        let chunk = match self.chunks.recv_timeout(PATIENCE) {
            Ok(chunk) => chunk,
            Err(mpsc::RecvTimeoutError::Disconnected) => return false,
            Err(_) => panic!("the program is stuck on\n{}", self.screen().contents()),
        };
        self.parser.process(&chunk);
        self.output.extend(chunk);
        true
    }

    #[track_caller]
    pub fn wait_until(&mut self, holds: impl Fn(&vt100::Screen) -> bool) -> &mut Pty {
        while !holds(self.screen()) {
            assert!(self.read_more(), "the program ended on\n{}", self.screen().contents());
        }
        self
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Pty {
        self.wait_until(|screen| screen.contents().contains(text))
    }

    /// Reads to the end.
    #[track_caller]
    pub fn finish(&mut self) -> ExitStatus {
        while self.read_more() {}
        self.child.wait().unwrap()
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}
