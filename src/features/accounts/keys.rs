//! `sshkey`: the SSH keys with which a player logs in without their password.

use russh::keys::{HashAlg, PublicKey, ssh_key::public::KeyData};
use serde::{Deserialize, Serialize};

use super::login;
use crate::{
    account::Account,
    features::moderation,
    framework::{
        self, Call, Command, CommandError, Context, Credential, Fields, InHelp, Outcome, Part, Reply, Section,
        Services, Topic, View, arguments, handler, receipts,
    },
    rules::Nickname,
    storage::{Document, StorageError, Transaction},
    text::{Canvas, Tone, fact, say},
};

pub const SSHKEY: Command = Command::running("sshkey", handler!(sshkey)).everywhere(15, InHelp::Hidden).taking_text();
pub const TOPIC: Topic = Topic { position: 40, id: "ssh", write: explain };

const MOST_KEYS: u64 = 8;
const COMMENT_MAX_LETTERS: usize = 40;
const RSA_MIN_BITS: u32 = 2048;

/// A player's keys, the oldest first. Its key is that player's.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Keys {
    keys: Vec<SshKey>,
}

/// A public key. Its fingerprint is enough to know it by.
#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct SshKey {
    fingerprint: String,
    algorithm: String,
    comment: String,
}

impl Document for Keys {
    const COLLECTION: &'static str = "ssh_keys";
}

/// Returns the fingerprints of the keys that log in under this user name.
pub async fn fingerprints(services: &Services, user: &str) -> Result<Vec<String>, StorageError> {
    let Ok(nickname) = Nickname::parse(user) else { return Ok(Vec::new()) };
    let stored = services.storage.get::<Keys>(nickname.key()).await?;
    Ok(stored.iter().flat_map(|stored| &stored.keys).map(|key| key.fingerprint.clone()).collect())
}

/// Logs a new connection in, if it has come with a key.
pub async fn log_in(context: &mut Context<'_>) -> Option<Outcome> {
    let Some(Credential::Key { user, fingerprint }) = context.link.credential().cloned() else { return None };
    let (services, nickname) = (context.services, Nickname::parse(&user).ok()?);
    let log_in = async {
        let account = services.storage.get::<Account>(nickname.key()).await?;
        let is_listed = fingerprints(services, &user).await?.contains(&fingerprint);
        let account = account.filter(|_| is_listed).ok_or(fact!("login_failed"))?;
        moderation::check_ban(services, &nickname, context.address)?;
        let notes = login::sit_down(context, &account, None, None).await?;
        login::welcome_back(context, notes).await
    };
    Some(log_in.await)
}

/// Takes `add KEY` or `remove NUMBER`. Alone or with `list`, it lists the keys.
async fn sshkey(context: &mut Context<'_>, call: Call<'_>) -> Outcome {
    let (services, player, (word, rest)) =
        (context.services, context.account()?.key.clone(), arguments::split_word(call.arguments));
    let stored = services.storage.get::<Keys>(&player).await?;
    let mut own = stored.as_deref().cloned().unwrap_or_default();
    let done = if context.means(word, "add") {
        let key = parse(rest)?;
        own.keys.retain(|known| known.fingerprint != key.fingerprint);
        if own.keys.len() as u64 >= MOST_KEYS {
            return Err(fact!("too_many_keys", most = MOST_KEYS).into());
        }
        own.keys.push(key);
        fact!("sshkey.added", nickname = &context.account()?.nickname)
    } else if context.means(word, "remove") {
        let by_number = arguments::positive(rest).and_then(|number| usize::try_from(number - 1).ok());
        let fingerprint = parse(rest).map_or_else(|_| rest.to_owned(), |key| key.fingerprint);
        let at = by_number.or_else(|| own.keys.iter().position(|key| key.fingerprint == fingerprint));
        own.keys.remove(at.filter(|at| *at < own.keys.len()).ok_or(fact!("no_such_key"))?);
        fact!("sshkey.removed")
    } else if word.is_empty() || context.means(word, "list") {
        return Ok(own.into());
    } else {
        return Err(call.usage());
    };
    let mut transaction = Transaction::default();
    transaction.expect_exists::<Account>(player.clone());
    transaction.expect_version::<Keys>(player.clone(), stored.map(|stored| stored.version));
    transaction.put::<Keys>(player, own.clone());
    receipts::sign(context, &mut transaction, None);
    framework::commit_alone(services, transaction).await?;
    Ok(Reply::from(Part::Line(Tone::Good, done)).with(own))
}

/// Reads one line of a `.pub` file.
fn parse(text: &str) -> Result<SshKey, CommandError> {
    let key = PublicKey::from_openssh(text.trim_matches(['"', '\'']));
    let key = key.map_err(|_| fact!("bad_key", private = text.contains("PRIVATE KEY")))?;
    match key.key_data() {
        KeyData::Rsa(rsa) if rsa.key_size() >= RSA_MIN_BITS => {}
        KeyData::Ed25519(_) | KeyData::Ecdsa(_) | KeyData::SkEd25519(_) | KeyData::SkEcdsaSha2NistP256(_) => {}
        _ => return Err(fact!("weak_key", bits = u64::from(RSA_MIN_BITS)).into()),
    }
    Ok(SshKey {
        fingerprint: key.fingerprint(HashAlg::Sha256).to_string(),
        algorithm: key.algorithm().to_string(),
        comment: key.comment().as_str_lossy().chars().take(COMMENT_MAX_LETTERS).collect(),
    })
}

impl Section for Keys {
    fn write(&self, canvas: &mut Canvas, view: &View) {
        canvas.line(Tone::Plain, &say!(view.words(), "sshkey", keys = self.keys.len() as u64));
        for (number, key) in (1..).zip(&self.keys) {
            canvas.quote(Tone::Plain, &format!("{number}. {} {} {}", key.algorithm, key.fingerprint, key.comment));
        }
    }

    fn json(&self, view: &View, json: &mut Fields) {
        let label = view.words().label(framework::FIXED, "remove");
        let remove =
            |(number, key): (u64, &SshKey)| (format!("{label} {number}"), format!("sshkey remove {}", key.fingerprint));
        json.add("ssh_keys", &self.keys).add_actions(view, (1..).zip(&self.keys).map(remove));
    }
}

fn explain(canvas: &mut Canvas, view: &View) {
    canvas.line(Tone::Plain, &say!(view.words(), "manual-ssh", most = MOST_KEYS));
}
