//! KataGo's two descriptions of rules: a JSON object, and a compact string in its SGF files.

use serde_json::{Map, Value, json};

use super::{Compensation, KoRule, Rules, RulesError, Scoring, Tax, named::NAMED};

const KO: [(&str, KoRule); 3] = [
    ("SIMPLE", KoRule::Simple),
    ("POSITIONAL", KoRule::Positional),
    ("SITUATIONAL", KoRule::Situational),
];
const SCORING: [(&str, Scoring); 2] = [("AREA", Scoring::Area), ("TERRITORY", Scoring::Territory)];
const TAX: [(&str, Tax); 3] = [("NONE", Tax::None), ("SEKI", Tax::Seki), ("ALL", Tax::All)];
const COMPENSATION: [(&str, Compensation); 3] =
    [("0", Compensation::None), ("N", Compensation::EveryStone), ("N-1", Compensation::AllButOne)];
const SWITCH: [(&str, bool); 4] = [("true", true), ("false", false), ("1", true), ("0", false)];

/// The compact form's keys, in the order in which it has them, and the options that they set.
const COMPACT: [(&str, &str); 8] = [
    ("ko", "ko"),
    ("score", "scoring"),
    ("tax", "tax"),
    ("sui", "suicide"),
    ("button", "hasButton"),
    ("whb", "whiteHandicapBonus"),
    ("fpok", "friendlyPassOk"),
    ("komi", "komi"),
];

impl Rules {
    /// These rules as KataGo's JSON object, on one line.
    pub fn to_json(&self) -> String {
        json!({
            "friendlyPassOk": self.scoring == Scoring::Area && !self.all_stones_alive,
            "hasButton": false,
            "ko": spell(&KO, self.ko),
            "scoring": spell(&SCORING, self.scoring),
            "suicide": self.suicide,
            "tax": spell(&TAX, self.tax),
            "whiteHandicapBonus": spell(&COMPENSATION, self.compensation),
        })
        .to_string()
    }

    /// These rules with one option of KataGo's JSON object changed, such as `ko` to `SIMPLE`.
    ///
    /// # Errors
    /// If the option or its value is not supported.
    pub fn with_option(mut self, option: &str, value: &str) -> Result<Self, RulesError> {
        self.set(option, value).ok_or_else(|| RulesError::Unsupported {
            option: option.to_owned(),
            value: value.to_owned(),
        })?;
        // Territory is only ever counted after agreeing on the dead stones.
        self.all_stones_alive &= self.scoring == Scoring::Area;
        Ok(self)
    }

    fn set(&mut self, option: &str, value: &str) -> Option<()> {
        match option.to_ascii_lowercase().as_str() {
            "ko" => self.ko = read(&KO, value)?,
            "score" | "scoring" => self.scoring = read(&SCORING, value)?,
            "tax" => self.tax = read(&TAX, value)?,
            "suicide" => self.suicide = read(&SWITCH, value)?,
            "whitehandicapbonus" => self.compensation = read(&COMPENSATION, value)?,
            "friendlypassok" => self.all_stones_alive = !read(&SWITCH, value)?,
            "komi" => self.default_komi = value.parse().ok().filter(|k: &f32| k.is_finite())?,
            "hasbutton" if !read(&SWITCH, value)? => {}
            _ => return None,
        }
        Some(())
    }
}

pub(super) fn from_json(text: &str) -> Result<Rules, RulesError> {
    let object: Map<String, Value> =
        serde_json::from_str(text).map_err(|error| RulesError::Json(error.to_string()))?;
    let as_text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let options: Vec<_> =
        object.iter().map(|(key, value)| (key.as_str(), as_text(value))).collect();
    from_options(&options)
}

/// Reads the likes of `koSIMPLEscoreTERRITORYtaxSEKIsui0`. `None` if `text` has another form.
pub(super) fn from_compact(text: &str) -> Option<Result<Rules, RulesError>> {
    let mut options = Vec::new();
    let mut rest = text;
    for (key, option) in COMPACT {
        if let Some(tail) = rest.strip_prefix(key) {
            let (value, tail) = tail.split_at(tail.find(char::is_lowercase).unwrap_or(tail.len()));
            options.push((option, value.to_owned()));
            rest = tail;
        }
    }
    (rest.is_empty() && options.len() > 1).then(|| from_options(&options))
}

/// Options that are left out take the values that usually go with the scoring.
fn from_options(options: &[(&str, String)]) -> Result<Rules, RulesError> {
    let apply = |base: Rules| {
        options.iter().try_fold(base, |rules, (option, value)| rules.with_option(option, value))
    };
    let mut rules = apply(Rules { compensation: Compensation::None, ..Rules::CHINESE })?;
    if rules.scoring == Scoring::Territory {
        rules = apply(Rules::JAPANESE)?;
    }
    // The object cannot say everything, so a named rule set that fits it supplies the rest.
    // Nobody who lists options expects Ing's tie-break, though.
    let json = rules.to_json();
    let mut named = NAMED.iter().map(|named| named.rules);
    let fitting = named.find(|named| named.ties_go_to.is_none() && named.to_json() == json);
    fitting.map_or(Ok(rules), apply)
}

fn read<T: Copy>(words: &[(&str, T)], text: &str) -> Option<T> {
    words.iter().find(|(word, _)| word.eq_ignore_ascii_case(text)).map(|&(_, value)| value)
}

fn spell<T: PartialEq>(words: &[(&'static str, T)], value: T) -> &'static str {
    words.iter().find(|(_, known)| *known == value).map_or("", |&(word, _)| word)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_object_survives_a_round_trip() {
        for named in NAMED {
            let json = named.rules.to_json();
            assert_eq!(json.parse::<Rules>().unwrap().to_json(), json);
        }
        for rules in [Rules::JAPANESE, Rules::NEW_ZEALAND, Rules::TROMP_TAYLOR] {
            assert_eq!(rules.to_json().parse(), Ok(rules));
        }
    }

    #[test]
    fn what_is_not_supported_is_refused_by_name() {
        for (json, name) in [
            (r#"{"hasButton":true}"#, "hasButton"),
            (r#"{"ko":"SPIGHT"}"#, "SPIGHT"),
            (r#"{"gravity":1}"#, "gravity"),
            ("{ko", "JSON"),
        ] {
            let message = json.parse::<Rules>().unwrap_err().to_string();
            assert!(message.contains(name), "{message}");
        }
    }

    #[test]
    fn reads_the_compact_form() {
        assert_eq!("koSIMPLEscoreTERRITORYtaxSEKIsui0".parse(), Ok(Rules::JAPANESE));
        assert_eq!("koSITUATIONALscoreAREAtaxNONEsui0whbN-1fpok1".parse(), Ok(Rules::AGA));
    }
}
