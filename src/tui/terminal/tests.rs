//! Ways of leaving that no input brings about. Each test runs itself again in a pseudo-terminal.

use std::{env, thread};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use super::*;
use crate::store::Home;
use crate::training::testing::trainer;
use crate::tui::Context;
use crate::tui::frame::Route;
use crate::tui::testing::PLAIN;

const INSIDE: &str = "QTEMPO_TEST_IN_TERMINAL";

/// Runs `fail` with the terminal taken, and checks that it is given back before `message` shows.
fn gives_the_terminal_back(message: &str, fail: impl FnOnce(&mut Modes)) {
    if env::var_os(INSIDE).is_some() {
        return fail(&mut Modes::enter(true).unwrap());
    }
    let pair = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(env::current_exe().unwrap());
    command.args([thread::current().name().unwrap(), "--exact", "--nocapture"]);
    command.env(INSIDE, "1");
    command.env("RUST_BACKTRACE", "0");
    let mut child = pair.slave.spawn_command(command).unwrap();
    drop(pair.slave);
    let mut output = Vec::new();
    // Some systems end a terminal's output with an error.
    let _ = pair.master.try_clone_reader().unwrap().read_to_end(&mut output);
    child.wait().unwrap();

    let mut parser = vt100::Parser::default();
    parser.process(&output);
    let screen = parser.screen();
    assert!(String::from_utf8_lossy(&output).contains("\x1b[?1049h"));
    assert!(
        !screen.alternate_screen() && screen.contents().contains(message),
        "{}",
        screen.contents()
    );
    assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    assert!(
        pair.master.get_termios().unwrap().local_flags.iter_names().any(|(it, _)| it == "ECHO")
    );
}

#[test]
fn a_panic_is_readable() {
    gives_the_terminal_back("on purpose", |_| panic!("on purpose"));
}

#[test]
fn a_panic_in_a_job_ends_the_program() {
    gives_the_terminal_back("on purpose", |_| {
        let _job: crate::jobs::Job<()> = Jobs::new(|| {}).spawn(|_| panic!("on purpose"));
        loop {
            thread::park();
        }
    });
}

#[test]
fn an_error_ends_the_loop() {
    gives_the_terminal_back("test result: ok. 1 passed", |modes| {
        let (folder, (sender, events)) = (tempfile::tempdir().unwrap(), mpsc::channel());
        sender.send(Event::Failed(io::Error::other("on purpose"))).unwrap();
        let cx = Context::new(Home::at(folder.path()), trainer(), PLAIN, Jobs::new(|| {}));
        assert_eq!(
            drive(&mut crate::tui::app::App::new(cx, Route::Back), &events, modes)
                .unwrap_err()
                .to_string(),
            "on purpose"
        );
    });
}
