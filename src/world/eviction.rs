//! Telling a connection to give up its hero, and why.

use std::sync::OnceLock;

use tokio_util::sync::CancellationToken;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dismissal {
    TakenOver,
    Kicked,
    Banned,
    PasswordReset,
    Deleted,
}

#[derive(Default)]
pub struct Eviction {
    cause: OnceLock<Dismissal>,
    served: CancellationToken,
}

impl Eviction {
    /// The first cause given is the one that is told.
    pub(super) fn serve(&self, cause: Dismissal) {
        self.cause.get_or_init(|| cause);
        self.served.cancel();
    }

    pub async fn arrives(&self) -> Dismissal {
        self.served.cancelled().await;
        self.cause.get().copied().unwrap_or(Dismissal::TakenOver)
    }

    pub(super) async fn unless_served<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        self.served.run_until_cancelled(work).await
    }
}
