//! Every list is shown a [`Page`] at a time.

use super::{Fields, View};
use crate::{
    storage::{Query, Row, Storage, StorageError, Wanted},
    text::{Canvas, Tone, Words, say},
};

/// Some rows of a list, and where they stand in it.
#[derive(Clone, Debug)]
pub struct Page<T> {
    pub rows: Vec<T>,
    /// The first page is 1.
    pub number: u64,
    pub pages: u64,
    /// The length of the whole list.
    pub total: u64,
}

impl<T> Page<T> {
    /// Cuts a page out of `all`, which has `total` rows. A page past the end gives the last.
    pub fn of(all: impl Iterator<Item = T>, total: usize, number: u64, size: u64) -> Self {
        let page = Self::empty(total as u64, number, size);
        Self { rows: all.skip(((page.number - 1) * size) as usize).take(size as usize).collect(), ..page }
    }

    pub fn filter_map<U>(self, change: impl FnMut(T) -> Option<U>) -> Page<U> {
        let Self { rows, number, pages, total } = self;
        Page { rows: rows.into_iter().filter_map(change).collect(), number, pages, total }
    }

    /// Turns over a page of a list that has the newest first, so that it reads down to the newest.
    pub fn reversed(mut self) -> Self {
        self.rows.reverse();
        self
    }

    /// Says how to see the other pages, if there are any.
    pub fn write_footer(&self, canvas: &mut Canvas, words: Words, command: String) {
        if self.pages > 1 {
            let next = self.number % self.pages + 1;
            canvas.line(Tone::Plain, &say!(words, "page", page = self.number, pages = self.pages, command, next));
        }
    }

    /// Returns the label and the line of a button that leads to the next page, if there is one.
    pub fn next_action(&self, view: &View, command: &str) -> Option<(String, String)> {
        (self.number < self.pages).then(|| (say!(view.words(), "web-next"), format!("{command} {}", self.number + 1)))
    }

    /// Adds `page` and `pages` to a JSON reply.
    pub fn add_numbers(&self, json: &mut Fields) {
        json.add("page", &self.number).add("pages", &self.pages);
    }

    fn empty(total: u64, number: u64, size: u64) -> Self {
        let pages = total.div_ceil(size).max(1);
        Self { rows: Vec::new(), number: number.clamp(1, pages), pages, total }
    }
}

/// Reads one page of a stored list. A page past the end gives the last.
pub async fn read_page(
    storage: &Storage,
    query: Query,
    documents: bool,
    (number, size): (u64, u64),
) -> Result<Page<Row>, StorageError> {
    let read = |number: u64| {
        let stretch = query.clone().skip(number.saturating_sub(1).saturating_mul(size)).take(size);
        storage.list(stretch, Wanted { total: true, documents })
    };
    let listing = read(number).await?;
    let page = Page::empty(listing.total, number, size);
    let rows = if page.number < number { read(page.number).await?.rows } else { listing.rows };
    Ok(Page { rows, ..page })
}
