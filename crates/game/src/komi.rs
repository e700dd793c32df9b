//! Komi as servers spell it.

use crate::prose;

/// A komi that is infinite or not a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("komi must be a finite number")]
#[non_exhaustive]
pub struct InvalidKomi;

/// The komi in points, if `written` is one of the scaled values that the Fox server writes:
/// hundredths of a point (650), or hundredths of a stone, which is worth two points (375).
///
/// No game is played with such a komi, so the mapping is safe whatever the value's source.
pub fn unscale_komi(written: f32) -> Option<f32> {
    [7.5, 7.0, 6.5, 5.5].into_iter().find(|komi| written == komi * 100.0 || written == komi * 50.0)
}

/// A komi as people and servers write it, such as `6,5`, `コミ6目半`, `덤 6집반` or `3又3/4子`.
pub(crate) fn read(text: &str) -> Option<f32> {
    const NONE: [&str; 6] = ["なし", "無", "无", "없", "none", "no komi"];
    const REVERSE: [&str; 4] = ["逆", "역", "倒", "reverse"];
    let has = |words: &[&str]| words.iter().any(|word| text.to_lowercase().contains(word));
    let Some(points) = prose::points(text) else { return has(&NONE).then_some(0.0) };
    Some(if has(&REVERSE) { -points.abs() } else { points })
}
