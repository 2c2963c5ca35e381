//! Ctrl-C ends the program as ever, but leaves no temporary file.

use rulesmith_project::remove_temporary_files;

/// The program still dies of the signal, since only that makes a shell's loop stop too.
#[cfg(unix)]
pub(super) fn handle() {
    use signal_hook::consts::{SIGINT, SIGTERM};
    let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]) else { return };
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            remove_temporary_files();
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

#[cfg(windows)]
pub(super) fn handle() {
    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
    _ = ctrlc::set_handler(|| {
        remove_temporary_files();
        std::process::exit(STATUS_CONTROL_C_EXIT.cast_signed());
    });
}
