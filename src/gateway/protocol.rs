//! What the gateway and the game say to each other, over one socket.
//!
//! A [`Frame`] is a length, the number of a connection and some messages in postcard's format. It is acted on whole or not at
//! all. Connection 0 carries the messages that are about no connection.
//!
//! A gateway keeps running while games of later versions come and go. So any change to these types, or to those that they
//! contain, needs a new [`VERSION`], and with it a full restart.

use std::{
    net::{IpAddr, SocketAddr},
    sync::Arc,
    time::Duration,
};

use anyhow::ensure;
use futures_util::StreamExt;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::{
    io::{AsyncRead, AsyncWrite, AsyncWriteExt},
    sync::Notify,
};
use tokio_util::{
    bytes::{Buf, BytesMut},
    codec::{FramedRead, LengthDelimitedCodec},
};

use crate::{
    framework::{Attempt, Credential, Hangup, Input, Output, Terminal},
    net::{Answer, Notice, Question},
};

pub const VERSION: u32 = 1;
/// The number of the connection that is none.
pub const CONTROL: u64 = 0;
pub const HEARTBEAT_INTERVAL: Duration = Duration::from_secs(1);

const FRAME_MAX_BYTES: usize = 256 << 20;
const BUFFER_BYTES: usize = 256 << 10;

/// What the gateway tells the game about no connection.
#[derive(Deserialize, Serialize)]
pub enum ToGame {
    /// The game is to load its settings and content. After a crash it may fall back on those of the game before.
    Load {
        before: Loaded,
        may_fall_back: bool,
    },
    /// The game before has gone, so this one is to open the world.
    Open {
        listeners: Vec<String>,
        admin_token: String,
        countdown: Option<(u64, String)>,
    },
    /// Every connection that an earlier game has left has been sent.
    AllResumed,
    Reload,
    /// The operator has ordered a restart, which belongs in the audit log.
    NoteRestart {
        has_failed: bool,
    },
    /// The game is to stop and leave the connections open.
    Suspend,
    Stop,
    Question(u64, Question),
    Dropped(String),
}

/// What the game tells the gateway about no connection.
#[derive(Deserialize, Serialize)]
pub enum ToGateway {
    Loaded {
        /// The keys of the config that have changed, and that only a full restart applies.
        needs_restart: Vec<String>,
    },
    Configured {
        loaded: Loaded,
        notices: Vec<Notice>,
        host_key: Option<[u8; 32]>,
    },
    Opened {
        admin: Option<SocketAddr>,
    },
    /// Every connection has been resumed.
    Ready,
    Failed(String),
    /// A game that is up sends this at every [`HEARTBEAT_INTERVAL`].
    Heartbeat {
        players: u64,
    },
    Answer(u64, Option<Answer>),
    /// The Unix time of a stop that has been ordered, and its reason.
    Countdown(Option<(u64, String)>),
    StopAll,
}

/// The settings and the content that a game plays by, as JSON. The content is left out if it is the built-in one.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Loaded {
    pub settings: String,
    pub content: Option<String>,
}

/// What the gateway tells the game about one connection.
#[derive(Deserialize, Serialize)]
pub enum ToSession {
    /// With a state, the connection is one that an earlier game has left.
    Open {
        address: IpAddr,
        terminal: Terminal,
        credential: Option<Credential>,
        state: Option<String>,
    },
    /// The next input is sent only once this one is answered.
    Input {
        number: u64,
        input: Input,
        attempt: Attempt,
    },
    Terminal(Terminal),
    StoppedSending,
    Hangup(Hangup),
    /// The client's machine has this many of the outputs that this game has sent.
    Delivered(u64),
}

/// What the game tells the gateway about one connection.
#[derive(Deserialize, Serialize)]
pub enum ToClient<'a> {
    Output(#[serde(borrow)] Output<'a>),
    State {
        state: &'a str,
        language: Option<&'a str>,
    },
    Answered,
    Resumed,
    Spoken,
    /// The game would like to be told what has been delivered.
    Probe,
    End,
}

/// Some messages about one connection.
pub struct Frame {
    pub connection: u64,
    body: BytesMut,
}

/// Reads frames.
pub struct Inlet<R>(FramedRead<R, LengthDelimitedCodec>);

/// Queues frames, so that one write sends all that have gathered.
#[derive(Clone, Default)]
pub struct Outlet(Arc<Queue>);

#[derive(Default)]
struct Queue {
    bytes: Mutex<Vec<u8>>,
    filled: Notify,
}

/// Fails unless this binary can run behind a gateway that speaks this version.
pub fn check_version(version: u32) -> anyhow::Result<()> {
    ensure!(
        version == VERSION,
        "the running gateway speaks version {version} of its link, and this binary speaks {VERSION}. Stop the server and start \
         it again, which disconnects the players"
    );
    Ok(())
}

/// Appends a message to the body of a frame.
pub fn append(body: &mut Vec<u8>, message: &impl Serialize) {
    // Writing to memory can't fail.
    drop(postcard::to_io(message, body));
}

impl Frame {
    /// Lists the messages, up to the first that can't be read.
    pub fn messages<'a, M: Deserialize<'a>>(&'a self) -> impl Iterator<Item = M> {
        let mut rest = &self.body[..];
        std::iter::from_fn(move || {
            let message;
            (message, rest) = postcard::take_from_bytes(rest).ok()?;
            Some(message)
        })
    }
}

impl<R: AsyncRead + Unpin> Inlet<R> {
    pub fn new(reader: R) -> Self {
        let codec = LengthDelimitedCodec::builder().max_frame_length(FRAME_MAX_BYTES).new_codec();
        Self(FramedRead::with_capacity(reader, codec, BUFFER_BYTES))
    }

    /// Returns `None` once the other side has gone. Half a frame is as good as none. It is safe to cancel.
    pub async fn next(&mut self) -> Option<Frame> {
        let mut body = self.0.next().await?.ok()?;
        Some(Frame { connection: body.try_get_u64().ok()?, body })
    }
}

impl Outlet {
    pub fn send(&self, connection: u64, message: &impl Serialize) {
        let mut body = Vec::new();
        append(&mut body, message);
        self.send_body(connection, &body);
    }

    pub fn send_body(&self, connection: u64, body: &[u8]) {
        let mut bytes = self.0.bytes.lock();
        let was_empty = bytes.is_empty();
        bytes.extend(((size_of_val(&connection) + body.len()) as u32).to_be_bytes());
        bytes.extend(connection.to_be_bytes());
        bytes.extend_from_slice(body);
        drop(bytes);
        if was_empty {
            self.0.filled.notify_one();
        }
    }

    /// Writes what is queued, until that fails or `last_call` is ready. Then it writes what is left.
    pub async fn write_to(&self, mut writer: impl AsyncWrite + Unpin, last_call: impl Future<Output = ()>) {
        let (mut batch, mut last_call, mut is_last) = (Vec::new(), std::pin::pin!(last_call), false);
        while !is_last {
            tokio::select! {
                biased;
                () = &mut last_call => is_last = true,
                // The other tasks that are ready add their frames first.
                () = self.0.filled.notified() => tokio::task::yield_now().await,
            }
            std::mem::swap(&mut batch, &mut self.0.bytes.lock());
            is_last |= writer.write_all(&batch).await.is_err();
            batch.clear();
            batch.shrink_to(BUFFER_BYTES);
        }
    }
}
