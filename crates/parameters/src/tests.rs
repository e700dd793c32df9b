use super::*;

const SOURCES: [Source; 3] = [Source::GtpCommand, Source::GtpConfig, Source::Analysis];

type State = (Settings, Parameters);

fn set(state: &mut State, source: Source, name: &str, value: &str) -> Result<(), Refusal> {
    state.1.set(&mut state.0, source, name, value)
}

#[test]
fn each_of_katagos_names_changes_something_and_an_empty_value_takes_that_back() {
    let values = [
        "77",
        "-0.5",
        "0.5",
        "true",
        "false",
        "WHITE",
        "rank_5k",
        "japanese",
        "TERRITORY",
        "SIMPLE",
        "SEKI",
        "N",
    ];
    for source in SOURCES {
        for name in katago_names(source) {
            let mut state = State::default();
            let is_changed =
                values.iter().any(|value| match set(&mut state, source, name, value) {
                    Ok(()) => state != State::default(),
                    Err(refusal) => refusal.to_string().contains("it is always"),
                });
            assert!(is_changed, "{name}");
            set(&mut state, source, name, "").unwrap();
            assert_eq!(state, State::default(), "{name}");
        }
    }
}

#[test]
fn a_bad_value_is_named_and_changes_nothing() {
    for (name, value, expected) in [
        ("playoutDoublingAdvantage", "3.5", "from -3 to 3"),
        ("playoutDoublingAdvantage", "nan", "a number"),
        ("playoutDoublingAdvantagePla", "red", "BLACK or WHITE"),
        ("wideRootNoise", "-1", "from 0 to 5"),
        ("maxTime", "-1", "a number of seconds"),
        ("maxVisits", "0", "at least 1"),
        ("maxVisits", "1,000", "at least 1"),
        ("antiMirror", "maybe", "true or false"),
    ] {
        let mut state = State::default();
        let refusal = Refusal::Invalid(format!("{name} must be {expected}, not \"{value}\""));
        assert_eq!(set(&mut state, Source::Analysis, name, value), Err(refusal));
        assert_eq!(state, State::default());
    }
}

#[test]
fn what_is_ignored_is_named_with_what_may_have_been_meant() {
    for (name, value, warning) in [
        ("nnMaxBatchSize", "8", r#""nnMaxBatchSize" is ignored"#),
        ("ponderingEnabled", "true", r#""ponderingEnabled" is ignored"#),
        ("maxVisit", "8", r#""maxVisit" is ignored (did you mean maxVisits?)"#),
        ("maxtime", "8", r#""maxtime" is ignored (did you mean maxTime?)"#),
        ("ignorePreRootHistory", "true", "ignorePreRootHistory is ignored: it is always false"),
        ("\x1b[2J", "", r#""\u{1b}[2J" is ignored"#),
    ] {
        let outcome = set(&mut State::default(), Source::Analysis, name, value);
        assert_eq!(outcome, Err(Refusal::Ignored(warning.into())));
    }
    assert_eq!(
        set(&mut State::default(), Source::Analysis, "ignorePreRootHistory", "false"),
        Ok(())
    );
}

#[test]
fn a_single_rule_changes_the_rule_set_in_either_order() {
    let expected = Rules::JAPANESE.with_option("ko", "POSITIONAL").unwrap();
    let (named, single) = (("rules", "japanese"), ("koRule", "POSITIONAL"));
    for order in [[named, single], [single, named]] {
        let mut state = State::default();
        for (name, value) in order {
            set(&mut state, Source::GtpConfig, name, value).unwrap();
        }
        assert_eq!(state.1.rules(), Some(expected));
    }
    assert_eq!(Parameters::default().rules(), None);
}
