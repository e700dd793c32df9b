//! Looking ahead in SGF text without parsing it: where games and values begin and end.

/// Properties that stand at the start of a game, and hardly ever at that of a variation.
const ROOT_NAMES: [&[u8]; 8] = [b"GM", b"FF", b"SZ", b"CA", b"AP", b"PB", b"PW", b"KM"];
/// How many bytes of a first node are examined. The limit keeps the time of a scan linear in the
/// file's length.
const LOOK_AHEAD: usize = 256;

pub(super) fn starts_a_game(text: &[u8]) -> bool {
    let Some(inside) = text.strip_prefix(b"(").map(<[u8]>::trim_ascii_start) else { return false };
    match inside.strip_prefix(b";").map(<[u8]>::trim_ascii_start) {
        Some(node) => {
            starts_a_property(node) || matches!(node, [] | [b';' | b'(' | b')' | b'\\', ..])
        }
        // Cyberoro leaves the first semicolon out, but so does prose such as `(A[1] league)`.
        None => {
            inside.first().is_some_and(u8::is_ascii_uppercase)
                && starts_a_property(inside)
                && matches!(first_node(inside), (true, _) | (_, [] | [b';' | b'(', ..]))
        }
    }
}

/// Whether a game begins here, even if the one before it is still open.
pub(super) fn starts_a_root(text: &[u8]) -> bool {
    let Some(inside) = text.strip_prefix(b"(").map(<[u8]>::trim_ascii_start) else { return false };
    first_node(inside.strip_prefix(b";").unwrap_or(inside)).0
}

/// Returns whether a node has a property of a game's root, and the text after its properties, up to
/// [`LOOK_AHEAD`].
fn first_node(text: &[u8]) -> (bool, &[u8]) {
    let mut rest = text[..text.len().min(LOOK_AHEAD)].trim_ascii_start();
    while starts_a_property(rest) {
        let (name, values) = rest.split_at(name_length(rest));
        if ROOT_NAMES.contains(&name) {
            return (true, rest);
        }
        rest = values.trim_ascii_start();
        while let [b'[', value @ ..] = rest {
            rest = value_length(value).map_or(&[], |length| value[length + 1..].trim_ascii_start());
        }
    }
    (false, &rest[if name_length(rest) == rest.len() { rest.len() } else { 0 }..])
}

/// Whether a node with a move begins here.
pub(super) fn starts_a_move(text: &[u8]) -> bool {
    let node = text.trim_ascii_start().strip_prefix(b";").unwrap_or_default();
    matches!(node.trim_ascii_start(), [b'B' | b'W', b'[', ..])
}

pub(super) fn starts_a_property(text: &[u8]) -> bool {
    let name = name_length(text);
    name > 0 && text[name..].trim_ascii_start().starts_with(b"[")
}

pub(super) fn name_length(text: &[u8]) -> usize {
    text.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count()
}

/// The length of the value at the start of `text`, up to its closing bracket.
///
/// In Shift-JIS, GBK and Big5 the second byte of a character can be `]` or `\`. `CA` is too often
/// missing or wrong to settle that, so a doubtful bracket closes the value if SGF follows it.
pub(super) fn value_length(text: &[u8]) -> Option<usize> {
    let mut is_utf8 = true;
    let mut checked = 0;
    (0..text.len()).filter(|&at| text[at] == b']').find(|&at| {
        is_utf8 &= str::from_utf8(&text[checked..at]).is_ok();
        checked = at;
        let backslashes = text[..at].iter().rev().take_while(|&&byte| byte == b'\\').count();
        let follows_high_byte = text[..at - backslashes].last().is_some_and(|b| !b.is_ascii());
        if is_utf8 || !follows_high_byte {
            return backslashes % 2 == 0;
        }
        let rest = text[at + 1..].trim_ascii_start();
        continues_as_sgf(rest) || (backslashes == 0 && rest.starts_with(b"["))
    })
}

fn continues_as_sgf(mut text: &[u8]) -> bool {
    while let [b';' | b'(' | b')' | ..=b' ', rest @ ..] | [b'\\', b'r' | b'n', rest @ ..] = text {
        text = rest;
    }
    // Without a further bracket, this one is the value's last chance to close.
    starts_a_property(text) || !text.contains(&b']')
}

/// Where the next game begins in a `value` that has lost its own closing bracket, and so runs on
/// to the first one of that game.
pub(super) fn swallowed_game(value: &[u8]) -> Option<usize> {
    let last = value.iter().rposition(|&byte| byte == b'(')?;
    let (before, game) = value.split_at(last);
    let follows_a_game =
        matches!(before.trim_ascii_end(), [.., b')']) || matches!(before, [.., b'\n' | b'\r']);
    (follows_a_game && !game.contains(&b']') && game.starts_with(b"(;") && starts_a_root(game))
        .then_some(last)
}

/// The length of the game at the start of `text`, which is not well formed: up to the bracket that
/// closes it, or up to the next game.
pub(super) fn broken_game_length(text: &[u8]) -> usize {
    let (mut at, mut depth) = (0, 0_usize);
    while let Some(&byte) = text.get(at) {
        match byte {
            b'(' if at > 0 && starts_a_root(&text[at..]) => return at,
            b'(' => depth += 1,
            b')' if depth <= 1 => return at + 1,
            b')' => depth -= 1,
            b'[' => {
                let Some(length) = value_length(&text[at + 1..]) else { break };
                if let Some(start) = swallowed_game(&text[at + 1..][..length]) {
                    return at + 1 + start;
                }
                at += length + 1;
            }
            _ => {}
        }
        at += 1;
    }
    text.len()
}

/// The length of a value whose writer did not escape the brackets inside it, as in
/// `US[someone[3d]]`. `length` is that up to its first closing bracket.
pub(super) fn nested_value_length(text: &[u8], mut length: usize) -> usize {
    let count = |part: &[u8], bracket| part.iter().filter(|&&byte| byte == bracket).count();
    let unclosed = |part: &[u8]| count(part, b'[').saturating_sub(count(part, b']'));
    let mut open = unclosed(&text[..length]);
    while open > 0 && !follows_a_value(&text[length + 1..]) {
        let rest = &text[length + 1..];
        let Some(more) = value_length(rest) else { break };
        open = open - 1 + unclosed(&rest[..more]);
        length += 1 + more;
    }
    length
}

fn follows_a_value(text: &[u8]) -> bool {
    let text = text.trim_ascii_start();
    let name = &text[..name_length(text)];
    matches!(text, [] | [b';' | b'(' | b')' | b'[' | b'\\' | ..b' ', ..] | [0xC2, 0xA0, ..])
        || (starts_a_property(text) && (name.len() == 1 || name.iter().any(u8::is_ascii_uppercase)))
}
