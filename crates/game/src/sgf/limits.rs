//! How much is read, so that no file can exhaust the memory.

/// The largest file that is read, also once it is unpacked.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

/// The longest text of one game, with its comments.
pub const MAX_GAME_BYTES: usize = 32 << 20;

/// The most nodes, variations and property values, taken together, in one game.
pub const MAX_VALUES: usize = 2_000_000;

/// The most points that the main line of one game may set up.
pub const MAX_SETUP_POINTS: usize = 100_000;
