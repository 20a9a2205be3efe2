//! MCCP2: one connection's output as a zlib stream. It lies below the outbox, which can therefore still be cut at a newline.

use std::io::Write;

use flate2::write::ZlibEncoder;

use super::admission::Place;

/// The stream, and what has come out of it and is not sent yet.
pub struct Compression {
    pub packed: Vec<u8>,
    /// The encoder takes about 350 KB, so it holds one of a limited number of places.
    stream: Option<(ZlibEncoder<Vec<u8>>, Place)>,
}

impl Compression {
    /// Begins the stream after `plain`, which goes out as it is.
    pub fn after(plain: Vec<u8>, place: Place) -> Self {
        Self { packed: plain, stream: Some((ZlibEncoder::new(Vec::new(), flate2::Compression::default()), place)) }
    }

    /// Moves the outbox on, once all that came before it is sent.
    pub fn refill(&mut self, outbox: &mut Vec<u8>) {
        if self.packed.is_empty() && !outbox.is_empty() {
            self.pack(outbox);
        }
    }

    /// Ends the stream after the outbox. What is sent later is not compressed.
    pub fn end(&mut self, outbox: &mut Vec<u8>) {
        self.pack(outbox);
        if let Some((stream, _)) = self.stream.take() {
            self.packed.extend(stream.finish().unwrap_or_default());
        }
    }

    fn pack(&mut self, outbox: &mut Vec<u8>) {
        let Some((stream, _)) = &mut self.stream else { return self.packed.append(outbox) };
        // Writing to memory can't fail.
        drop(stream.write_all(&std::mem::take(outbox)).and_then(|()| stream.flush()));
        self.packed.extend(std::mem::take(stream.get_mut()));
    }
}
