//! Which encoding a record is in, whatever it declares.
//!
//! A general detector needs a sentence or two, and a record often has nothing but two names. So
//! what is known about records has the first say: family names, and the words for ranks and results.

use chardetng::EncodingDetector;
use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8};

use super::error::excerpt;

/// From this many bytes beyond ASCII on, the detector is trusted.
const ENOUGH_TEXT: usize = 64;
/// The most characters of a name, with a rank after it.
const LONGEST_NAME: usize = 10;
/// A guess is sure if it has this many more clues than any other.
const CLEAR_LEAD: usize = 2;

/// What a name often begins with, and the words of a record.
struct Language {
    surnames: &'static str,
    words: &'static [&'static str],
}

const CHINESE: Language = Language {
    surnames: "王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱胡郭何高林罗羅郑鄭梁谢謝宋唐许許韩韓冯馮邓鄧\
        曹彭曾肖萧蕭田董袁潘于於蒋蔣蔡余杜叶葉程苏蘇魏吕呂丁任沈姚卢盧姜崔钟鍾谭譚陆陸汪范金石廖贾夏韦方白邹孟\
        熊秦邱江尹薛段雷侯龙史陶黎贺顾毛邵万钱严武戴孔汤柯古芈辜聂聶常时時檀柁连連党芮俞朴申童屠廉赖賴黑",
    words: &["段", "级", "級", "中盘", "中盤", "胜", "勝", "围棋", "圍棋", "杯", "盃", "赛", "賽"],
};
const JAPANESE: Language = Language {
    surnames: "本井山一芝小大高中藤佐加武石林趙張依羽河結村上坂呉木橋田伊渡吉松鈴安秀道岩梶宮王許関余謝\
        仲牛向蘇片淡工島杉瀬前清森池西原長三今富福平黒白",
    words: &["段", "級", "中押", "勝", "目半", "碁", "戦", "棋"],
};
const KOREAN: Language = Language {
    surnames: "김이박최정강조윤장임한오서신권황안송류전홍고문양손배백허유남심노하곽성차주우구원목변민나진흑",
    words: &["단", "급", "불계", "승", "집반", "바둑", "대국"],
};
const CANDIDATES: [(&Encoding, Language); 5] =
    [(GBK, CHINESE), (SHIFT_JIS, JAPANESE), (EUC_KR, KOREAN), (BIG5, CHINESE), (EUC_JP, JAPANESE)];

/// The encoding of a game, from what it declares and from its `values` beyond ASCII, and a warning
/// if the text may come out wrong.
pub(super) fn encoding(
    declared: Option<&str>,
    values: &[&[u8]],
) -> (&'static Encoding, Option<String>) {
    let valid = values.iter().filter(|value| str::from_utf8(value).is_ok()).count();
    // Editors re-save a file as UTF-8 and leave `CA` alone. A two-byte character can pass for
    // UTF-8 by chance, but longer ones hardly do.
    let has_long_characters = values.iter().any(|value| value.iter().any(|&byte| byte >= 0xE0));
    let (encoding, is_sure) = match declared.and_then(labelled) {
        Some(encoding) if encoding != UTF_8 => {
            let resaved =
                valid == values.len() && (has_long_characters || encoding.is_single_byte());
            (if resaved { UTF_8 } else { encoding }, true)
        }
        None if !has_long_characters && values.iter().any(|value| mixes_scripts(value)) => {
            guess(values)
        }
        _ if valid * 2 > values.len() => (UTF_8, true),
        _ => guess(values),
    };
    let name = encoding.name();
    let doubt = if !is_sure {
        let sample = excerpt(&encoding.decode_without_bom_handling(values[0]).0);
        Some(format!("the text's encoding is a guess: as {name}, it reads \"{sample}\""))
    } else {
        let is_damaged = values.iter().any(|value| strictly(encoding, value).is_none());
        is_damaged.then(|| format!("some of the text is not valid {name}, and is garbled"))
    };
    (encoding, doubt)
}

/// Knows the names that Windows and Java use, besides those of the web.
fn labelled(label: &str) -> Option<&'static Encoding> {
    let plain: String = label.chars().filter(char::is_ascii_alphanumeric).collect();
    let plain = plain.to_ascii_lowercase();
    let page = ["x", "cp", "mswin", "ms", "windows", "ibm"]
        .into_iter()
        .fold(plain.as_str(), |name, prefix| name.strip_prefix(prefix).unwrap_or(name));
    let encoding = match page {
        "936" | "54936" | "gb" | "gb2312" | "gb231280" | "euccn" => GBK,
        "932" | "943" | "943c" | "31j" | "shiftjis" | "sjis" | "pck" => SHIFT_JIS,
        "949" | "949c" | "970" | "51949" | "uhc" | "euckr" | "ks" | "ksc56011987" => EUC_KR,
        "950" | "950hkscs" | "big5" | "big5hkscs" => BIG5,
        "20932" | "51932" | "eucjp" | "euc" | "ujis" | "eucjpms" => EUC_JP,
        "65001" | "utf8" => UTF_8,
        _ => Encoding::for_label_no_replacement(label.as_bytes())?,
    };
    encoding.is_ascii_compatible().then_some(encoding)
}

/// Whether UTF-8 puts letters of unrelated alphabets side by side, as a name in GBK can.
fn mixes_scripts(value: &[u8]) -> bool {
    let letters = str::from_utf8(value).unwrap_or_default().chars().map(u32::from);
    let is_latin_or_accent = |c: u32| c < 0x250 || (0x300..0x370).contains(&c);
    let is_mixed = |(a, b): (u32, u32)| {
        a.min(b) >= 0x80 && a >> 8 != b >> 8 && !(is_latin_or_accent(a) && is_latin_or_accent(b))
    };
    letters.clone().zip(letters.skip(1)).any(is_mixed)
}

/// The likeliest encoding, and whether it is sure.
fn guess(values: &[&[u8]]) -> (&'static Encoding, bool) {
    let mut detector = EncodingDetector::new();
    for value in values {
        detector.feed(value, false);
        detector.feed(b" ", false);
    }
    detector.feed(b"", true);
    let detected = detector.guess(None, false);
    if values.iter().copied().flatten().filter(|byte| !byte.is_ascii()).count() >= ENOUGH_TEXT {
        return (detected, true);
    }
    let mut ranking = CANDIDATES.map(|(encoding, language)| {
        let texts: Option<Vec<_>> = values.iter().map(|value| strictly(encoding, value)).collect();
        let clues: usize = texts.iter().flatten().map(|text| language.clues(text)).sum();
        (clues, encoding)
    });
    ranking.sort_by_key(|&(clues, encoding)| std::cmp::Reverse((clues, encoding == detected)));
    match ranking {
        [(0, _), ..] => (detected, false),
        [(most, best), (next, _), ..] => (best, most >= next + CLEAR_LEAD),
    }
}

fn strictly<'a>(encoding: &'static Encoding, value: &'a [u8]) -> Option<std::borrow::Cow<'a, str>> {
    encoding.decode_without_bom_handling_and_without_replacement(value)
}

impl Language {
    fn clues(&self, text: &str) -> usize {
        let is_name = text.chars().count() <= LONGEST_NAME
            && text.trim_start().starts_with(|first| self.surnames.contains(first));
        usize::from(is_name) + self.words.iter().filter(|word| text.contains(**word)).count()
    }
}
