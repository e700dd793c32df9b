//! The progress bar of every long step.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub fn bar(step: &'static str, length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix:9} {wide_bar} {percent:>3}% {eta:>4} {msg}");
    ProgressBar::new(length as u64)
        .with_style(style.expect("the template is well formed"))
        .with_prefix(step)
        .with_finish(ProgressFinish::AndLeave)
}
