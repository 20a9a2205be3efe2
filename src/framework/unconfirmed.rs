//! A client's network may die without a word. [`Unconfirmed`] keeps the lasting pushes that were sent to it until it is known
//! to have them, so that the others can be made up for when the connection ends.

use std::{future::pending, sync::Arc, time::Duration};

use tokio::time::{Instant, sleep_until};

use super::{Link, Push};

/// The link is asked again after this long, and then half as often each time, down to the longest pause.
const FIRST_PAUSE: Duration = Duration::from_millis(50);
const LONGEST_PAUSE: Duration = Duration::from_secs(4);
/// No mailbox has room for more.
const MAX_PUSHES: usize = 1000;

/// The pushes that wait for a sign of life. Nearly always there are none.
#[derive(Default)]
pub struct Unconfirmed(Option<Box<Waiting>>);

struct Waiting {
    pushes: Vec<Arc<dyn Push>>,
    pause: Duration,
    ask_at: Instant,
    /// Whether the connection has been found without input since the last push. What it types next was sent after that.
    has_been_silent: bool,
}

impl Unconfirmed {
    pub fn add(&mut self, push: Arc<dyn Push>) {
        let mut pushes = self.take();
        pushes.extend((pushes.len() < MAX_PUSHES).then_some(push));
        self.0 = Some(Box::new(Waiting {
            pushes,
            pause: FIRST_PAUSE,
            ask_at: Instant::now() + FIRST_PAUSE,
            has_been_silent: false,
        }));
    }

    /// Waits until it is time to [`Self::ask`] again.
    pub fn is_due(&self) -> impl Future<Output = ()> + use<> {
        let timer = self.0.as_ref().map(|waiting| Box::pin(sleep_until(waiting.ask_at)));
        async { if let Some(timer) = timer { timer.await } else { pending().await } }
    }

    /// Forgets the pushes if the link has delivered them. It is called while no input is waiting.
    pub fn ask(&mut self, link: &mut dyn Link) {
        self.0.take_if(|_| link.has_delivered());
        if let Some(waiting) = &mut self.0 {
            waiting.has_been_silent = true;
            waiting.pause = LONGEST_PAUSE.min(2 * waiting.pause);
            waiting.ask_at = Instant::now() + waiting.pause;
        }
    }

    /// A client that types has got what it was sent, unless the line was typed ahead.
    pub fn note_input(&mut self, link: &mut dyn Link) {
        self.0.take_if(|waiting| waiting.has_been_silent || link.has_delivered());
    }

    pub fn take(&mut self) -> Vec<Arc<dyn Push>> {
        self.0.take().map(|waiting| waiting.pushes).unwrap_or_default()
    }
}
