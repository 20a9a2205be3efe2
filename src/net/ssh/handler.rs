//! The [`Handler`] answers an SSH client until it has opened its [`Shell`], and refuses all else.
//!
//! Anyone gets in, since the game has its own login. Only a user who has added keys is first asked for one.

use std::sync::Arc;

use russh::{
    Channel, ChannelId, Error, Pty,
    keys::{HashAlg, PublicKey},
    server::{self, Auth, ChannelOpenHandle, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey},
};
use tokio::sync::oneshot;

use crate::{
    net::{Answer, Port, Question},
    session::Credential,
};

/// A client may try this many user names, each of which takes a read.
const MOST_USERS: u8 = 4;
/// A client may send this many requests before it asks for its shell. Nothing reads its channel until then.
const MOST_REQUESTS: u8 = 64;

/// What a client has opened.
pub struct Shell {
    pub channel: Channel<Msg>,
    /// The terminal's type and its columns, if the client has asked for one.
    pub terminal: Option<(String, u32)>,
    pub credential: Option<Credential>,
}

/// One client's side of the protocol.
pub struct Handler {
    port: Arc<Port>,
    /// The last user name that was tried, and the fingerprints of its keys.
    keys: Option<(String, Vec<String>)>,
    users: u8,
    requests: u8,
    credential: Option<Credential>,
    channel: Option<Channel<Msg>>,
    terminal: Option<(String, u32)>,
    opened: Option<oneshot::Sender<Shell>>,
}

impl Handler {
    pub fn new(port: Arc<Port>, opened: oneshot::Sender<Shell>) -> Self {
        let (keys, users, requests, credential, channel, terminal) = Default::default();
        Self { port, keys, users, requests, credential, channel, terminal, opened: Some(opened) }
    }

    async fn keys_of(&mut self, user: &str) -> Result<&[String], Error> {
        if self.keys.as_ref().is_none_or(|(known, _)| known != user) {
            self.users += 1;
            if self.users > MOST_USERS {
                return Err(Error::Disconnect);
            }
            let answer = self.port.game.ask(Question::KeysOf(user.to_owned())).await;
            self.keys = Some((user.to_owned(), if let Some(Answer::Keys(keys)) = answer { keys } else { Vec::new() }));
        }
        Ok(self.keys.as_ref().map_or(&[], |(_, keys)| keys))
    }

    async fn judge(&mut self, user: &str, key: &PublicKey) -> Result<Auth, Error> {
        let keys = self.keys_of(user).await?;
        Ok(if keys.is_empty() || keys.contains(&fingerprint(key)) { Auth::Accept } else { ask_for_another_way() })
    }

    fn count_a_request(&mut self) -> Result<(), Error> {
        self.requests += u8::from(self.opened.is_some());
        if self.requests > MOST_REQUESTS { Err(Error::Disconnect) } else { Ok(()) }
    }

    fn refuse(&mut self, channel: ChannelId, session: &mut Session) -> Result<(), Error> {
        self.count_a_request().and_then(|()| session.channel_failure(channel))
    }
}

impl server::Handler for Handler {
    type Error = Error;

    async fn auth_none(&mut self, user: &str) -> Result<Auth, Error> {
        Ok(if self.keys_of(user).await?.is_empty() { Auth::Accept } else { ask_for_another_way() })
    }

    async fn auth_publickey_offered(&mut self, user: &str, offer: PublicKeyOffer<'_>) -> Result<Auth, Error> {
        self.judge(user, offer.public_key).await
    }

    async fn auth_publickey(&mut self, user: &str, key: VerifiedPublicKey<'_>) -> Result<Auth, Error> {
        let (verdict, fingerprint) = (self.judge(user, key.public_key).await?, fingerprint(key.public_key));
        if self.keys_of(user).await?.contains(&fingerprint) {
            self.credential = Some(Credential::Key { user: user.to_owned(), fingerprint });
        }
        Ok(verdict)
    }

    /// No question is asked, so whoever has none of the user's keys gets the greeting.
    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        _: &str,
        _: &str,
        _: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        Ok(Auth::Accept)
    }

    async fn auth_password(&mut self, _: &str, _: &str) -> Result<Auth, Error> {
        Ok(Auth::Accept)
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        if self.channel.is_none() && self.opened.is_some() {
            self.channel = Some(channel);
            reply.accept().await;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        name: &str,
        columns: u32,
        _: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.terminal = Some((name.to_owned(), columns));
        self.count_a_request().and_then(|()| session.channel_success(channel))
    }

    async fn shell_request(&mut self, id: ChannelId, session: &mut Session) -> Result<(), Error> {
        let Some((channel, opened)) = self.channel.take().zip(self.opened.take()) else {
            return self.refuse(id, session);
        };
        drop(opened.send(Shell { channel, terminal: self.terminal.take(), credential: self.credential.take() }));
        session.channel_success(id)
    }

    async fn exec_request(&mut self, channel: ChannelId, _: &[u8], session: &mut Session) -> Result<(), Error> {
        self.refuse(channel, session)
    }

    async fn subsystem_request(&mut self, channel: ChannelId, _: &str, session: &mut Session) -> Result<(), Error> {
        self.refuse(channel, session)
    }

    async fn env_request(&mut self, channel: ChannelId, _: &str, _: &str, session: &mut Session) -> Result<(), Error> {
        self.refuse(channel, session)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.refuse(channel, session)
    }
}

fn ask_for_another_way() -> Auth {
    Auth::Reject { proceed_with_methods: Some(super::methods()), partial_success: false }
}

fn fingerprint(key: &PublicKey) -> String {
    key.fingerprint(HashAlg::Sha256).to_string()
}
