//! Files of labels. `training/trainer/labels.py` reads them.
//!
//! A shard is one file for each canvas. After a header of `TGLABELS`, the version and the canvas's
//! side come the records, all little-endian:
//!
//! | Bytes | What |
//! |---|---|
//! | 5 for each point of the canvas | the input planes in three bytes, the policy, the ownership |
//! | 19 × 4 | the global inputs |
//! | 7 × 4 | win, loss, no result; the score, its deviation, the lead; the policy of a pass |
//!
//! A point's policy is `-16 ln p`, or 255 if the move is illegal. Its ownership is signed, in 127ths.
//! The points that lie off the board have no plane set.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use tengen_board::{Move, Size};
use tengen_net::{Input, MAX_AREA};
use tengen_puct::{RawEvaluation, Symmetry};

use crate::canvas::Canvas;

const MAGIC: &[u8; 8] = b"TGLABELS";
const VERSION: u32 = 1;
const POLICY_STEPS_PER_NAT: f32 = 16.0;
const ILLEGAL: u8 = 255;
/// The large canvas comes last, so that its file shows that the shard is whole.
const CANVASES: [Canvas; 2] = [Canvas::Small, Canvas::Large];

/// A shard that is being written. Its files get their final names only once it is finished.
pub struct Shard {
    files: Vec<(BufWriter<NamedTempFile>, PathBuf)>,
}

fn path(folder: &Path, number: u64, canvas: Canvas) -> PathBuf {
    folder.join(format!("{number:05}.{}.labels", canvas.side()))
}

impl Shard {
    pub fn exists(folder: &Path, number: u64) -> bool {
        path(folder, number, Canvas::Large).is_file()
    }

    pub fn create(folder: &Path, number: u64) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let open = |canvas: Canvas| {
            let file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
            let mut file = BufWriter::with_capacity(1 << 20, file);
            file.write_all(MAGIC)?;
            file.write_all(&VERSION.to_le_bytes())?;
            file.write_all(&(canvas.side() as u32).to_le_bytes())?;
            Ok((file, path(folder, number, canvas)))
        };
        Ok(Self { files: CANVASES.into_iter().map(open).collect::<io::Result<_>>()? })
    }

    /// Adds a position as the teacher saw it under `symmetry`.
    pub fn write(
        &mut self,
        canvas: Canvas,
        size: Size,
        symmetry: Symmetry,
        input: &Input,
        label: &RawEvaluation,
    ) -> io::Result<()> {
        let mut points = [[0, 0, 0, ILLEGAL, 0]; MAX_AREA];
        for point in size.points() {
            let seen_at = symmetry.index(size, point);
            let [low, middle, high, _] = input.planes[seen_at].to_le_bytes();
            let policy = label.prior(point.into()).map_or(ILLEGAL, |prior| {
                ((-POLICY_STEPS_PER_NAT * prior.ln()).round() as u8).min(ILLEGAL - 1)
            });
            let ownership = (127.0 * label.ownership(point)).round() as i8;
            points[canvas.place(size, seen_at)] = [low, middle, high, policy, ownership as u8];
        }
        // A network's own outputs are the scores of a game that has a result.
        let counted = (1.0 - label.no_result).max(1e-3);
        let score = label.score / counted;
        let deviation = (label.score_square / counted - score * score).max(0.0).sqrt();
        let pass = label.prior(Move::Pass).unwrap_or(0.0);
        let values =
            [label.win, label.loss, label.no_result, score, deviation, label.lead / counted, pass];

        let (file, _) = &mut self.files[usize::from(canvas == Canvas::Large)];
        file.write_all(points[..canvas.area()].as_flattened())?;
        input
            .globals
            .iter()
            .chain(&values)
            .try_for_each(|value| file.write_all(&value.to_le_bytes()))
    }

    pub fn finish(self) -> io::Result<()> {
        for (file, path) in self.files {
            file.into_inner()?.persist(path)?;
        }
        Ok(())
    }
}
