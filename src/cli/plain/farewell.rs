//! Leaving by Ctrl-C or another signal while answers are unsaved.

use std::sync::{Arc, Mutex, PoisonError};

use crate::training::Unsaved;

/// The main thread may be waiting for a line, so a thread of its own reports the loss. It starts only
/// once saving has failed: until then a signal loses nothing.
#[derive(Default)]
pub(super) struct Farewell(Option<Arc<Mutex<Option<Unsaved>>>>);

impl Farewell {
    pub fn update(&mut self, unsaved: Option<Unsaved>) {
        if unsaved.is_some() || self.0.is_some() {
            let shared = self.0.get_or_insert_with(watch);
            *shared.lock().unwrap_or_else(PoisonError::into_inner) = unsaved;
        }
    }
}

fn watch() -> Arc<Mutex<Option<Unsaved>>> {
    let shared: Arc<Mutex<Option<Unsaved>>> = Arc::default();
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
        let (shared, signals) =
            (shared.clone(), signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGHUP]));
        std::thread::spawn(move || {
            let signal = signals.ok()?.forever().next()?;
            if let Some(unsaved) = shared.lock().unwrap_or_else(PoisonError::into_inner).take() {
                crate::cli::Failure::Fault(crate::store::rescue(unsaved)).report();
                std::process::exit(1);
            }
            signal_hook::low_level::emulate_default_handler(signal).ok()
        });
    }
    shared
}
