//! Checks what must hold of the decoder for any bytes at all. The property test and the fuzzer both call [`check`].

use super::{
    Codec, Event, Telnet,
    codes::{DONT, END_OF_FILE, IAC},
    frames::{Framer, SUBNEGOTIATION_MAX_BYTES},
};
use crate::{
    rules::Named,
    session::{Encoding, Input, Output, Terminal},
};

const LINE_BYTES: usize = 64;
/// The longest answer that one byte can complete is the echo of a line, or the server's status.
const ANSWER_MAX_BYTES: usize = 256;

#[derive(Debug, PartialEq)]
struct Transcript {
    events: Vec<(Event, Terminal)>,
    sent: Vec<u8>,
}

/// Panics unless `stream` decodes the same whole, a byte at a time and in pieces of these sizes.
pub fn check(stream: &[u8], negotiates: bool, sizes: &[u8]) {
    let whole = decode([stream].into_iter(), negotiates);
    assert_eq!(decode(stream.chunks(1), negotiates), whole);
    let (mut rest, mut sizes) = (stream, sizes.iter().cycle());
    let pieces = std::iter::from_fn(|| {
        let size = sizes.next().map_or(rest.len(), |size| usize::from(*size) + 1).min(rest.len());
        rest.split_off(..size).filter(|piece| !piece.is_empty())
    });
    assert_eq!(decode(pieces, negotiates), whole);
}

fn decode<'a>(pieces: impl Iterator<Item = &'a [u8]>, negotiates: bool) -> Transcript {
    let (mut telnet, mut events) = (Telnet::new(negotiates), Vec::new());
    'connection: for mut piece in pieces {
        while !piece.is_empty() {
            let allowed = telnet.outbox.len() + piece.len() * ANSWER_MAX_BYTES;
            let event = telnet.receive(&mut piece, LINE_BYTES);
            assert!(telnet.outbox.len() <= allowed);
            assert!(telnet.editor.typed().len() <= LINE_BYTES);
            if let Framer::Body { body, .. } = &telnet.framer {
                assert!(body.len() <= SUBNEGOTIATION_MAX_BYTES + 1);
            }
            let Some(event) = event else { continue };
            let goes_on = answer(&mut telnet, &event);
            events.push((event, telnet.terminal()));
            if !goes_on {
                break 'connection;
            }
        }
    }
    telnet.finish();
    let commands = telnet.outbox.windows(2).filter(|pair| matches!(pair, [IAC, END_OF_FILE..=DONT])).count();
    assert!(telnet.is_telnet || commands <= 2 * usize::from(negotiates), "a raw client was sent a command");
    Transcript { events, sent: telnet.outbox }
}

/// Stands in for the game: a line's first character says how the next bytes are to be read.
fn answer(telnet: &mut Telnet, event: &Event) -> bool {
    let line = match event {
        Event::Alien(_) => return false,
        Event::StatusWanted => {
            telnet.send_status(&[("PLAYERS", "1".into())]);
            return true;
        }
        Event::CompressionWanted | Event::CompressionEnded => {
            telnet.answer_compression(*event == Event::CompressionWanted);
            return true;
        }
        Event::Input(Input::Line(line)) => line.as_str(),
        Event::Input(_) => "",
    };
    assert!(!line.contains(|letter: char| letter.is_ascii_control()), "{line:?}");
    if line.starts_with('j') {
        telnet.send(Output::Json("{}"));
        return true;
    }
    if let Some((encoding, _)) = Encoding::all().zip('1'..).find(|(_, key)| line.starts_with(*key)) {
        telnet.send(Output::Recode(encoding));
    }
    // The letters that are byte 255 would look like commands to the check of a raw client.
    let shown = if telnet.is_telnet { line.to_owned() } else { line.replace(['я', 'Ъ', '\u{A0}'], "") };
    telnet.send(Output::Text(&format!("{shown}\n")));
    telnet.send(Output::Prompt { text: "> ", secret: line.starts_with('p') });
    true
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

    const PHRASES: [&[u8]; 20] = [
        b"\r\n",
        b"\r\0",
        b"\r",
        b"\n2\n",
        b"\n3\n",
        b"\np\n",
        b"\nj\n",
        b"\x1b[A",
        b"\x08",
        "я".as_bytes(),
        b"\xff",
        b"\xff\xf0",
        b"\xff\xf4\xff\xfd\x06",
        b"\xff\xfb\x18",
        b"\xff\xfe\x01",
        b"\xff\xfd\x46",
        b"\xff\xfa\xc9",
        b"\xff\xfa\x18\0ANSI\xff\xf0",
        b"\xff\xfa\x1f\0\xff\xff\0\x50\xff\xf0",
        b"\xff\xfa\x2a\x01;WINDOWS-1251\xff\xf0",
    ];

    fn stream() -> impl Strategy<Value = Vec<u8>> {
        let piece = prop_oneof![
            120 => select(&PHRASES).prop_map(<[u8]>::to_vec),
            40 => vec(any::<u8>(), 1..8),
            40 => vec(0xEC..=0xFF_u8, 1..4),
            1 => any::<u8>().prop_map(|byte| vec![byte; 9000]),
        ];
        vec(piece, 0..40).prop_map(|pieces| pieces.concat())
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 1000,
            rng_seed: RngSeed::Fixed(854),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_split_of_any_stream_decodes_the_same_in_bounded_memory(
            stream in stream(),
            negotiates: bool,
            sizes in vec(0..16_u8, 1..8),
        ) {
            super::check(&stream, negotiates, &sizes);
        }
    }
}
