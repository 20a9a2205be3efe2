//! Checks what must hold of the editor for any keys at all. The tests and the fuzzer both call [`check`].

use super::Editor;
use crate::{
    net::codec::{Codec, Event},
    session::{Encoding, Input, Output},
};

const LINE_BYTES: usize = 100;
const COMPLETIONS: &str = "hunt\nhunts\nОхота";
const LONGEST_COMPLETION: usize = 16;

/// Panics unless `keys` give the same lines whole and in pieces of this size, and no password is ever shown.
pub fn check(keys: &[u8], columns: u8, size: u8) {
    assert_eq!(press([keys].into_iter(), columns), press(keys.chunks(usize::from(size) + 1), columns));
}

/// Stands in for the game: a line that begins with `p` asks for a password, and one with `k` for KOI8-R.
fn press<'a>(pieces: impl Iterator<Item = &'a [u8]>, columns: u8) -> Vec<Input> {
    let (mut editor, mut inputs) = (Editor::new("xterm", columns.into()), Vec::new());
    editor.send(Output::Prompt { text: "> ", secret: false });
    for mut piece in pieces {
        while !piece.is_empty() {
            let is_secret = editor.is_secret;
            editor.outbox.clear();
            let event = editor.receive(&mut piece, LINE_BYTES);
            assert!(
                !is_secret || editor.outbox.iter().all(|byte| byte.is_ascii() && *byte != b'z'),
                "a password shows"
            );
            assert!(editor.line.text().len() <= LINE_BYTES + LONGEST_COMPLETION);
            let Some(Event::Input(input)) = event else { continue };
            match &input {
                Input::Complete(typed) => editor.send(Output::Completions(match typed.len() % 3 {
                    _ if editor.line.text().len() > LINE_BYTES => "",
                    0 => COMPLETIONS,
                    _ => "Охота",
                })),
                Input::Line(line) => {
                    assert!(!line.contains(char::is_control), "{line:?}");
                    if line.starts_with('k') {
                        editor.send(Output::Recode(Encoding::Koi8R));
                    }
                    editor.send(Output::Prompt { text: "> ", secret: line.starts_with('p') });
                }
                _ => editor.send(Output::Prompt { text: "> ", secret: is_secret }),
            }
            inputs.push(input);
        }
    }
    inputs
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

    use super::*;

    const KEYS: [&str; 18] = [
        "z",
        "я",
        "слово ",
        "世",
        "\x7f",
        "\x1b[D",
        "\x1b[C",
        "\x1bOA",
        "\x1b[B",
        "\x01",
        "\x05",
        "\x17",
        "\x0b",
        "\x1b[3~",
        "\x1b[1;5D",
        "\x15",
        "a few more words ",
        "\r",
    ];

    fn typing() -> impl Strategy<Value = Vec<&'static str>> {
        vec(select(&KEYS), 0..40)
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 200,
            rng_seed: RngSeed::Fixed(22),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_keys_give_the_same_lines_however_they_are_split(
            keys in vec(prop_oneof![typing().prop_map(|keys| keys.concat().into_bytes()), vec(any::<u8>(), 0..9), Just(b"\rp\r".to_vec())], 0..8),
            columns: u8,
            size: u8,
        ) {
            check(&keys.concat(), columns, size % 8);
        }

        #[test]
        fn the_terminal_shows_the_line_and_its_cursor_after_any_keys_and_any_chat(keys in typing(), columns in 20..50_u16) {
            let (mut editor, mut terminal) = (Editor::new("xterm", columns.into()), vt100::Parser::new(60.try_into().unwrap(), columns.try_into().unwrap(), 0));
            let prompt = Output::Prompt { text: "\x1b[1mБаза>\x1b[0m ", secret: false };
            editor.send(prompt);
            for (count, key) in keys.iter().enumerate() {
                if editor.receive(&mut key.as_bytes(), 1000).is_some() || count % 7 == 0 {
                    editor.send(Output::Text("#\n"));
                    editor.send(prompt);
                }
                terminal.process(&std::mem::take(&mut editor.outbox));
                let (screen, (row, column)) = (terminal.screen(), terminal.screen().cursor_position());
                let letters = |text: &str| text.rsplit('>').next().unwrap().split_whitespace().collect::<String>();
                prop_assert_eq!(letters(&screen.contents()), letters(editor.line.text()));
                prop_assert_eq!(letters(&screen.contents_between(0, 0, row, column)), letters(editor.line.before_cursor()));
            }
        }
    }

    #[test]
    fn keys_edit_recall_and_complete_a_line() {
        let lines = |keys: &str| -> Vec<String> {
            let line = |input| if let Input::Line(line) = input { Some(line) } else { None };
            press([keys.as_bytes()].into_iter(), 80).into_iter().filter_map(line).collect()
        };
        assert_eq!(lines("сказть\x1b[D\x1b[Dа\x05 мир\x17всем\r"), ["сказать всем"]);
        assert_eq!(lines("one\rtwo\rthr\x1b[A\x1b[A\x1b[B\x1b[Bee\r\x1b[A\x1b[A\r"), ["one", "two", "three", "two"]);
        assert_eq!(lines("p\rsecret\r\x1b[A\r"), ["p", "secret", "p"]);
        assert_eq!(lines("ох\t1\rgone\x03\x04"), ["Охота 1", "exit"]);
    }
}
